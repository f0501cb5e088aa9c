# Model-written parts of questions and replies.
# A family's values exclude each other. In a value, the first word is what a question asks, and the rest imply it.
families:
  colour:
    weight: 5
    values: |
      red, dark red, bright red, crimson, scarlet, reddish, maroon, burgundy, ruby | blue, navy, light blue, dark blue, sky blue, bluish, azure, cobalt, turquoise | green, lime green, dark green, olive, greenish, emerald, mint
      yellow, bright yellow, pale yellow, mustard, golden, yellowish | orange, bright orange, amber | purple, violet, lilac, lavender, mauve | pink, hot pink, pale pink, pinkish, magenta | brown, dark brown, tan, chestnut, beige, brownish
      black, jet black, all black | white, off-white, plain white, cream, ivory | grey, gray, dark grey, silver | gray, grey, light gray, charcoal
  size: {values: "big, large, huge, enormous, pretty big | small, little, tiny, quite small"}
  rank: {values: "biggest, largest | smallest, tiniest, littlest", predicate: ["the {}", "the {} one", "the {} {noun}"]}
  extreme: {values: "leftmost, furthest left | rightmost, furthest right | middle, central", predicate: ["the {} {noun}"]}
  distance: {values: "closest, nearest | furthest, farthest", predicate: ["the {} one", "the {} {noun}"]}
  height: {values: "tall, very tall | short, quite short"}
  shade: {values: "dark, very dark | light, pale, bright"}
  material: {values: "wooden, oak, pine | metal, steel, iron | plastic | glass | paper, cardboard | leather | ceramic, china"}
  shape: {values: "round, circular | square, boxy | triangular"}
  pattern: {values: "striped, stripy | plain | spotted, dotted | checked, plaid"}
  lid: {values: "open, wide open | closed, shut"}
  fill: {values: "full, nearly full | empty"}
  pose: {values: "standing, standing up | sitting, seated | lying, lying down | running"}
  side:
    weight: 5
    is_place: true
    values: left, far left, very left, extreme left, fairly far left | right, far right, very right, extreme right, pretty far right | middle, centre, center, very middle
    predicate: ["on the {}", "to the {}", "at the {}", "in the {} half", "on the {} side", "in the {} of the picture", "in the {} third of the photo", "to the {} of the table", "the second {noun} from the {}"]
  level:
    weight: 2
    is_place: true
    values: top, very top, upper | bottom, very bottom, lower
    predicate: ["at the {}", "near the {}", "in the {} half", "in the {} part of the image"]
  depth:
    is_place: true
    values: front, foreground, very front | back, background, very back
    predicate: ["in the {}", "at the {}"]
  worn: {values: "red, maroon | blue, navy | green | yellow | black | white | pink | grey, gray", predicate: ["wearing {}", "in {}", "dressed in {}"]}
  clothes:
    values: red shirt, red t-shirt | blue shirt, navy shirt | white shirt, white blouse | black jacket, black coat | green top, green jumper | yellow dress
    predicate: ["wearing a {}", "in a {}", "the person in the {}"]
  kind:
    weight: 2
    is_noun: true
    values: |
      person, man, woman, boy, girl, child, lady, guy, player, worker | animal, dog, cat, horse, bird, cow, sheep, zebra, elephant, bear, giraffe
      vehicle, car, bus, truck, van, motorcycle, train, boat, tractor | piece of furniture, chair, table, sofa, bed, desk, shelf, wardrobe, stool
      food, pizza, sandwich, cake, banana, apple, carrot, donut | tool, hammer, wrench, screwdriver, drill, saw, chisel | device, phone, laptop, tv, keyboard, tablet, camera
  name:
    weight: 6
    is_noun: true
    values: |
      person, man, woman, kid, guy, lady, girl, boy, human, waiter, skier, toddler, driver, nurse | dog, puppy, labrador, terrier, poodle, pup, collie, husky | cat, kitten, tabby, kitty | horse, pony, foal, stallion | bird, pigeon, duck, seagull, parrot, swan, crow | cow, calf, bull | sheep, lamb | zebra | giraffe
      car, taxi, sedan, hatchback | bus, coach, double-decker | truck, lorry, pickup | bicycle, bike | boat, canoe, yacht | airplane, plane, jet | train, locomotive | skateboard | kite | ball, football, tennis ball
      chair, armchair, office chair | couch, sofa, settee | table, dining table, coffee table | bed, bunk bed | lamp, desk lamp | bench | cushion, pillow | rug, carpet | mirror | clock, alarm clock | vase | plant, fern, cactus | curtain | door | window
      cup, mug, teacup | bottle, water bottle, wine bottle | bowl | plate, dish | fork | knife, bread knife | spoon, teaspoon | pan, frying pan, saucepan | kettle | refrigerator, fridge | oven, stove | sink, basin | jar | box, carton | bin, trash can
      cell phone, phone, mobile, smartphone | laptop, notebook computer | tv, television, telly | remote, remote control | keyboard | book, novel, paperback | pen, biro | bag, handbag, backpack, rucksack | umbrella, brolly | hat, cap, beanie | helmet, hard hat | shoe, sneaker, boot | towel | toy, teddy bear, doll
      glasses, spectacles, sunglasses | trousers, pants, jeans | sweater, jumper, pullover | torch, flashlight | stroller, pram, pushchair | faucet, tap | cabinet, cupboard | motorcycle, motorbike, scooter | suitcase, luggage | donut, doughnut | fish, salmon, goldfish, shark | flower, rose, tulip | rabbit, bunny | pig, hog, piglet | goat | monkey, chimp | guitar | candle | shovel, spade | rope, cord | toilet, loo | picture, painting, poster
      hammer, mallet | wrench, spanner | screwdriver | drill | ladder, stepladder | bucket, pail | cone, traffic cone | sign, stop sign | banana | apple | pizza | cake, cupcake | sandwich | tree, oak tree
