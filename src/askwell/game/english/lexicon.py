"""The words of a question that are not nouns, by the part that they play."""


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# One spelling, then the phrases that mean the same.
_SPELLINGS = {
    "": "located, placed, positioned, situated, also, just, only, then, lol, please, maybe, directly, itself, alone, "
    "piece of, slice of, kind of, type of, sort of, bunch of, pair of, article of, single, more, somewhere",
    "it is": "it s",
    "is it": "i it, is ti, it it, is is",
    "something that a": "something a, something the",
    "a": "an, some, any",
    "some": "one of the, one of those, one of these, any of the, one of, among the",
    "picture": "image, photo, pic, photograph, scene",
    "of picture": "of the screen, of screen, of the frame",
    "middle": "center, centre, central, mid",
    "top": "upper",
    "bottom": "lower",
    "front": "foreground, fore ground, forefront",
    "back": "background, back ground, rear, distance",
    "in front": "up front, near us, close to us, closer to us, close to the camera, closer to the camera, "
    "near the camera, near to us",
    "in back": "far away",
    "from front": "from us, from the camera, from camera, from our side",
    "side": "hand side",
    "half": "half side",
    "far": "extreme, very far",
    "far top": "very top",
    "far bottom": "very bottom",
    "far left": "very left",
    "far right": "very right",
    "on far left": "all the way to the left, all the way on the left, all the way left",
    "on far right": "all the way to the right, all the way on the right, all the way right",
    "leftmost": "left most, most left, furthest left, farthest left, furthest to the left, farthest to the left",
    "rightmost": "right most, most right, furthest right, farthest right, furthest to the right, farthest to the right",
    "highest": "topmost, top most, uppermost",
    "lowest": "bottommost, bottom most",
    "closest": "nearest, frontmost, front most, closest to us, nearest to us, closest to the camera, "
    "closest to camera, nearest to the camera, nearest the camera, closest to the front",
    "farthest": "furthest, backmost, back most, farthest from us, furthest from us, farthest away, furthest away, "
    "farthest back, furthest back, farthest from the camera, furthest from the camera",
    "near": "closest to, nearest to, close to, closer to, next to, near to, right next to, nearest the",
    "behind": "right behind",
    "biggest": "largest",
    "big": "large, bigger, larger, huge",
    "small": "smaller, tiny",
    "whole": "entire, full, complete, all of it, all of",
    "first": "1st",
    "second": "2nd",
    "third": "3rd",
    "fourth": "4th",
    "fifth": "5th",
    "sixth": "6th",
    "seventh": "7th",
    "eighth": "8th",
}
SPELLINGS = {
    tuple(phrase.split()): tuple(spelling.split())
    for spelling, phrases in _SPELLINGS.items()
    for phrase in phrases.split(", ")
}

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
SUPERLATIVES = {
    "leftmost": "left",
    "rightmost": "right",
    "highest": "top",
    "lowest": "bottom",
    "closest": "front",
    "farthest": "back",
    "biggest": "big",
    "smallest": "small",
}
OPPOSITES = (word_set("left right"), word_set("top bottom"), word_set("front back"), word_set("big small"))
SIDES = word_set("left right top bottom middle front back big small")
EXTENTS = word_set("far side half part portion area section corner edge end quarter quadrant picture")
NUMBERS = word_set("two three four five six both 2 3 4 5 6")
PLACE_WORDS = SIDES | EXTENTS | frozenset(SUPERLATIVES) | frozenset(ORDINALS) | NUMBERS

DETERMINERS = word_set("a the this that some our my your")
PLACEHOLDERS = word_set("one ones thing things object objects item items something him them")
PLACE_LINKS = word_set("on in at to toward towards near from and")
LINKS = PLACE_LINKS | word_set(
    "of or with without by behind under underneath beneath above below over beside between inside outside into "
    "against around along across for like who which whose where has have had holds wears wear held worn made used "
    "before after carried kept "
    "attached parked seated covered dressed being"
)
NOT_PARTICIPLES = word_set(
    "thing something anything building clothing ceiling painting railing ring wing string topping"
)
AUXILIARIES = word_set("does do did can could would will has have")
# Words that have no place inside a noun phrase.
GRAMMAR_WORDS = DETERMINERS | word_set("is are does do has have it he she they not no yes what how why")
# A category may have one of these as its name, as letters and traffic signs do.
RESERVED = GRAMMAR_WORDS | LINKS | PLACE_WORDS | {"an"}

WEARING = word_set("wearing wear wears dressed")
BODY_PARTS = word_set("hand hands arm leg foot ear eye shoulder wrist")
# Nouns that also describe another noun, as in "baby elephant".
MODIFIERS = word_set("baby adult male female toy glass light computer kitchen food fruit coffee flower baseball sports")
ADJECTIVES = word_set(
    "white black red blue green yellow orange brown pink purple grey gray silver gold tan beige violet blonde blond "
    "dark light bright clear transparent color colour metal metallic wood wooden plastic round square rectangular "
    "long tall tallest very sharp short little old young bald open empty flat soft hard visible hidden blurry "
    "shiny plaid liquid close closer up down high low last other main part"
)
CLOTHES = word_set(
    "shirt tshirt jacket coat hat cap helmet pants jeans shorts dress suit hair sweater glasses sunglasses"
)
