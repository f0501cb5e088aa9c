"""What language models call COCO's categories, and what they ask that things have, do and are for."""

import re
from collections.abc import Mapping

from askwell.game.english.lexicon import word_set
from askwell.game.english.nouns import COCO_CATEGORIES, Noun, noun_table, words_of

Nouns = dict[tuple[str, ...], Noun]

# Phrases that `noun_table` knows, then more that are true of just those things.
_NAMES = {
    "person": "persons, humans",
    "person, animal": "living organism, living entity, sentient, sentient being, animate being",
    "person, cat, dog, horse, sheep, cow, elephant, bear, zebra, giraffe": "mammal",
    "dog, cat": "pet, household pet, domestic pet",
    "cat, dog, horse, sheep, cow, elephant, bear, zebra, giraffe": "four legged, four legged animal",
    "dog": "canine",
    "cat": "feline",
    "horse, sheep, cow": "farm animal, livestock",
    "dog, cat, horse, sheep, cow": "domestic animal, domesticated animal",
    "elephant, bear, zebra, giraffe": "wild animal, wildlife, zoo animal, safari animal",
    "vehicle": "mode of transport, means of transport, means of transportation, form of transport, "
    "form of transportation",
    "car, truck, bus, motorcycle": "motor vehicle, motorized vehicle",
    "car, truck, bus, motorcycle, bicycle": "road vehicle",
    "car, truck, bus, motorcycle, bicycle, train": "land vehicle, ground vehicle, wheeled vehicle",
    "bicycle, motorcycle": "two wheeled, two wheeled vehicle",
    "bus, train": "public transport, public transportation",
    "train": "locomotive",
    "boat": "watercraft",
    "stop sign": "sign, traffic sign, road sign, street sign",
    "traffic light, fire hydrant, stop sign, parking meter, bench": "street furniture, street fixture",
    "sports": "sports gear, sporting gear, sporting good, athletic equipment, sports related",
    "skis, snowboard": "winter sports gear, winter sports equipment",
    "accessory": "personal accessory, fashion accessory",
    "tie": "clothing, clothes, garment",
    "kitchen": "tableware, dining item",
    "cup, bowl, wine glass": "dishware",
    "cup, wine glass": "drinkware, drinking vessel",
    "bottle, cup, wine glass": "drink container, beverage container, drinking container",
    "bottle, cup, wine glass, bowl, vase": "container",
    "banana, apple, orange, broccoli, carrot": "produce",
    "donut, cake": "baked good, sweet",
    "seat": "seating, seating furniture",
    "appliance": "kitchen appliance, household appliance, home appliance",
    "electronic": "electronic equipment, electronic gadget, technology",
    "laptop": "computer, laptop computer, notebook computer",
    "mouse": "computer mouse",
    "keyboard": "computer keyboard",
    "mouse, keyboard": "computer accessory, computer peripheral, input device",
    "tv": "television set",
    "cup": "mug, coffee cup, coffee mug",
    "book": "reading material",
    "toilet, sink": "bathroom fixture, plumbing fixture",
    "vase, potted plant": "decoration, decorative, decor",
    "clock": "timepiece",
}