questions:
  yes_no: &yes_no ["is it {asked}?", "is it {asked}?", "is it {asked}?", "is it {asked}", "is it {asked.one}?", "is the object {asked}?", "do you mean {asked.one}?", "is the one you want {asked}?", "are they {asked}?"]
  contrast: *yes_no
  point: ["this one?", "this one?", "is it this one?", "do you mean this {noun}?"]
  choice: ["{asked.one}, or {other.one}?", "{other.one}, or {asked.one}?", "is it {asked}, or {other}?", "is it {other} or {asked}?", "is it {asked}, {other}, or {unrelated}?", "{asked.one}, {other.one}, or {unrelated.one}?"]
  open: ["which {noun} do you mean?", "which one do you mean?", "which one?", "where in the photo is it?", "what does it look like?", "what is it?", "what colour is it?", "can you describe it?", "can you describe it, or say where it is?", "what is it next to?"]
# Questions for the answers that don't depend on what was asked.
other_questions: |
  does it have wheels? | can you eat it? | is someone holding it? | is it alive? | can we see all of it? | is the person wearing a hat? | is he looking at the camera? | is she sitting down? | is it above the sink? | is it below the shelf? | is it next to the door?
  is it in the top left of the photo? | is it in the bottom right of the photo? | is it the third chair from the right? | is it one of the two in front? | on the table? | a person? | the one in the middle? | is there writing on it? | would it fit in a pocket? | is it used for cooking? | is it touching the wall? | is it bigger than the dog?
# What people add to an answer that says nothing of the object.
remarks: |
  good question | that was quick | you're good at this | this is fun | keep going | carry on | next question | ask me another | go on | what else | anything else | what's next | your turn | take your time | hurry up | come on | one more go
  as i said | like i told you | i already said that | i just checked | i looked twice | i'm looking at it now | from where i'm sitting | at least on my screen | if you ask me | for the record | as it happens | believe it or not | in this photo anyway
  sorry about that | sorry for the wait | my bad | my mistake | no worries | no problem | no offence | don't worry | never mind | much appreciated | many thanks | thanks so much | thanks for asking | appreciate it | bless you | you're welcome | have a nice day | bye
  silly | you idiot | clever thing | smart robot | good bot | sweetheart | love | pal | boss | captain | sir | man | bro | guys | darling | for goodness sake | oh dear | oh my god | damn it | phew | how funny
  i love that thing | i've always liked it | i had one as a kid | my sister has one | we bought it last year | it was a present | i need it for work | i'm in a hurry | the kids are shouting | someone's at the door | it's lovely isn't it | nice photo by the way | why do you ask | does that help | can you get it for me | bring it here | is that enough
  you're doing well | you're getting there | you ask a lot of questions | i like this game | this is taking ages | i hope that's clear | i should have said | let's move on | let's continue | shall we go on | are we done | how many more | what now | i'm listening | i'm waiting | i promise | trust me | thank goodness | thanks a million | you're a star | you're the best | very kind of you | if you don't mind | when you're ready | as quick as you can | it doesn't matter much | my eyes aren't great | i was distracted | just so you know | that's all | that's all i can say | end of story | full stop | by the way | anyway | whatsoever
