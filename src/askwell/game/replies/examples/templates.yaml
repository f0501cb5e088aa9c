# Model-written replies that depend on the question, by kind of question and label. [Brackets] hold the description.
# `asked` is what the question asks about, `similar` implies it, `other` rules it out, and `unrelated` does neither.
# Each is a phrase after "it is" ("on the left"), and has a `word` ("left"), a `one` ("the left one") and a `full`
# form that says more. A choice is between `asked` and `other`, and `third` is neither.
# `right` is that word, except where the question is about a place.
yes_no:
  "yes": |
    {right} | {right}, thanks | {asked.word} | {asked} | {asked.one} | it's {asked} | it is {asked} | {asked.word}, yes | yes, {asked} | yes it's {asked} | yeah, {asked.one} | {asked.word} it is | definitely {asked} | {asked} for sure
    it's {asked} all right | of course it's {asked} | {asked.word}, that's right | no doubt it's {asked} | it's not not {asked} | it isn't not {asked} | {asked.word}? yes | {asked}? it sure is | i said {asked} | no, you're right, it's {asked}
    [{similar.word}] | [{similar}] | it's [{similar}] | [{similar.one}] | yes, [{similar}] | [{similar.word}], yes | well, [{similar}] | [{similar}] to be exact | [{similar.word}] actually, so yes | yeah it's [{similar}]
    [{asked.full}] | it's [{asked.full}] | [{similar.full}] | i mean [{asked.full}] | {yes}, [{asked.full}] | [{asked.full}], {yes} | i want [{similar.full}]
    {yes}, but [not {unrelated.one}] | {yes}, [not {unrelated}] | {yes}, but it's [not {unrelated}] | {yes}, just [not {unrelated.one}] | {yes}, although it [isn't {unrelated}] | yes, {asked}, not {other} | {asked}, not {other} | not {other}, {asked} | it's not {other}, it's {asked}
    it's {asked} and [{unrelated}] | {yes}, and [{unrelated}] | {yes}, and it's also [{unrelated}] | {yes} but [{unrelated}] | [{unrelated}] and {asked} | {yes}, it's {asked}, [{description}]
    {no}, wait, {yes} | {no}, i mean {yes} | {no}, sorry, {yes} | {no}... actually {yes} | {no}, oh hang on, it is | i said no but i meant yes | {unsure}... oh wait, {yes} | {no}, scratch that, {yes} | i thought not, but it is | at first i wasn't sure, but {yes}
    {yes}, i didn't think you'd get it | {yes}, i can't believe you got that | {yes}, that wasn't hard | {yes}, i don't need anything else | {yes}, no need to ask again | i had a good look at the picture just now and {yes} | now that you mention it, {yes} | if you mean from where i'm standing then {yes}
    {that_is} {true} | {that_is} {very} {true} | {very} {true} | {yes}, {that_is} {true} | {that_isnt} {false} | {i_say} yes | {i_say} {yes} | {very} yes | {yes}, {very} | {that_is} {true}, not {false} | {that_is} {true}, [{description}] | {yes}, {yes} | {yes}, {remarks} | {yes}, {closers}
  "no": |
    {that_is} {false} | {that_is} {very} {false} | {very} {false} | {no}, {that_is} {false} | {that_isnt} {true} | {no}, {that_isnt} {true} | {that_isnt} {very} {true} | {that_isnt} {true} at all | {i_say} no | {i_say} {no} | {very} not | {very} no | {that_is} {very} not {true} | {that_is} {false}, not {true} | {that_isnt} {true}, [{description}] | {no}, {no} | {no}, {remarks} | {no}, {closers} | it's {very} not {asked}
    {no}, [{other}] | {no}, [{other.word}] | {no}, it's [{other}] | {no}, [{other.one}] | {no}, [{other.full}] | [{other.word}], {no} | it's [{other}], so no | close, it's [{other}] | almost, [{other.one}] | {no}, i meant [{other.one}] | yeah no, it's [{other}]
    not {asked} | not {asked.word} | not {asked.one} | it's not {asked} | it isn't {asked} | no {asked.word} | no, not {asked} | no it's not {asked} | definitely not {asked} | {asked.word}? no | {asked}? not at all | {asked.word}, no | anything but {asked} | yeah, it's not {asked} | ok so it isn't {asked} | who said it was {asked} | i never said {asked.word} | i'm sure it's not {asked} | i don't want {asked.one}
    no it's not {asked} it's [{other}] | it's not {asked}, it's [{other.one}] | not {asked.word}, [{other.word}] | [{other.word}], not {asked.word} | it's [{other}], not {asked} | not {asked.one} but [{other.one}] | [{other}] rather than {asked} | [{other.one}] instead of {asked.one} | it isn't {asked}, it's [{description}] | not {asked.one}, [{description}]
    it's [{unrelated}] but not {asked} | [{unrelated}], yes, but not {asked} | not {asked}, but it is [{unrelated}] | {no}, but it's [{unrelated}] | {no}, and [not {unrelated}] either | {no}, it's [not {unrelated}] either | {no}, but it's [next to {asked.one}] | {no}, it's [the thing behind {asked.one}]
    {yes}, wait, {no} | {yes}, i mean {no} | {yes}, sorry, {no} | {yes}... actually {no} | {yes}, oh hang on, it isn't | i said yes but i meant no | {unsure}... oh wait, {no} | {yes}, scratch that, {no} | i thought so, but it isn't | at first i wasn't sure, but {no} | i'd love to say yes, but no
    {no}, but that was a good guess | {no}, you're right to ask though | {no}, i'm certain about that | {no}, that's okay though | i had a good look at the picture just now and {no} | now that you mention it, {no} | if you mean from where i'm standing then {no}
  probably_yes: |
    {i_think} it is | {i_think} it is, {yes} | {yes}, {i_think} it is | {i_think} so, {yes} | {i_think} it does | {i_think} they are | {i_think} it is, [{description}]
    i think {that_is} {true} | i believe {that_is} {true} | that seems {true} | i suspect {that_is} {true} | i don't think {that_is} {false}
    i think it's {asked} | looks {asked} to me | probably {asked} | {asked.word}, i think | {asked.word}-ish | mostly {asked} | seems to be {asked} | i'd call it {asked} | pretty sure it's {asked} | i guess it's [{similar}] | kind of [{similar}] | i think it's [{similar}]
  probably_no: |
    {i_doubt} it is | {i_doubt} it is, {no} | {no}, {i_doubt} it is | {i_doubt} it does | {i_doubt} they are, {no} | {i_doubt} it is, [{description}] | {i_doubt} it's {asked}, {no} | {i_think} it isn't | {i_think} not, {no}
    i don't think it's {asked} | doesn't look {asked} to me | probably not {asked} | i wouldn't call it {asked} | i doubt it's {asked} | not very {asked.word}
    i don't think {that_is} {true} | i don't believe {that_is} {true} | i doubt {that_is} {true} | i suspect {that_is} {false} | i think {that_isnt} {true} | that doesn't seem {true} | i don't think so, {no}
  unsure: |
    [{unrelated}] | [{unrelated.word}] | [{unrelated.one}] | it's [{unrelated}] | [{unrelated.full}] | i mean [{unrelated.one}] | all i know is it's [{unrelated}] | well, it's [{unrelated}] | i think it's [{unrelated}] | it's definitely [{unrelated}]
    [{description}] | it's [{description}] | i want [{description}] | i'm thinking of [{description}] | just give me [{description}] | look for [{description}] | here's a hint, [{description}] | i already told you, [{description}]
    [not {unrelated}] | it's [not {unrelated}] | [not {unrelated.one}] | it's [not {other}] | [not {other.one}] | [the one next to {other.one}] | it's [near {asked.one}] | [the one beside {asked.one}]
    not sure if it's {asked} | i can't tell whether it's {asked} | i don't know if it's {asked} or not | maybe {asked} | could be {asked} | it might be {asked} | {asked.word} or {other.word} | either {asked} or {other} | could be {asked}, could be {other} | what do you mean by {asked.word} | what counts as {asked} | did you say {asked.word} | depends what you call {asked} | between {asked.word} and {other.word} | no idea if it's {asked}, but it's [{unrelated}]
    {i_dont} know | {i_dont} have an answer | {i_dont} know if {that_is} {true} | {i_cant} {tell} | {i_cant} {tell}, it's [{unrelated}] | {i_cant} say whether {that_is} {false} | {am_not} {sure} | {am_not} {sure}, [{description}] | {am_not} sure if {that_is} {true} | it {might} be | it {might} be either | it {might} be {true} or {false} | {might} be yes, {might} be no | {i_say} maybe | i'm {very} unsure | i have {very} no idea
    is {other.word} {asked.word}? | does {other.word} count? | would you call {other.word} {asked.word}? | is there {asked.one}? | there's {asked.one}? | do you mean {asked.one}? | the photo is too {poor} to {tell} | it's too {poor} to {tell}
    {remarks} | {unsure}, {remarks} | {yes}, wait, {unsure} | {no}, actually, {unsure} | {yes} or {no}, {unsure}
