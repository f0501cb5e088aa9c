# Model-written answers that fit any yes/no question, by label. `|` or a new line parts them.
# The `common` ones are drawn more often, and are never held out.
common:
  "yes": |
    yes | yeah | yep | yup | yeh | ya | yah | yea | aye | y | ye | sure | correct | exactly | of course | it is | yes it is | yes please
    that's right | that's it | that's the one | definitely | absolutely | totally | for sure | you bet | indeed | uh-huh | uh huh
    mhm | mm-hmm | mmhmm | ok | okay | true | no doubt | no question | without a doubt | certainly | bingo | yess | yse | yas | tes | yws | ues | yeas
    yed | yez | yew | ys | yss | yees | yeha | yaeh | yeag | ywah | yrs | yeo | sur | corect | thats write | all right | positive
    👍 | ✅ | ✔️ | ☑️ | ✓ | 👌 | 💯 | 🙂‍↕️ | 🆗 | 🎯 | 👍👍 | 🙌 | 👏 | +1
  "no": |
    no | nope | nah | naw | n | no it isn't | it's not | it isn't | not really | not at all | no way | wrong | negative | not that one
    definitely not | of course not | absolutely not | certainly not | uh-uh | nuh-uh | mm-mm | nuh uh | false | incorrect | nooo | nop | npe | noe | nno | nay | nio | npo | noo | nopw | nooe | nahh | know it isn't | know it's not | know sorry
    yeah no | yeah nah | not quite | not exactly | no sorry | afraid not
    👎 | ❌ | ✖️ | ✗ | ✘ | ❎ | 🚫 | ⛔ | 🙅 | 🙅‍♀️ | 🙂‍↔️ | 👎👎 | -1
  unsure: |
    not sure | maybe | i don't know | dunno | idk | no idea | no clue | can't tell | hard to say | perhaps | n/a | possibly | unsure | skip | pass
    could be | yes and no | kind of | sort of | hmm | um | uh | ? | ... | what? | huh? | thanks | thank you | please | sorry
    🤷 | 🤷‍♂️ | 🤷‍♀️ | 🤔 | ❓ | 😕 | 😐 | 🧐 | 😂 | 😅 | 🙂 | 🙏 | 👀 | ¯\_(ツ)_/¯
  probably_yes: |
    i think so | probably | i guess | i guess so | i believe so | looks like it | most likely | pretty sure
  probably_no: |
    i don't think so | probably not | i doubt it | i guess not | unlikely | don't think so | doubtful
