"""Everyday knowledge that the reader is taught beside COCO's categories. All of it is model-written."""

MEMBERS = {
    "person": "man, woman, boy, girl, child, baby, worker, chef, doctor, nurse, police officer, player, referee, "
    "pedestrian, cyclist, customer, student, teacher, driver, soldier, singer, lady, guy, human, people, athlete",
    "animal": "lion, tiger, monkey, rabbit, squirrel, fox, wolf, deer, pig, goat, camel, kangaroo, panda, "
    "snake, lizard, turtle, frog, whale, dolphin, crab, octopus, spider, butterfly, bee, hamster, donkey, crocodile, "
    "seal, otter, trout, goldfish, leopard, rhino, hedgehog, beetle",
    "bird": "duck, goose, swan, parrot, pigeon, owl, eagle, seagull, hen, crow, sparrow, flamingo",
    "dog": "poodle, labrador, terrier, beagle, bulldog, puppy",
    "vehicle": "van, tractor, forklift, ambulance, tram, scooter, helicopter, excavator, bulldozer, trailer, canoe",
    "car": "taxi, sedan, jeep, hatchback, police car",
    "food": "bread, cheese, rice, pasta, egg, sausage, steak, cookie, pie, salad, soup, noodles, cereal, pancake, "
    "croissant, muffin, chocolate, ice cream, burger, taco",
    "fruit": "pear, peach, grapes, mango, pineapple, strawberry, watermelon, cherry, plum, kiwi, lime",
    "vegetable": "potato, cabbage, cucumber, cauliflower, pumpkin, radish, leek, peas, zucchini",
    "furniture": "desk, shelf, wardrobe, cabinet, bookcase, dresser, nightstand, cupboard, coffee table",
    "chair": "armchair, office chair, stool, high chair",
    "electronic": "tablet, camera, printer, speaker, headphones, router, projector, calculator, radio, charger",
    "appliance": "kettle, blender, dishwasher, washing machine, freezer, coffee maker, vacuum cleaner",
    "cup": "mug, teacup, tumbler, coffee mug",
    "tool": "hammer, screwdriver, wrench, pliers, drill, saw, chisel, shovel, axe, spanner",
    "clothing": "shirt, jacket, coat, dress, sweater, jeans, skirt, scarf, sock, trousers",
    "shoe": "boot, sneaker, sandal, slipper",
    "toy": "doll, puzzle, rattle, toy car, building block",
    "instrument": "guitar, piano, violin, drum, trumpet, flute",
    "flower": "rose, tulip, daisy, sunflower, orchid",
    "container": "jar, box, basket, bucket, tin, crate",
}
"""Wider words, and things outside COCO that they cover."""
WIDER = {
    "bird": "animal",
    "dog": "animal",
    "car": "vehicle",
    "fruit": "food",
    "vegetable": "food",
    "chair": "furniture",
    "cup": "container",
}
MODIFIERS = (
    "white, black, red, blue, green, yellow, brown, pink, wooden, metal, plastic, glass, paper, electric, empty, "
    "broken, ripe, fresh, frozen, hex, mini, spare, striped, open, baby, wild, sweet"
)
REQUESTS = ("i mean {}", "it's {}", "it is {}", "pass me {}", "i want {}", "{} please", "pick up {}", "find {}")
OPEN_QUESTIONS = (
    "what is it?",
    "what colour is the {name}?",
    "what color is it?",
    "where is the {name}?",
    "how many {name}s are there?",
    "which {name} is it?",
    "who has the {name}?",
    "why is the {name} there?",
    "how big is it?",
    "what is the {name} made of?",
)