# Another value of what was asked. Another noun is `unsure` instead, since it may be a synonym.
contrast:
  "no": |
    [{other.word}] | [{other}] | [{other.one}] | it's [{other}] | it is [{other}] | [{other.full}] | it's [{other.full}] | i mean [{other.one}] | i said [{other.word}] | [{other.word}] actually | more like [{other}] | i want [{other.full}] | [{other.word}], sorry | try [{other.one}] | actually it's [{other}]
  probably_no: |
    i think it's [{other}] | looks [{other}] to me | probably [{other}] | [{other.word}], i think | i'd call it [{other}] | maybe more [{other}]
point:
  "yes": |
    this one | yes, this one | that one, yes | that's the {noun} | yes, that {noun} | right | right, that one | the one you're pointing at | the one you've marked | the highlighted one | you're pointing right at it | stop, that's it | yes, that one there, not the other
  "no": |
    [the one next to it] | [the one behind it] | [the one above that] | [the one below] | [to the left of that] | [just right of it] | [further left] | [a bit more to the right] | [higher up] | [lower] | [one over] | [the next one along] | [the bigger one] | [the smaller one] | [the one in front of that]
    wrong {noun} | the other {noun} | not that {noun} | a different {noun} | close, [the one beside it] | almost, [one to the left] | right kind, wrong one | same thing but [further back] | like that but [{unrelated}] | {no}, [{unrelated.one}] | not that one, [{description}] | that's the {noun}, i want [{description}]
  unsure: |
    which one | i can't see where you're pointing | where | i don't see a box | [{unrelated.one}] | [{description}] | i want [{description}] | what are you pointing at
