# Model-written and model-labelled replies, apart from the training examples, by question and by the answer that they
# give, or the index of their choice. [Brackets] hold a description. The `fresh` sets are for scoring alone; the
# others were used to develop the readers.
english:
  is it a dog?:
    "yes": ["Yes, thanks", "YES!!!", "yeah thats a dog alright", "it is a dog yes", "sure looks that way", "yep, good dog too", "uh yeah it is", "you've cracked it", "correctamundo", "no doubt whatsoever", "I can't dispute that", "yes 🐶", "👍🏿", "yes, [the brown one by the gate]", "[a beagle], yes", "yeah but [not the big one]", "it's [a spaniel]", "yesh", "that would be a big yes from me", "well it's certainly not not a dog"]
    "no": ["Nope, sorry!", "yeah, no.", "no it's not a dog it's [the cat]", "it's [a goat]", "not a dog", "no dog", "wrong animal", "you couldn't be further off", "that's a big negative", "nooo way", "I wouldn't have thought so", "um I don't think it is no", "👎🏾", "no, [the lamp behind it]", "yes. I mean no", "absolutely, positively not", "who told you that? it isn't", "no thank you", "nah it's [that little bird on the wire]", "sorry to say it is not"]
    "n/a": ["haven't the slightest", "I honestly couldn't tell ya", "might be a dog, might be a fox", "what's that supposed to mean", "hold your horses", "[the brown one]", "it's [over by the gate]", "ummm", "I'm not an expert on animals", "🤷🏻‍♀️", "thanks!", "no idea but it's [fluffy]", "can we skip this one", "I neither agree nor disagree"]
  is it red?:
    "yes": ["red", "it's red", "very red", "[cherry red]", "yes it's red, [with white dots]", "right", "mm hm", "it's red yes", "not blue, red", "of course it is silly", "I'd have thought so", "yup yup yup", "[the red car]", "no wait yes it is"]
    "no": ["[blue]", "[blue car]", "it's [turquoise]", "no, [the blue one]", "not red", "more of [an orange]", "NO", "it isnt red", "nope its [green]", "anything but red", "there's nothing red about it", "[beige], not red", "no and it's [not pink] either", "yeah not so much"]
    "n/a": ["it's [made of metal]", "[on the left]", "[not green]", "the light is too poor to say", "red or orange I can't decide", "is burgundy red?", "it's [the tall one]", "i dont rly know"]
  is it on the right?:
    "yes": ["[fairly far right], yes", "right", "yes on the right", "[all the way to the right]", "to the right yeah", "it's on the right [behind the chair]", "that's correct, thank you", "yeah my right"]
    "no": ["[left]", "no [left]", "other side", "it's [on the left]", "[smack in the middle]", "not the right, [the left]", "wrong side", "no no [the left one]"]
    "n/a": ["your right or mine?", "[the striped one]", "it's [near the top]", "sort of in between really"]
  is it on the left?:
    "yes": ["left", "yes [far left]", "it's on the left all right", "that's right"]
    "no": ["[right]", "no, [right]", "it's [on the right hand side]", "not on the left"]
    "n/a": ["[blue car]", "[the guy in the apron]", "it keeps moving so I can't say"]
  is it a person?:
    "yes": ["[the woman with the pram]", "yes, [a child]", "it's [a man in a suit]", "he is, yes", "human, yes"]
    "no": ["it's [a toaster]", "no, it's [what he's carrying]", "not a person, [a statue]", "nobody, no"]
  is it next to the window?:
    "yes": ["yes right next to it", "it sure seems to be", "yeah [just under it]"]
    "no": ["nowhere near the window", "no, [by the stairs]", "not even remotely"]
    "n/a": ["which window?", "there's a window?", "[the green one]"]
  this one?:
    "yes": ["that's the one, cheers", "yes that one!", "perfect thanks", "that's exactly it", "yep you got him", "✅"]
    "no": ["[the one next to it]", "no, [one further back]", "not that one", "nearly, [the one to its left]", "wrong cup", "the other one", "❌"]
    "n/a": ["I can't see what you mean", "where are you pointing"]
foreign:
  is it a dog?:
    "yes": ["Sí", "sí, es un perro", "Ja!", "ja, ein Hund", "Oui", "oui, un chien", "sim, é um cachorro", "sì, è un cane", "да, это собака", "ναι, σκύλος", "はい、犬です", "是的，是狗", "네 맞아요", "tak, to pies", "no tak, pies", "ano, pes", "desde luego", "selbstverständlich", "évidemment", "no cabe duda", "áno, je", "joo on", "haan bilkul", "ja natuurlijk"]
    "no": ["Nein", "nein, eine Katze", "Non", "non, un chat", "no, es un gato", "não, é um gato", "нет, кошка", "όχι, γάτα", "いいえ、猫です", "不是狗", "아니에요", "nie, to kot", "ne, kočka", "desde luego que no", "überhaupt nicht", "sûrement pas", "ja nee", "ei ole", "bilkul nahi", "natuurlijk niet", "tak, bukan", "değil", "ni hablar", "keineswegs"]
    "n/a": ["No sé", "no sé si es un perro", "je n'en sais rien", "ich habe keine Ahnung", "não faço ideia", "non ne ho idea", "no estoy muy seguro", "понятия не имею", "nie jestem pewien", "no te entiendo"]