foreign: |
  es un gato | es el azul | ese mismo | muchas gracias | c'est un oiseau | c'est le vert | merci beaucoup | es ist ein Pferd | das blaue | danke schön | è una sedia | grazie mille | é uma garrafa | obrigado | het is een fiets | to jest stół | это машина
  el rojo de la izquierda | la taza que está en la mesa | es el perro pequeño | el que está detrás del coche | la de arriba | hablas español | el más grande | la mujer del sombrero | azul | a la derecha
  celui de gauche | la tasse bleue sur la table | c'est le petit chien | derrière la voiture | parlez-vous français | le plus grand | la femme au chapeau | à droite | celle du milieu
  das rote auf der linken seite | die tasse auf dem tisch | der kleine hund | hinter dem auto | sprichst du deutsch | das größere | die frau mit dem hut | ganz oben | rechts daneben
  quello rosso a sinistra | la tazza sul tavolo | il cane piccolo | dietro la macchina | o vermelho da esquerda | a xícara na mesa | fica no canto | está no meio | o cachorro pequeno
  de rode aan de linkerkant | het kopje op tafel | den röda till vänster | koppen på bordet | se punainen vasemmalla | a piros a bal oldalon | ten czerwony po lewej | kubek na stole | ten malý pes | cel roșu din stânga
  soldaki kırmızı olan | masadaki fincan | yang merah di sebelah kiri | cangkir di atas meja | yung pula sa kaliwa | kile chekundu upande wa kushoto | cái màu đỏ bên trái | woh laal wala | yr un coch ar y chwith | hidari no akai yatsu
  красный слева | чашка на столе | маленькая собака | той що праворуч | το κόκκινο αριστερά | האדום משמאל | الأحمر على اليسار | آن قرمز سمت چپ | बाईं ओर वाला लाल | 左の赤いの | テーブルの上のカップ | 左边红色的那个 | 桌子上的杯子 | 왼쪽 빨간 거 | อันสีแดงทางซ้าย
# Each list from here on is also a slot of the templates.
"yes": yes | yes | yeah | yep | yup | sure | correct | it is
"no": no | no | no | nope | nah | not really | wrong
unsure: not sure | i don't know | no idea | i can't tell | dunno
that_is: that's | that is | it's | it is | this is | that would be | that'd be | that was | what you said is | your guess is | the statement is | that one's | you're | you are | that must be | i'd say that's | i know that's | i'm sure that is | the answer is
that_isnt: that's not | that isn't | that is not | it's not | it isn't | it is not | this isn't | that wouldn't be | that wasn't | what you said isn't | your guess is not | you're not | you aren't | that can't be | that ain't | not | that's far from | that's hardly | that's definitely not | it's certainly not
very: very | quite | so | totally | absolutely | completely | definitely | certainly | entirely | indeed | really | actually | perfectly | utterly | 100% | clearly | surely | most definitely | just | simply | plainly | obviously | positively | undoubtedly
"true": true | right | correct | accurate | valid | factual | the case | the truth | a fact | spot on | affirmative | a match | exact | truthful
"false": false | wrong | incorrect | untrue | inaccurate | mistaken | a mistake | a lie | erroneous | invalid | an error | flawed | misguided | off base
i_say: i say | i'd say | i'll say | i have to say | i must answer | i'm going to go with | i vote | my answer is | my reply would be | the answer to that is | the short answer is | that's a | it's a big | that would be a | that's a definite | i'm gonna say | i respond with | put down | it has to be | i'm telling you
i_think: i think | i believe | i reckon | i guess | i suppose | i'd say | i'm pretty sure | i'm fairly sure
i_doubt: i don't think | i do not think | i don't believe | i don't reckon | i wouldn't say | i really don't think | i doubt | can't say
poor: dark | blurry | small | dim | fuzzy | grainy | far away | bright
i_dont: i don't | i do not | i really don't | i honestly don't | i just don't | don't | i simply do not | i still don't | i don't quite | i don't even
i_cant: i can't | i cannot | i couldn't | i really can't | can't | i'm unable to | i'm not able to | it's hard to | it's difficult to | it's impossible to | there's no way to | i don't know how to | it's not easy to | i'm struggling to
tell: tell | say | decide | answer | judge | be sure | be certain | know | choose | work it out | figure that out | remember | make it out | determine that | give you an answer | pick one
am_not: i'm not | i am not | not | i'm really not | i'm not at all | i'm not quite | i'm not too | i'm not very | not exactly | not completely | i'm still not | i can't be | not altogether
sure: sure | certain | positive | confident | clear | sure about that | certain of it | sure of the answer | sure which | clear on that | sure what to say
might: might | may | could | might well | could possibly | could just as well
openers: |
  um | uh | er | erm | hmm | hm | oh | ah | well | so | uh um | oh, um | well, uh | like | i mean | honestly | actually | let me see | let's see | ooh | haha | lol | hey | look | okay so | to be honest | tbh | hmm, let me think | oh gosh | alexa