# The same, for what is left of a question without `_FILLERS`: "is it used for cutting?" leaves "used cut".
_USES = {
    "seat": "sit, used sit, used seat",
    "bed": "sleep, lie, used sleep",
    "book": "read, used read",
    "food": "eat, eaten",
    "utensil, bowl": "used eat, eat with",
    "bottle, cup, wine glass": "drink from, drink out, used drink, hold drink, used hold drink",
    "bottle, cup, wine glass, bowl, vase": "hold liquid, used hold liquid, contain liquid, hold water",
    "vase, potted plant": "hold flower, used hold flower, hold plant",
    "knife, scissors": "cut, used cut, cut with, have blade",
    "oven, microwave, toaster": "cook, used cook, cook with, heat food, used heat food",
    "refrigerator": "keep food cold, used keep food cold",
    "remote": "used control tv, used control television, used control device",
    "clock": "tell time, used tell time, show time",
    "cell phone": "make call, used make call, used communication",
    "keyboard, laptop": "type, used type",
    "toothbrush": "used brush teeth, used hygiene",
    "umbrella": "used rain, used protection from rain, protect from rain",
    "bag": "carry, used carry, used carry belonging",
    "tie, backpack, baseball glove": "wear, worn, wearable",
    "sports": "used sport, used play sport, play sport with, related sport, used game",
    "surfboard": "used surf",
    "skis": "used ski",
    "tennis racket, baseball bat": "used hit ball, hit ball with",
    "sports ball, frisbee": "throw, thrown",
    "vehicle": "used transport, used transportation, used travel, transport",
    "car, truck, bus, motorcycle, train": "drive, driven",
    "bicycle, motorcycle, horse, skateboard, surfboard, snowboard": "ride, ridden",
    "car, truck, bus, motorcycle, train, airplane": "have engine, have motor",
    "bicycle, car, motorcycle, bus, train, truck, skateboard": "have wheel",
    "bicycle, motorcycle": "have two wheel",
    "car": "have four wheel",
    "airplane, bird, kite": "fly",
    "airplane, bird": "have wing",
    "boat, surfboard": "float, float water, used water",
    "traffic light, stop sign": "used control traffic, control traffic, regulate traffic, related traffic",
    "tv, laptop, cell phone": "have screen, have display",
    "electric": "use electricity, require electricity, need electricity, run electricity, "
    "powered electricity, need power",
    "alive": "breathe, move own, have face, have eye",
    "animal": "have tail",
    "cat, dog, horse, sheep, cow, elephant, bear, zebra, giraffe": "have four leg, walk four leg",
    "cat, dog, horse, sheep, cow, bear, zebra, giraffe": "have fur",
    "bird": "have feather, have beak",
    "elephant": "have trunk",
    "zebra": "have stripe",
    "giraffe": "have long neck",
}
_FILLERS = word_set(
    "is it its does do can could would be a an the something thing things object item that which you people person one "
    "someone humans we i typically usually normally commonly generally often mainly primarily for to on in at of by "
    "able meant designed intended made"
)
_PURPOSE = re.compile(r"\b(?:used|for|to|can|could|would|does|do|something|that|wearable|powered)\b")


def nouns_for(categories: Mapping[str, str]) -> Nouns:
    """Every phrase for COCO's categories and for `categories`. A "hex bolt" is also a "bolt"."""
    table = noun_table(categories)
    everything = frozenset(COCO_CATEGORIES) | frozenset(categories)
    more = _entries(_NAMES, table)
    natural = _labels("alive, fruit, vegetable, potted plant", table)
    more |= dict.fromkeys([("man", "made"), ("manmade",), ("artificial",)], Noun(everything - natural))
    more |= dict.fromkeys([("nonliving",), ("lifeless",)], table["inanimate",])
    for name in categories.keys() - COCO_CATEGORIES.keys():
        if len(words := words_of(name)) > 1:
            known = more.get(words[-1:]) or table.get(words[-1:]) or Noun(frozenset())
            more[words[-1:]] = Noun(known.labels | {name}, known.exact)
    more |= {(*words[:-1], f"{words[-1]}s"): noun for words, noun in more.items()}
    return table | more | {words: table[words] for words in map(words_of, categories) if words}


def uses_for(nouns: Nouns) -> dict[tuple[str, ...], frozenset[str]]:
    """The labels of which each `use_in` a question is true."""
    return {tuple(map(_stem, words)): noun.labels for words, noun in _entries(_USES, nouns).items()}


def use_in(question: str) -> tuple[str, ...]:
    """The stems that tell what a thing has, does or is for. "Is it eating?" asks none of that, and has none."""
    return tuple(_stem(w) for w in words_of(question) if w not in _FILLERS) if _PURPOSE.search(question) else ()


def _stem(word: str) -> str:
    word = "have" if word == "has" else re.sub(r"ies$", "y", word)
    return re.sub(r"(.)\1$", r"\1", re.sub(r"(?<=..)(?:ing|es|s|e)$", "", word))


def _labels(names: str, table: Nouns) -> frozenset[str]:
    return frozenset().union(*(table[words_of(name)].labels for name in names.split(", ")))


def _entries(entries: Mapping[str, str], table: Nouns) -> Nouns:
    return {words_of(each): Noun(_labels(names, table)) for names, text in entries.items() for each in text.split(", ")}