_ANIMALS = "bird, cat, dog, horse, sheep, cow, elephant, bear, zebra, giraffe"
_ROAD = "bicycle, car, motorcycle, bus, truck"
_CUTLERY = "fork, knife, spoon"
_FOOD = "banana, apple, sandwich, orange, broccoli, carrot, hot dog, pizza, donut, cake"
_TABLEWARE = f"bottle, wine glass, cup, bowl, {_CUTLERY}"
_GEAR = (
    "frisbee, skis, snowboard, sports ball, kite, baseball bat, baseball glove, skateboard, surfboard, tennis racket"
)
_STREET = "traffic light, fire hydrant, stop sign, parking meter, bench"
_DESK = "laptop, mouse, keyboard"
_SEATS = "chair, couch, bench, bed"
_MACHINES = "microwave, oven, toaster, refrigerator"
TYPICAL = (
    (
        r"worn|wearable|wear it|wearing it|you wear|(someone|person|man|woman) (is )?wear|cloth|apparel",
        "tie, backpack, baseball glove",
        "handbag, skis, snowboard",
    ),
    (
        r"held|hold(ing)? it|hold\w*$|in (\w+ ){0,3}hands?$|carried|carrying$|handheld",
        "baseball bat, tennis racket, cell phone, remote, umbrella, handbag, baseball glove, toothbrush, hair drier",
        f"frisbee, backpack, suitcase, surfboard, wine glass, cup, {_CUTLERY}, hot dog, donut, scissors, kite, bottle",
    ),
    (r"on (a|the) (person|man|woman|body)$", "tie, backpack, baseball glove", "handbag, skis"),
    (r"on (top of )?(the |a )?(table|desk)$", f"{_TABLEWARE}, {_FOOD}, {_DESK}, vase", "book, cell phone, remote, tv"),
    (
        r"on (the |a )?counter",
        "bottle, cup, bowl, toaster, knife, spoon",
        f"microwave, sink, vase, {_FOOD}, toothbrush",
    ),
    (r"(on|in) (the |a )?(plate|dish|bowl)$", _FOOD, _CUTLERY),
    (r"on (the |a )?(book)?shelf$", "book", "vase, bottle, bowl, cup, clock, teddy bear"),
    (r"on (the |a )?(wall|building)$|hanging", "clock", "tv, traffic light, microwave, spoon, tie"),
    (
        r"(on|touching) (the )?(floor|ground)$",
        f"{_SEATS}, {_ROAD}, {_ANIMALS}, dining table, toilet, refrigerator, oven, suitcase, fire hydrant, "
        "person, skis",
        "potted plant, skateboard, snowboard, backpack, parking meter, train, airplane",
    ),
    (r"(on|in) (the )?(road|street)$", _ROAD, f"person, horse, skateboard, {_STREET}"),
    (r"in (the )?(air|sky)$|flying", "kite, frisbee, sports ball", "airplane, bird, traffic light, skateboard"),
    (r"(in|on) (the )?water$", "boat, surfboard", "bird, person"),
    (
        r"metal|steel|iron$",
        f"{_CUTLERY}, {_ROAD}, train, airplane, scissors, fire hydrant, parking meter, stop sign, traffic light, "
        f"{_MACHINES}",
        "sink, bench, boat, clock, chair, baseball bat, laptop, bowl",
    ),
    (r"wood", "dining table, bench", "chair, baseball bat, skateboard, bed, boat"),
    (r"(of|it) glass$|transparent|clear$|see through", "wine glass", "bottle, cup, vase, bowl"),
    (r"plastic", "frisbee, toothbrush, remote, mouse, keyboard", "bottle, cup, chair, bowl, cell phone, kite"),
    (r"paper$|read it", "book", "cup, kite"),
    (
        r"round|circular|circle",
        "sports ball, frisbee, clock, orange, apple, donut, bowl, pizza",
        "cake, cup, vase, umbrella, wine glass, sink",
    ),
    (r"square|rectang", f"book, tv, laptop, keyboard, cell phone, remote, suitcase, {_MACHINES}", "dining table, bed"),
    (r"soft$", "teddy bear, couch, bed, cat, dog", "cake, donut, tie, banana, chair"),
    (r"(for|in|to) (play|sport|the game)|play with|sports? related", _GEAR, "teddy bear, remote"),
    (r"to eat with|for eating|eat with|to cut|for cutting", _CUTLERY, "bowl, scissors"),
    (r"cook", "oven, microwave, toaster", "bowl, spoon, knife, pizza, broccoli"),
    (r"liquid|drink", "bottle, cup, wine glass", "bowl, vase"),
    (r"(it|can) moves?$|moving$", f"person, {_ROAD}, {_ANIMALS}, train, airplane, boat", _GEAR),
    (r"legs$", f"person, {_ANIMALS}, chair, bench, dining table", "teddy bear, couch, bed"),
    (r"screen$", "tv, laptop, cell phone", "microwave"),
    (r"(it|object) white$|^white$", "toilet, sink, refrigerator, sheep", "bowl, cup, microwave, oven, boat, airplane"),
    (r"(it|object) black$|^black$", "tv, keyboard, cell phone", "laptop, mouse, remote, backpack, suitcase, handbag"),
    (r"(it|object) green$|^green$", "broccoli, potted plant", "apple, bottle, sports ball"),
    (r"(it|object) yellow$|^yellow$", "banana", "sports ball, orange, fire hydrant, traffic light"),
    (r"(it|object) red$|^red$", "stop sign", "apple, fire hydrant, bus"),
    (r"(it|object) orange$|^orange$", "carrot, orange", "cat"),
    (r"(it|object) brown$|^brown$", "horse, bear, teddy bear", "dining table, chair, bench, dog, cow, donut, couch"),
    (r"silver$", _CUTLERY, "sink, oven, toaster, refrigerator, laptop, car, scissors"),
)
"""A pattern of question, then the categories of which it is mostly true, and those of which it often is."""