varied:
  "yes": |
    yes indeed | yes it does | yes they are | yes he is | yes she is | he is | she is | they are | it does | it has | it sure is | sure is | sure it is
    it certainly is | it definitely is | it really is | absolutely it is | that it is | indeed it is | so it is | it is indeed | it is, yes | 'tis
    yessir | yes ma'am | yessiree | yeppers | yuppers | yepp | yip | yerp | yus | yis | yeaah | yeh it is | ya it is | yah sure | aye, that's it | aye aye | yup yup
    oh yeah | hell yeah | heck yes | god yes | damn right | darn right | damn straight | too right | dead right | dead on | quite right | quite so | just so
    right on | right you are | you're right | you're correct | you're spot on | spot on | bang on | on the nose | on the money | right on the button
    nailed it | you nailed it | you've got it | got it in one | you guessed it | you found it | found it | there you go | there it is | there we go | now you've got it
    good guess | great guess | nice one | well done | well spotted | good eye | good job | perfect | brilliant, that's it | lovely | excellent | great | wonderful
    precisely | exactly that | exactly so | the very one | the very same | that one | that very one | this is the one | that's him | that's her | that's them | that's my one
    that's what i meant | that's what i'm after | that's the one i want | just what i had in mind | that's what i was thinking of | the one and only
    100% | 100 percent | a hundred percent | one hundred per cent | a thousand times yes | ten out of ten | big yes | hard yes | solid yes | firm yes | easy yes | clear yes
    obviously | obvs | clearly | naturally | evidently | plainly | surely | undoubtedly | unquestionably | undeniably | indubitably | positively | assuredly | decidedly so
    defo | def | deffo | fo sho | fosho | totes | ofc | fr | yh | yea man | ya think? of course | you betcha | you know it | you said it | bet | word | facts | legit yes
    most definitely | most certainly | very much so | very much | by all means | beyond doubt | beyond question | for certain | for real | guaranteed | sure enough
    no doubt about it | no doubt at all | no question about it | no two ways about it | no mistake | make no mistake, it is | no denying it | no argument there | not a doubt in my mind
    without question | there's no doubt | i have no doubt | i don't doubt it | can't deny it | can't argue with that | i won't deny it | couldn't agree more | couldn't be more right
    you're not wrong | not wrong | that isn't wrong | you aren't mistaken | that's not incorrect | that's not untrue | it isn't false | it's not not | not not | i wouldn't say no | i can't say no
    why not | sure, why not | how could it not be | what else could it be | no problem, yes | nothing but | none other | never been surer | it's no lie | no kidding, it is
    is the sky blue | does a fish swim | duh | well duh | well yes | why yes | yes actually | as a matter of fact it is | as it happens, yes | it is actually | funnily enough it is
    afraid so | i'm afraid so | sadly yes | unfortunately yes | alas, yes | i'm afraid it is | regrettably it is | sorry, yes | yes, worse luck
    no, yeah | nah yeah | no yeah definitely | no, you're right | no no, that's right | oh no, it is | no, it is | no wait, it is
    roger | roger that | copy that | ten four | affirmative | affirmative, captain | confirmed | i confirm | i can confirm that | verified | check | checks out | that checks out | approved
    agreed | i agree | i agree with you | i concur | i'm with you | we agree | granted | accepted | fair enough, yes | amen | hear hear | seconded | i second that
    true that | so true | true enough | all true | entirely true | perfectly true | quite true | that holds | that holds true | this is so | it is so | such is the case | that's the case
    that's accurate | completely accurate | factual | that's factually right | valid | that statement holds | your statement is right | what you say is so | you speak the truth | truer words were never spoken
    that's a match | it matches | that fits | that describes it | good description | that sums it up | sounds right | sounds good | sounds about right | looks good | looks right | works for me | that works
    fine | that's fine | alright | alrighty | okey dokey | okie | k | kk | okay then | ok good | okay sure | cool | good | very good | very well | that'll do | that will do nicely
    go ahead | go for it | go on then | please do | do it | proceed | take it | grab it | pick that | let's go with that | i'll take it | i'd love that | i would like that | gladly | with pleasure
    my answer is yes | put me down for yes | mark that as a yes | count that as a yes | that gets a yes | it's a yes | i'm going with yes | i'll go with true | i say yes | i said yes | i already said yes
    i choose yes | let's say yes | make it a yes | the reply is positive | in the affirmative | i answer in the affirmative | thumbs up | green light | tick | nods | *nods* | *nodding*
    i'm sure of it | i'm certain | i'm certain it is | i'm positive | i'm sure it is | i know it is | i know for a fact it is | i'm confident that's right | i'm convinced | i swear it is | trust me, it is
    ding ding ding | jackpot | bullseye | winner | we have a winner | yay | woohoo yes | hooray, that's it | finally | at last, yes | now you're talking | you're on the right track | getting warmer, yes
    completely | entirely | wholly | fully | extremely | very | all of it is | through and through | always | still yes | yes again | also yes | yes to that | that too | yes, as i said
    you have it right | you guessed correctly | your guess is right | you hit the nail on the head | you read my mind | how did you know | wow, yes | ha, yes | lol yes | omg yes | yes lol
    yes, thanks | yes, thank you very much | yeah cheers | yep, ta | yes, well done | yes, good question | yes, keep going | yes, next question | yes, nothing else | yes, no doubt | yes, no problem | yes, isn't it
  "no": |
    no it's not | no it doesn't | no they aren't | no he isn't | no she's not | he's not | she isn't | they're not | it doesn't | it does not | it is not | it ain't | ain't | 'tisn't | it hasn't | isn't
    nope nope | nopety nope | noper | nah mate | nah man | nah bro | no sir | no ma'am | no siree | nuh | neh | nup | nu-uh | noooope | no no no | oh no | hell no | heck no | god no | goodness no | lord no
    wrong one | wrong guess | wrong again | wrong thing | wrong object | dead wrong | plain wrong | all wrong | so wrong | you're wrong | you got it wrong | you've got the wrong one | you guessed wrong | bad guess
    you're mistaken | that's a mistake | you made an error | mistaken | you missed | missed | miss | way off | miles off | far off | off the mark | wide of the mark | you're off | cold | ice cold | getting colder
    not even close | nowhere near | far from it | nothing like it | nothing of the sort | anything but | quite the opposite | the opposite | on the contrary | the reverse | other way round | hardly | scarcely
    close but no | close, but no cigar | almost, but no | nearly, but not quite | nice try | good try but no | good guess, but no | try again | guess again | keep looking | keep guessing | have another go | try another
    not it | that's not it | that ain't it | not this one | not this | not him | not her | not them | not mine | not the one | that isn't the one | not the one i mean | not what i meant | not what i'm after | not what i asked for
    the other one | no, the other one | another one | a different one | something else | someone else | it's something different | i meant another | i mean the other | no, a different one | some other one
    no chance | not a chance | fat chance | no way josé | never | never ever | not ever | not in a million years | not on your life | by no means | in no way | under no circumstances | out of the question | impossible | can't be
    not in the slightest | not in the least | not one bit | not a bit | not remotely | not even a little | not so | not so much | not very | not particularly | not especially | not this time | not today | not anymore
    obviously not | clearly not | surely not | totally not | def not | defo not | most certainly not | most definitely not | for sure not | 100% not | 100% no | absolutely no | definitely no | sure isn't | it sure isn't | it certainly isn't | really not
    totally wrong | absolutely wrong | exactly wrong | completely untrue | certainly false | surely wrong | quite incorrect | very wrong | truly not | indeed not | right, it's not | correct, it isn't | true, it is not
    no doubt it isn't | without a doubt, no | no question, it's not | i'm sure it's not | i'm certain it isn't | i'm positive it's not | i know it isn't | i know for a fact that it's not | i'm confident that's wrong | i swear it isn't
    okay, no | ok no | yeah not really | yeah, it's not | yeah, definitely not | yep, nope | right, no | sure, no | well, no | um, no | ha, no | lol no | lmao no | haha nope | yeah, that's wrong | yes, that's not it | yeah, that's a no | yeah, sorry, no
    i'm afraid not | i'm afraid it isn't | sadly not | unfortunately not | alas, no | regrettably no | sorry, wrong | sorry, it's not | apologies, but no | i wish | if only | you wish | as if | dream on | in your dreams
    negatory | negative, captain | denied | rejected | declined | i deny that | i reject that | i refuse | veto | disagree | i don't agree | i can't agree | i beg to differ | i must disagree | i object | i dispute that
    untrue | inaccurate | invalid | not accurate | not correct | not right | not valid | not factual | that's a lie | lies | that's a falsehood | nonsense | rubbish | bogus | baloney | that's ridiculous | don't be silly | cap
    that doesn't hold | that's not so | it isn't so | such is not the case | that doesn't match | no match | that doesn't fit | doesn't describe it | your statement is mistaken | there's no truth in that | couldn't be more wrong | couldn't be further from the truth
    my answer is no | put me down for no | mark that as a no | count that as a no | that gets a no | big no | hard no | solid no | firm no | big fat no | i'm going with no | i'll go with false | i said no | i already told you no
    i choose no | let's say no | make it a no | the reply is negative | in the negative | i answer in the negative | thumbs down | red light | shakes head | *shakes head* | bzzt | bzzzt, wrong | not a yes | anything but yes
    don't | please don't | don't take that | don't pick that one | leave it | leave that one | put it back | cancel that | i don't want that | i don't want that one | i'd rather not | rather not | that won't do | that won't work | no good | not okay | not ok | hard pass
    none | none of it | neither | nothing like that | zero | nil | zilch | nix | no dice | no luck | no go | no can do | still no | no again | also no | no to that | not that either | no, as i said | no, why would it be
    no, thanks anyway | no, cheers | nope, sorry about that | no, but good question | no, keep going | no, next question | no, but you're close | no, i'm sure | no, for sure | no, definitely | no, of course not | no it isn't, is it | what? no
  unsure: |
    i'm not too sure | not entirely sure | not so sure | not 100% sure | not totally certain | not really sure | i'm far from sure | can't be sure | couldn't be certain | i wouldn't swear to it either way | uncertain | undecided | unclear | unknown
    don't know | i do not know | i wouldn't know | how would i know | how should i know | wish i knew | if only i knew | god knows | heaven knows | goodness knows | lord knows | nobody knows | who can say | who can tell | who's to say | no one can tell
    beats me | search me | you got me | you've got me there | you tell me | don't ask me | your guess is as good as mine | anyone's guess | i'm stumped | i'm clueless | i'm lost | i'm at a loss | it's a mystery | it's beyond me | damned if i know | blowed if i know
    not the faintest | not the slightest idea | haven't got the faintest idea | no notion | zero idea | absolutely no idea | honestly no clue | no freaking idea | no way to know | no way to tell | no way of knowing | no telling | there's no knowing | no opinion | no comment | no answer | no preference
    iunno | i 'unno | dno | dk | idek | idrk | idk tbh | not sure tbh | not shore | know idea | know clue | nfi | donno | dont no | i don't no | mabye | mayb | mebbe | prolly maybe | meh | eh | ehh | erm | hmmm | mmm | er | pfft | shrug | *shrugs*
    couldn't say | couldn't tell you | i can't say for sure | i can't say either way | can't really tell | hard to tell | tough to say | difficult to know | impossible to say | too close to call | tough call | tough one | tricky | good question | that's a hard one
    can't see | i can't see it well | i can't make it out | can't see from here | too blurry to tell | too dark to tell | it's too small to see | the picture isn't clear | not visible | can't see that part | i don't have my glasses on | i'm colour blind | the photo didn't load
    don't remember | i can't recall | i forget | i've forgotten | it slipped my mind | my mind's gone blank | didn't notice | i never looked | i wasn't paying attention | never thought about it | i haven't checked | i'd have to check | i'd need to look again
    might be | may be | it might | it could | it may well be, or not | could go either way | either way | either | either one | either is fine | either will do | whichever | whichever you like | any | any of them | both | a bit of both | both are possible | one of the two | could be both
    possible | it's possible | that's conceivable | conceivably | potentially | perchance | there's a chance | not impossible | can't rule it out | maybe so | maybe not | perhaps not | perhaps so, perhaps not | possibly, possibly not | might or might not be | maybe it is, maybe it isn't | a definite maybe | definitely maybe
    fifty fifty | 50/50 | half and half | toss-up | coin flip | even odds | so-so | in between | somewhere in between | borderline | debatable | arguable | ambiguous | on the fence | i'm in two minds | i go back and forth | i'm conflicted | i have mixed feelings
    kinda | sorta | ish | partly | partially | in part | somewhat | in a way | to a degree | to some extent | a little | a bit | slightly | halfway | sometimes | yes or no | neither yes nor no | not yes, not no | true and false | could be right, could be wrong | it is and it isn't
    depends | that depends | depends how you look at it | depends what you mean | define that | depends on the light | it varies | not necessarily | doesn't apply | not applicable | irrelevant | doesn't matter | i don't care | i don't mind | whatever | up to you | you decide | you choose
    that makes no sense | the question doesn't make sense | i don't understand | i don't get it | i don't follow | what do you mean | meaning what | say again | come again | pardon | sorry, what | can you repeat that | i didn't catch that | didn't hear you | which one do you mean | is it? | is what? | whose left? | why do you ask
    skip this | skip that one | next | next question | ask me something else | ask another question | ask me later | i'd rather not say | prefer not to answer | i won't say | not telling | can't answer | i have no answer to give | i'm unable to answer | i can't help with that | i can't confirm or deny
    let me think | let me see | let me check | hold on | hang on | wait | one sec | just a moment | give me a minute | still thinking | i need more time | i haven't decided | not decided yet | i'll get back to you | we'll see | time will tell | remains to be seen | the jury's out | to be determined
    i don't know if it is | i don't know if that's right | i don't know whether that's true | not sure if it is or not | not sure that's correct | can't tell if that's true or false | i can't say yes or no | i couldn't say whether it's wrong | unsure if yes | i wonder | i lack the information | i'm no expert | that's outside my knowledge | i'm not aware | i have too little to go on
    yeah, i don't know | yeah, not sure | yeah, maybe | yeah, no idea | no, i don't know | no, i can't tell | nope, no clue | ok, i'm not sure | yes, well, hard to say | yes? no? | yes no maybe | i really can't be certain | i'm definitely unsure | i truly have no idea | of course i don't know | i'm sure i don't know
    hello | hi there | are you there | good morning | testing testing | who are you | what time is it | tell me a joke | i'm hungry | this is fun | this is boring | you're slow | how does this work | how many questions are left | the phone is ringing | i'll be right back | nothing much | yesterday | never mind | no worries | no rush | no offence | cheers | lol | haha | oops | wow
  probably_yes: |
    think so | i think it is | i think yes | i'd say so | i'd say yes | i would think so | i should think so | i reckon | i reckon so | i suppose | i suppose so | i expect so | i imagine so | i assume so | i suspect so | i believe it is | guess so
    prob | probs | prolly | probably yes | probably is | it probably is | likely | very likely | quite likely | more than likely | in all likelihood | chances are it is | odds are it is | presumably | apparently | apparently so | seemingly
    seems so | seems like it | it seems to be | appears so | it appears to be | looks that way | it looks so | so it seems | it would seem so | from what i can see, yes | as far as i can tell | as far as i know | if i'm not mistaken | unless i'm wrong, yes | to my eye, yes
    i'm fairly sure | fairly certain | pretty sure it is | almost certainly | almost sure | 90% sure | 80 percent yes | leaning yes | i lean towards yes | more yes than no | tentative yes | a cautious yes | my guess is yes | if i had to guess, yes | i want to say yes | should be | must be | ought to be
    pretty much | more or less | mostly | mainly | largely | basically | essentially | roughly | close enough | near enough | just about | for the most part | good enough | you could say that | you could call it that | technically yes | yes-ish | yeah kinda | sort of, yes | yes, a bit
    yes i think | yeah i guess | yeah probably | maybe yes | yes, maybe | i think that's right | i believe that's correct | that's probably true | not sure but i think so | don't know, probably | hard to say, but yes | can't be sure, but it looks like it | i don't see why not | i wouldn't be surprised | i don't think that's wrong | not unlikely
  probably_no: |
    think not | i think it isn't | i think no | i'd say no | i'd say not | i wouldn't say so | i wouldn't think so | i shouldn't think so | i reckon not | don't reckon so | i suppose not | i expect not | i imagine not | i assume not | i suspect not | i don't believe so | i believe not | guess not
    prob not | probs not | prolly not | probably no | probably isn't | it probably isn't | not likely | very unlikely | highly unlikely | improbable | most likely not | chances are it's not | presumably not | apparently not | doubt it | i highly doubt that | i have my doubts | i seriously doubt it
    seems not | doesn't seem so | doesn't seem like it | it doesn't appear to be | appears not | doesn't look like it | doesn't look that way | not that i can see | not that i know of | not as far as i can tell | not from what i see | not to my knowledge | not to my eye | not that i recall
    i'm fairly sure it's not | pretty sure it isn't | pretty sure not | almost certainly not | 90% sure it's not | leaning no | i lean towards no | more no than yes | tentative no | my guess is no | if i had to guess, no | i want to say no | shouldn't be | i wouldn't call it that | i wouldn't bet on it
    mostly not | not much | barely | not mainly | technically no | no-ish | that's a stretch | i'd be surprised | no i think | nah probably not | maybe no | i don't think it is | i don't think that's right | i don't believe that's true | that's probably wrong | i think you're mistaken
    yeah i don't think so | yeah, probably not | ok, i doubt it | yeah, i guess not | not sure but i don't think so | don't know, probably not | hard to say, but no | can't be sure, but it doesn't look like it | that doesn't sound right | that seems wrong | are you sure? i doubt that
