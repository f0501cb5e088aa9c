"""What people call categories: each phrase and the labels that it covers."""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

_COCO = {
    "person": "person",
    "vehicle": "bicycle, car, motorcycle, airplane, bus, train, truck, boat",
    "outdoor": "traffic light, fire hydrant, stop sign, parking meter, bench",
    "animal": "bird, cat, dog, horse, sheep, cow, elephant, bear, zebra, giraffe",
    "accessory": "backpack, umbrella, handbag, tie, suitcase",
    "sports": "frisbee, skis, snowboard, sports ball, kite, baseball bat, baseball glove, skateboard, surfboard, "
    "tennis racket",
    "kitchen": "bottle, wine glass, cup, fork, knife, spoon, bowl",
    "food": "banana, apple, sandwich, orange, broccoli, carrot, hot dog, pizza, donut, cake",
    "furniture": "chair, couch, potted plant, bed, dining table, toilet",
    "electronic": "tv, laptop, mouse, remote, keyboard, cell phone",
    "appliance": "microwave, oven, toaster, sink, refrigerator",
    "indoor": "book, clock, vase, scissors, teddy bear, hair drier, toothbrush",
}
COCO_CATEGORIES = {name: group for group, names in _COCO.items() for name in names.split(", ")}

# Categories or supercategories, then phrases that are true of all their members.
_SYNONYMS = {
    "person": "human, human being, people, someone, somebody, individual",
    "person, animal": "alive, living, living thing, living being, living object, living creature, creature, animate, "
    "does it breathe",
    "animal": "does it have fur, does it have four legs, does it have 4 legs",
    "bicycle": "cycle",
    "bicycle, motorcycle": "bike, two wheeler",
    "motorcycle": "motorbike, motor bike, motor cycle, scooter, moped",
    "car, truck, bus": "automobile, motor vehicle",
    "bicycle, car, motorcycle, bus, train, truck, skateboard": "does it have wheels, has wheels, have wheels",
    "vehicle": "transport, transportation, mode of transportation, can you drive it",
    "airplane": "plane, aeroplane, aircraft, air plane, jet, flight",
    "airplane, bird, kite": "does it fly, can it fly",
    "boat": "ship",
    "truck": "lorry",
    "traffic light": "signal, traffic signal, stoplight, stop light, signal light",
    "fire hydrant": "hydrant",
    "parking meter": "meter",
    "sheep": "lamb, goat",
    "cow": "cattle, bull",
    "cat": "kitten, kitty",
    "dog": "puppy",
    "backpack": "back pack, rucksack",
    "handbag": "purse, hand bag",
    "backpack, handbag, suitcase": "bag",
    "suitcase": "luggage, suit case, briefcase",
    "tie": "necktie, neck tie, bow tie",
    "umbrella": "parasol",
    "frisbee": "disc, frisby",
    "skis": "ski, skies, ski board",
    "snowboard": "snow board",
    "skateboard": "skate board, skate, skating board",
    "surfboard": "surf board, surfing board",
    "skateboard, surfboard, snowboard": "board",
    "sports ball": "ball, tennis ball, soccer ball, football, baseball",
    "baseball bat": "bat",
    "baseball glove": "glove, mitt",
    "tennis racket": "racket, racquet, tennis racquet, tennis bat",
    "sports": "sports equipment, sport equipment, sporting equipment, equipment, sports item",
    "wine glass": "wineglass",
    "fork, knife, spoon": "utensil, silverware, cutlery, eating utensil, kitchen utensil",
    "knife": "knives",
    "kitchen": "kitchenware, kitchen item",
    "bottle, wine glass, cup": "can you drink from it, can you drink out of it",
    "food": "edible, eatable, food item, can you eat it, can i eat it, can we eat it, do you eat it, can it be eaten, "
    "something to eat, something you eat, something you can eat",
    "banana, apple, orange": "fruit",
    "broccoli, carrot": "vegetable, veggie",
    "donut, cake": "dessert, pastry",
    "donut": "doughnut",
    "hot dog": "hotdog",
    "broccoli": "brocolli, brocoli",
    "couch": "sofa",
    "chair, couch, bench": "seat, can you sit on it, can you sit in it, do you sit on it, can i sit on it, "
    "something you sit on, something to sit on, something you can sit on",
    "potted plant": "plant, houseplant, flower pot",
    "dining table": "table",
    "toilet": "commode, toilet bowl",
    "tv": "television, monitor, computer monitor, tv screen",
    "laptop": "lap top",
    "keyboard": "key board",
    "remote": "remote control, controller, wii remote, game controller",
    "cell phone": "phone, cellphone, mobile, mobile phone, smartphone, telephone",
    "electronic": "electronic device, electronic item, device, gadget",
    "electronic, microwave, oven, toaster, refrigerator": "electric, electrical, does it use electricity",
    "microwave": "microwave oven",
    "oven": "stove",
    "sink": "basin, wash basin, washbasin",
    "refrigerator": "fridge",
    "teddy bear": "teddy, stuffed animal, stuffed toy, doll, stuffed bear",
    "hair drier": "hair dryer, hairdryer",
    "toothbrush": "tooth brush, brush",
    "scissors": "scissor",
}