choice:
  "no": |
    neither | neither one | neither of them | neither of those | none | none of those | none of them | none of the above | not either | no, neither | nope, none of these | both wrong | they're both wrong | something else | a different one | it's not any of those | not {asked} and not {other} | neither {asked} nor {other}
    neither, [{third.one}] | neither, it's [{third}] | none of those, [{description}] | no, [{third.one}] | not those, [{third.word}] | neither of them, i mean [{description}]
  unsure: |
    [{asked.word}] | [{other.word}] | [{asked.one}] | [{other.one}] | [{asked}] | it's [{other}] | [{other.full}] | [{similar.one}] | [{third.one}] | [{third.word}] | [{unrelated.one}] | [{description}] | [{asked.one}], please | i'll take [{other.one}] | definitely [{asked.one}] | [{other.word}], i think | probably [{asked.one}] | yes, [{other.one}] | yeah [{asked.word}] | oh, [{other.one}] of course | let's go with [{asked.word}]
    [the first] | [the first one] | [the second] | [the second one] | [the third one] | [the last one] | [the former] | [the latter] | [first] | [second] | [number two] | [option 1] | [2] | [1] | [the last] you said | i'd say [the second] | [the 2nd one]
    [not {asked.one}] | [not {other}] | [{other.one}], not {asked.one} | not {asked}, [{other}] | {asked.word}, no wait, [{other.word}] | {other.one}, sorry, i mean [{asked.one}] | both of them | they look the same to me | i can't tell them apart | either of those | {asked.word} or {other.word}, {unsure}
open:
  unsure: |
    [{description}] | it's [{description}] | i mean [{description}] | i meant [{description}] | i want [{description}] | i'm after [{description}] | oh, [{description}] | [{description}], please | [{description}], i think | probably [{description}] | could you get me [{description}] | i was thinking of [{description}] | you know, [{description}] | yeah, [{description}] | sorry, i should have said [{description}] | that would be [{description}] | [{description}], if you can see it | not sure, maybe [{description}] | ok so [{description}] | i'd like [{description}] if that's all right
    [{asked}] | [{asked.word}] | [{asked.one}] | [{asked.full}] | [{similar.full}] | it's [{similar}] | [{asked} and {unrelated}] | [{asked.one}, {unrelated}] | [{asked.one}, not {other.one}] | [not {asked.one}] | no, [{asked.one}] | [right] | [left] | [no sleeves] | [no lid] | [the one with no label]
    that one | this one | the one i said | you know which | guess | you have to guess | any one will do | over there | the usual | it's hard to describe | i don't know what it's called