closers: |
  thanks | thank you | thanks a lot | thx | ty | cheers | please | mate | buddy | dude | my friend | lol | haha | sorry | honestly | actually | though | to be honest | you know | um | uh | for what it's worth | if that helps | hope that helps | 🙂 | 😊 | 😂 | 😅 | 🙏 | :) | :D | ❤️ | ! | !! | . | ...
joiners: [", ", ", ", ", ", " ", ". ", " - ", ", it's ", ", it's ", ", but it's ", ", i mean ", ", i want ", "! ", ", look for ", ", i was thinking of "]
landmarks: |
  by the window | near the door | next to the sink | beside the lamp | behind the fence | under the tree | on the shelf | on the floor | on the table | by the wall | near the dog | next to the man | behind the car | with the handle | with a sticker on it | on the grass
descriptions: |
  the one with the lid | the one with a chip in the rim | the one nearest me | the one closest to the camera | the one furthest away | the one in the corner | the one on top of the pile | the one underneath | the one at the end of the row | the second from the left | third from the right
  the one that's half hidden | the one that isn't plugged in | the one without a label | the one with no handle | the one nobody is using | the one she's holding | the one he is sitting on | what the boy is holding | the thing on the wall | the thing you cut bread with | something to write with | something to drink from
  the woman in the yellow raincoat | the man with the beard | the kid on the swing | the tall guy at the back | the lady with sunglasses | the girl who's laughing | the older gentleman | the player with number 9 | the person not wearing a hat | the baby | the bride | the umpire | the one in the hi-vis vest | her handbag | his left shoe | the man's watch
  the mug by the kettle | the half-empty glass | the small screwdriver | the rusty spanner | the cordless drill | the tape measure | the orange extension lead | the long nails | the pliers with red grips | the paint tin | the wheelbarrow | the spirit level | the scaffolding | the digger | the stack of bricks
  the lamp next to the bed | the cushion with flowers on it | the picture above the fireplace | the top drawer | the remote on the arm of the sofa | the tallest candle | the wicker basket | the radiator under the window | the blanket | the bookcase | the charger | my keys | my glasses | the light switch | the laundry hamper
  the slice with olives | the ripest banana | the bowl of rice | the bit of broccoli | the chocolate one | the ketchup | the salt shaker | the loaf on the board | the green pepper | the can of soda | the chopsticks | the napkin | the wine glass on the right | the plate that's nearly finished
  the parked van | blue car | silver hatchback | the bus that's turning | the bike leaning on the railing | the traffic light | the fire hydrant | the no parking sign | the no entry sign | the boat with the sail up | the front wheel | the second carriage | the street lamp | the yellow taxi behind the bus
  black dog | the spotty one | the fluffy one | the cat asleep on the chair | the baby elephant | the horse that's grazing | the bird in flight | the sheep looking at us | the one with its mouth open | the one lying down | the one facing away | the duckling at the back
  top left | bottom right corner | upper right | dead centre | slightly left of centre | fairly far left | way over on the right | right at the edge | right in front | right next to the fridge | up high | down low | towards the back | between the two chairs | just above the sink | on the second shelf | in the distance | behind the counter | left of the tv | under the desk
  wearing a hat | holding a racket | with stripes | made of wood | covered in snow | shiny and round | long and thin | a bit dirty | brand new | broken | upside down | folded up | switched on | see-through | red and white | sort of teal | with writing on it | with a blue cap | bigger than that | the smaller of the two | the darker one | the newer one | the cheap one | the odd one out