# Phrases that are true of some members only, and boxes can't tell which.
_KINDS = {
    "person": "man, men, guy, woman, women, lady, ladies, girl, boy, kid, child, children, baby, male, female, adult, "
    "dude, gentleman, player, batter, catcher, umpire, driver, rider, skier, skater, skateboarder, surfer, spectator",
    "car": "suv, jeep, taxi",
    "car, truck": "van",
    "bird": "duck",
    "cow": "calf",
    "dog, cat": "pet",
    "stop sign": "sign, sign board, street sign, road sign",
    "traffic light": "light",
    "cup": "mug, coffee",
    "cup, wine glass": "glass, drinking glass",
    "bottle, cup, wine glass": "drink, beverage",
    "bottle": "jar",
    "bottle, cup, bowl, vase": "container",
    "bowl, cup": "dish, vessel",
    "sandwich, hot dog": "bread, bun",
    "sandwich": "burger, hamburger",
    "cake": "cupcake, muffin",
    "orange": "lemon",
    "chair": "stool",
    "potted plant, vase": "flower, pot",
    "laptop, tv": "computer, screen",
    "teddy bear, kite, frisbee": "toy",
    "book": "magazine",
    "toilet": "urinal",
}


class Noun(NamedTuple):
    """The labels that a phrase covers. Unless it is `exact`, it is true of only some objects with those labels."""

    labels: frozenset[str]
    exact: bool = True


def words_of(text: str) -> tuple[str, ...]:
    """The lower-case words of a question or name, without punctuation."""
    return tuple(re.findall(r"[^\W_]+", text.lower()))


def noun_table(categories: Mapping[str, str]) -> dict[tuple[str, ...], Noun]:
    """Every phrase for COCO's categories and for `categories` (name to supercategory), whose own names come first."""
    known = COCO_CATEGORIES | dict(categories)
    members: dict[tuple[str, ...], set[str]] = defaultdict(set)
    for name, group in known.items():
        members[words_of(name)].add(name)
        members[words_of(group)].add(name)
        if group not in _COCO:  # A dog filed under "pets" is still an animal.
            members[words_of(COCO_CATEGORIES.get(name, ""))].add(name)
    members.pop((), None)

    def labels(names: str) -> frozenset[str]:
        return frozenset(label for name in names.split(", ") for label in members.get(words_of(name), ()))

    table = {
        words_of(phrase): Noun(labels(names), exact)
        for exact, entries in ((False, _KINDS), (True, _SYNONYMS))
        for names, phrases in entries.items()
        for phrase in phrases.split(", ")
    }
    things = Noun(frozenset(known) - labels("person, animal"))
    table |= {("an", "object"): things, ("inanimate",): things, ("non", "living"): things}
    table |= {words: Noun(frozenset(names)) for words, names in members.items()}
    plurals = {(*words[:-1], _plural(words[-1])): noun for words, noun in table.items()}
    plurals.pop(("glasses",), None)
    return plurals | table


def _plural(word: str) -> str:
    return word + ("es" if word.endswith(("s", "ch", "sh", "x")) else "s")