other_kinds:
  the red one, or the blue one?:
    0: ["[the first]", "[red]", "[the red one], thanks", "um [the red one] I think", "not blue, [red]", "[first one] please"]
    1: ["[blue]!", "[the latter]", "I'd like [the blue one]", "[the second one]", "[blue one by the door]", "red, no sorry, [blue]"]
    "no": ["neither", "neither, it's [green]", "none of those", "nope, neither of them", "both wrong"]
    "n/a": ["either", "I can't tell them apart", "[the one with the lid]", "[not the red one]", "yes"]
  the cup on the left, the cup in the middle, or the cup on the right?:
    0: ["[left]", "[the left one]"]
    1: ["[middle]", "[the one in the middle] please"]
    2: ["[right]", "[the last one]", "[on the right]"]
  which one do you mean?:
    "n/a": ["[spatula]", "[the theodolite]", "[colander]", "[the one with the bent tip]", "oh sorry, [the phillips one]", "[the carriage with the pale roof]", "[right]", "[no stripes]", "I don't know", "you tell me", "[mine, with my name on it]", "I meant [the ottoman], thanks", "[what she's sitting on]"]
fresh:
  is it a chair?:
    "yes": ["Yes it certainly is.", "yeah that's a chair", "yup, you got that right", "indeed it is, thank you", "oh yes absolutely", "yes!! 🎉", "yeahh", "uh huh yeah", "that's affirmative", "I would say it is", "sure is buddy", "yes, [the one with the cushion]", "yeah [the wicker one]", "[an old wooden one], yes", "no question", "nah yeah it is", "you could call it a chair", "yes and thanks for being patient", "it is, it is", "yrah"]
    "no": ["no it's not a chair", "Nope.", "not a chair sorry", "no no, [the table]", "nah it's [the rug under it]", "I'm afraid that's wrong", "not even close lol", "yeah, nah", "absolutely not!", "it most certainly is not", "I really don't think so", "nooope", "no 😂", "no thanks, wrong thing", "hmm no", "that's not a chair", "no I want [the lamp in the corner]", "sadly no", "uh uh", "yes wait no"]
    "n/a": ["I'm really not certain", "couldn't tell you mate", "does a stool count?", "maybe??", "hard to know from here", "no idea sorry", "give me a second", "[the tall thing near the curtains]", "it's [got four legs]", "🤔🤔", "thank you", "who knows really"]
  is it green?:
    "yes": ["green yes", "it's green", "yep bright green", "yes it is green thanks", "[dark green]", "mostly yeah", "correct!", "yes, [with a white label]"]
    "no": ["[yellow]", "it's [purple] actually", "no, [the orange one]", "not green", "it isn't green it's [black]", "definitely not green", "no it's more [grey]", "[white van]"]
    "n/a": ["[on the top shelf]", "it's [the small one]", "I'm colourblind so no idea", "could be green I suppose, or blue"]
  is it in the top half of the photo?:
    "yes": ["yeah near the top", "[right at the very top], yes", "top, yes", "it is indeed"]
    "no": ["[bottom]", "no, [lower down]", "it's [at the bottom]", "not the top half"]
    "n/a": ["about halfway I guess", "[the silver car]"]
  is the person wearing black?:
    "yes": ["she is", "yes he is", "yeah [a black hoodie]"]
    "no": ["no she isn't", "no, [the guy in the blue cap]", "he's not"]
  this one?:
    "yes": ["that's it!", "yes that's the one thank you", "bingo, cheers", "there you go", "exactly that one", "👍 thanks"]
    "no": ["not that one, [the one above]", "no, [to the right of it]", "wrong one sorry", "close but no", "[the one behind]", "👎"]
fresh_foreign:
  is it a chair?:
    "yes": ["sí", "Sí, gracias", "si claro", "ja", "Ja, genau das", "oui oui", "sì certo", "sim sim", "да", "はい", "对", "ja hoor, dat klopt"]
    "no": ["nein", "Nein, leider nicht", "non pas du tout", "no, no es una silla", "não é", "нет", "いいえ", "不是", "nee", "nej"]
    "n/a": ["no sé", "No lo sé, perdón", "je sais pas trop", "weiß ich leider nicht", "non lo so davvero", "не знаю", "quizás sí"]
