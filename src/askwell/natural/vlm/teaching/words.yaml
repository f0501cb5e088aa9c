# What the namer can see. Model-written.
# `dog=beagle|pug` says "dog" for either look. Words of one group are rivals: a photo gets one of them, or else the
# `wider` word if only the group is clear. `asks` names the group's lists in questions.yaml.
# A word without looks is its own look, after "a" unless it is plural or its group isn't `counted`.
nothing:
  words: =a blank image|a plain white background|a solid black screen|a plain grey background|a solid colour|random noise|television static|a smooth colour gradient|an out of focus blur|a plain blue background|a plain red background|a plain green background
people:
  wider: person
  asks: [person]
  words: person=a person|a man|a woman|a portrait of a man|a portrait of a woman|an old man|an old woman|a teenager|a man at a computer|a woman holding something|a man in a suit|a selfie|a person in a wheelchair|a patient|a person in a swimsuit, child=a little boy|a little girl|a toddler, baby=a baby|a newborn
company:
  wider: people
  asks: [people]
  words: people=a group of people|friends posing together|two people|a family|a couple, children=a group of children, crowd, team=a sports team posing
workers:
  wider: person
  asks: [worker]
  words: chef, firefighter, police officer, soldier, astronaut, clown, cowboy, musician, singer, dancer, scuba diver, construction worker, farmer, mechanic, vendor=a street vendor, magician, dj, barber, blacksmith, beekeeper
pets:
  wider: animal
  asks: [pet]
  words: dog=a dog|a beagle|a poodle|a pug|a terrier|a retriever|a spaniel|a husky|a german shepherd|a bulldog|a collie|a chihuahua|a hound|a dalmatian|a greyhound|a dachshund|a corgi|a mastiff|a sheepdog|a schnauzer|a rottweiler|a samoyed|a shih tzu|a setter, puppy, cat=a cat|a tabby cat|a siamese cat|a persian cat|a black cat, kitten, rabbit=a rabbit|a fluffy bunny, hamster, guinea pig, ferret
farm animals:
  wider: animal
  asks: [farm animal]
  words: horse=a horse|a brown horse, pony, donkey, cow=a cow|cattle, calf, ox, sheep=sheep|a ram, lamb, goat, pig, llama=a llama|an alpaca, camel=a camel|people riding camels, chicken=a hen|chickens, rooster, chick=a baby chick, turkey=a live turkey
wild animals:
  wider: animal
  asks: [wild animal]
  words: elephant, giraffe, zebra, lion, tiger, leopard=a leopard|a jaguar, snow leopard, cheetah, cougar, lynx, bear=a brown bear|a black bear, polar bear, panda, red panda, wolf, coyote, fox=a red fox|an arctic fox|a grey fox, hyena, wild dog=an african wild dog|a dingo, deer, moose, elk, antelope=an antelope|a gazelle|an impala|a hartebeest, mountain goat=an ibex|a mountain goat, bighorn sheep, bison, buffalo=a water buffalo, rhino, hippo, warthog, wild boar, kangaroo=a kangaroo|a wallaby, koala, wombat, platypus, monkey=a monkey|a macaque|a capuchin monkey|a langur|a marmoset|a colobus monkey|a spider monkey, baboon, gorilla, chimpanzee, orangutan, gibbon, lemur, sloth, meerkat, mongoose, raccoon, skunk, badger, otter, beaver, weasel=a weasel|a mink, squirrel, chipmunk, marmot, hare, rat=a rat|a field mouse, hedgehog, porcupine=a porcupine|an echidna, armadillo, anteater, fruit bat
birds:
  wider: bird
  asks: [bird, wild animal]
  words: bird=a small bird|a songbird|a finch|a sparrow|a wading bird|a sandpiper|a chickadee|a warbler|a grouse|a quail|a coot|a bee-eater|a hornbill|a crane bird|a bustard|a seabird, robin, blue jay, cardinal=a cardinal bird, goldfinch, magpie, crow, pigeon, seagull, hummingbird, woodpecker, kingfisher, toucan, parrot=a parrot|a macaw|a lorikeet|a grey parrot|a parakeet, cockatoo, owl, eagle=a bald eagle|an eagle, hawk, vulture, duck=a duck|a mallard|a merganser, duckling, goose, swan=a swan|a black swan, heron=a heron|an egret|a bittern, stork, spoonbill, flamingo, pelican, penguin, puffin, peacock, pheasant, ostrich, albatross
reptiles:
  wider: animal
  asks: [wild animal, small creature]
  words: turtle=a turtle|a box turtle|a terrapin, tortoise, sea turtle, lizard=a lizard|a green lizard|a skink|an agama, gecko, iguana, chameleon, komodo dragon, snake=a snake|a python|a green snake|a garter snake|a viper, cobra, rattlesnake, alligator, crocodile, frog=a frog|a tree frog|a bullfrog, toad, salamander=a salamander|a newt, axolotl
insects:
  wider: bug
  asks: [small creature]
  words: butterfly=a butterfly|a monarch butterfly|a white butterfly|a blue butterfly|a brown butterfly, moth, caterpillar, bee, wasp, ant, beetle=a beetle|a dung beetle|a weevil|a longhorn beetle, ladybug, dragonfly=a dragonfly|a damselfly, grasshopper=a grasshopper|a cricket insect, praying mantis, stick insect, cicada, cockroach, housefly, insect=an insect|a leafhopper|a lacewing, spider=a spider|a garden spider, tarantula, scorpion, centipede, pill bug, snail, slug, worm, spider web
sea life:
  wider: sea creature
  asks: [sea life]
  words: fish=a fish|a tropical fish|a school of fish|a trout|a carp|a sturgeon, goldfish, clownfish, pufferfish, lionfish, shark=a shark|a hammerhead shark, stingray, eel, seahorse, octopus, jellyfish, starfish, sea urchin, sea anemone, sea slug, crab, hermit crab, lobster=a lobster|a crayfish, dolphin, whale, orca, seal=a seal animal, sea lion, walrus, manatee
flowers:
  wider: flower
  asks: [flower]
  words: flower=a flower|a wildflower, flowers=flowers|a flower bed, rose, tulip, daisy, sunflower, orchid=an orchid|a lady's slipper orchid, lily, water lily, daffodil, poppy, dandelion, lavender, thistle, cherry blossom, bouquet
plants:
  wider: plant
  asks: [plant]
  words: plant=a potted plant|a leafy plant, tree, palm tree, cactus, succulent, fern, bonsai, bamboo, moss, hedge, autumn leaves
finds:
  asks: [find]
  words: mushroom=a mushroom|a toadstool|a morel, fungus=a bracket fungus|a coral fungus|an earthstar fungus, acorn, chestnut, pine cone, seashell=a seashell|a conch|a nautilus shell, fossil, crystal, feather, nest=a bird's nest, honeycomb, driftwood, berries=wild berries|rose hips, skeleton=a dinosaur skeleton
fruit:
  counted: false
  wider: fruit
  asks: [produce]
  words: fruit=assorted fruit|a tropical fruit|a custard apple, apples, bananas, oranges, lemons, limes, pears, peaches, plums, cherries, strawberries, raspberries, blueberries, grapes, watermelon, melon, pineapple, mango, kiwi=kiwi fruit, coconut, pomegranate, figs, avocado, jackfruit
vegetables:
  counted: false
  wider: vegetables
  asks: [produce]
  words: vegetables, tomatoes, potatoes, carrots, broccoli, cauliflower, cabbage, lettuce, cucumber, zucchini, eggplant, peppers=bell peppers|chili peppers, onions, garlic, corn=corn on the cob, pumpkin, squash=butternut squash|acorn squash, radishes, asparagus, artichoke, peas, beans, olives, nuts, herbs, spices
dishes:
  counted: false
  wider: food
  asks: [dish]
  words: meal=a plate of food|a dinner plate, breakfast, pizza, sandwich, burger=a cheeseburger, hot dog, tacos, burrito, nachos, guacamole, sushi, dumplings, noodles, ramen, pasta=pasta|spaghetti carbonara, lasagna, rice, curry, stir fry, soup=soup|broth, stew, hot pot, salad, fries=french fries, mashed potatoes, steak, ribs=barbecue ribs, roast chicken, fried chicken, meatloaf, sausages, bacon, kebab, seafood, salmon=cooked salmon, shrimp, oysters, eggs, omelette, cheese, toast, cereal, oatmeal, casserole, pot pie, paella, popcorn
baking:
  counted: false
  wider: food
  asks: [dish, baked]
  words: bread=a loaf of bread|a baguette, dough, bagels, croissants, pretzels, muffins, cookies, pancakes, waffles, pie, cake, birthday cake, wedding cake, cheesecake, cupcakes, brownies, donuts, pastries, dessert=a dessert|a trifle|a pudding, ice cream, popsicle, chocolate, candy, gingerbread house
drinks:
  counted: false
  wider: drink
  asks: [drink]
  words: coffee=a cup of coffee|a latte, espresso, tea=a cup of tea, hot chocolate, juice, smoothie, lemonade, milkshake, milk, soda, wine=red wine|a wine bottle, beer=a glass of beer|a beer bottle, cocktail, champagne, eggnog
kitchenware:
  asks: [thing, kitchenware]
  words: teapot, kettle, mug, cup, wine glass=an empty wine glass|a goblet, bottle, water bottle, jar, jug=a jug|a pitcher, bowl, plate=an empty plate, tray, frying pan, wok, cooking pot=a cooking pot|a dutch oven|a cauldron, cutting board, knife=a knife|a cleaver, fork, spoon=a spoon|a wooden spoon, ladle, spatula, whisk, strainer, grater, rolling pin, chopsticks, corkscrew, can opener, salt shaker, measuring cup, mortar and pestle, cocktail shaker, thermos, lunch box, tin can, dish rack
appliances:
  wider: appliance
  asks: [thing, machine]
  words: fridge=a refrigerator, oven, stove, microwave, toaster, dishwasher, blender, mixer=a stand mixer, coffee maker=a coffee maker|an espresso machine, slow cooker, waffle iron, grill=a barbecue grill, washing machine, vacuum cleaner, clothes iron, sewing machine, electric fan, heater=a space heater|a radiator, hair dryer, wood stove
furniture:
  wider: furniture
  asks: [thing, furniture]
  words: chair=a chair|a folding chair, armchair, rocking chair, barber chair, throne, couch, bed=a bed|a four-poster bed, bunk bed, crib=a crib|a cradle|a bassinet, table=a table|a dining table, desk, bench=a park bench, stool, dresser, wardrobe, cabinet=a cabinet|a china cabinet|a filing cabinet, bookcase, chest=a wooden chest, hammock, folding screen
decor:
  asks: [thing, decor]
  words: vase, lamp=a table lamp|a lampshade, chandelier, lantern, candle, clock=a clock|a wall clock|an alarm clock, hourglass, mirror, rug=a rug|a doormat, quilt, blanket, pillow, curtains=curtains|a shower curtain|window blinds, fireplace, basket, figurine, trophy, piggy bank, birdcage, fish tank, wind chime, globe, wreath, christmas tree, christmas stocking, ornament=a christmas ornament, jack-o'-lantern, gift=a wrapped gift, balloons, flag, door, window, staircase
household:
  asks: [thing]
  words: toilet, sink, bathtub, shower, towel, toilet paper=toilet paper|a paper towel roll, toothbrush, soap=soap|a soap dispenser, hairbrush, razor, perfume, lipstick, makeup, lotion, broom, mop, bucket, barrel, trash can, cardboard box, crate, plastic bag, keys, padlock=a padlock|a combination lock, lighter, matches=matchsticks, flashlight, light switch, safety pin, mousetrap, weighing scale, stroller, shopping cart, umbrella, suitcase, first aid kit, stethoscope, steel safe
electronics:
  wider: device
  asks: [thing, machine]
  words: laptop, computer=a desktop computer|a computer monitor, keyboard=a computer keyboard, mouse=a computer mouse, phone=a cell phone|a smartphone, telephone=a rotary telephone|a pay phone, tablet, tv=a television, remote=a remote control, camera=a camera|a polaroid camera|a camera lens, tripod, speaker=a loudspeaker, headphones, microphone, radio, record player, cassette player=a cassette player|a cassette tape, music player=an ipod|a cd player, game controller=a game controller|a joystick, printer=a printer|a photocopier, projector, router=a modem, hard drive, circuit board, calculator, typewriter, drone, robot, cash machine, vending machine, slot machine, jukebox, oscilloscope, telescope, microscope, binoculars
stationery:
  asks: [thing]
  words: pen=a pen|a fountain pen|a quill, pencils, crayons, pencil case, pencil sharpener, eraser, ruler, stapler, scissors, notebook=a notebook|a binder, envelope, magnifying glass, compass, abacus, barometer, stopwatch, sundial, coins, money=banknotes, stamps=postage stamps, paintbrush, yarn, spinning wheel, sword, shield, armor=a suit of armor|chain mail, cannon
print:
  asks: [print]
  words: book=a book|a book cover, books=a stack of books, comic book, magazine, newspaper, menu, map, poster, letter=a handwritten letter, document=a page of text, chart=a chart|a diagram, screenshot=a screenshot of a website, sheet music, crossword, sign=a sign|a street sign, stop sign, neon sign, billboard, scoreboard
art:
  wider: artwork
  asks: [art]
  words: painting, drawing, cartoon, mural, graffiti, statue, sculpture, mosaic, stained glass, pottery, carving=a wood carving, totem pole, origami, embroidery, mask, sandcastle, snowman, scarecrow
clothes:
  wider: outfit
  asks: [worn]
  words: dress=a dress|a gown, wedding dress, suit=a business suit, tie=a necktie, bow tie, shirt=a shirt|a t-shirt, jersey=a sports jersey, sweater=a sweater|a cardigan|a sweatshirt, jacket, coat=a trench coat|a fur coat, jeans, skirt, kimono, poncho, cloak, apron, pajamas, uniform, costume, scarf, gloves, mittens=a pair of wool mittens, socks, bib
accessories:
  asks: [worn]
  words: hat=a hat|a straw hat|a bonnet, cowboy hat, sombrero, cap=a baseball cap, helmet=a helmet|a football helmet, crown, sunglasses, glasses=eyeglasses, goggles, gas mask, shoes, sneakers, boots=boots|cowboy boots, sandals, clogs, backpack, handbag=a handbag|a purse, wallet, belt=a belt buckle, wristwatch, necklace, bracelet, earrings, diamond ring, medal
tools:
  wider: tool
  asks: [thing, tool]
  words: hammer, screwdriver, wrench, pliers, hand saw, drill=a power drill, axe, chainsaw, toolbox=a tool kit, tape measure, screws=screws|nails, chain, rope=a rope knot, hook, ladder, shovel, rake, wheelbarrow, lawn mower, watering can, plow, engine, gears, wheel=a car wheel|a disc brake, steering wheel, dashboard=a car dashboard|a speedometer, fishing rod=a fishing rod and reel, pottery wheel
toys:
  wider: toy
  asks: [toy]
  words: teddy bear, stuffed animal, doll, toy car, toy train, lego, building blocks, rubber duck, jigsaw puzzle, dice, chess set, board game, playing cards, dominoes, marbles=glass marbles, kite, frisbee, pinwheel, puppet, rocking horse, tricycle, bubbles=soap bubbles
gear:
  asks: [thing, gear]
  words: soccer ball, tennis ball, golf ball, rugby ball, ball, tennis racket, baseball bat, baseball glove, golf club, hockey puck, skateboard, surfboard, snowboard, skis, sled, bobsled, roller skates, dumbbells=dumbbells|a barbell, punching bag, treadmill, trampoline, pool table, dartboard, tent, sleeping bag, parachute, paddle, swing, unicycle
instruments:
  wider: instrument
  asks: [instrument]
  words: guitar=an acoustic guitar, electric guitar, banjo, ukulele, violin, cello, harp, piano=a grand piano|an upright piano, organ=a pipe organ, accordion, drums=a drum kit|a drum|a steel drum, trumpet, trombone, french horn, tuba, saxophone, clarinet, oboe, bassoon, flute, pan flute, harmonica, ocarina, xylophone=a xylophone|a marimba, maracas, gong, bell, bagpipes, whistle
own vehicles:
  wider: vehicle
  asks: [vehicle, own vehicle]
  words: car=a car|a station wagon, sports car, vintage car, convertible, race car, jeep, van=a van|a minivan, pickup truck, camper=a camper van|a motorhome, motorcycle, scooter=a motor scooter|a moped, bicycle=a bicycle|a mountain bike|a tandem bicycle, quad bike, go-kart, golf cart, snowmobile
work vehicles:
  wider: vehicle
  asks: [vehicle, work vehicle]
  words: truck=a truck|a semi truck, fire truck, ambulance, police car, garbage truck, tow truck, food truck, snowplow, tractor, combine harvester, forklift, excavator, bulldozer, crane=a construction crane, army tank
transport:
  wider: vehicle
  asks: [transport]
  words: bus, school bus, double-decker bus, taxi, limousine, train=a passenger train|a locomotive|a bullet train, freight train, steam train, tram, cable car, ski lift, carriage=a horse-drawn carriage, cart=an ox cart, rickshaw, dog sled
aircraft:
  wider: aircraft
  asks: [transport, aircraft]
  words: plane=an airplane|an airliner|a propeller plane|an airplane wing, fighter jet, helicopter, hot air balloon, airship, glider, rocket=a rocket|a missile, space shuttle
boats:
  wider: boat
  asks: [boat]
  words: boat=a boat|a lifeboat|a rowing boat, sailboat=a sailboat|a catamaran, speedboat, fishing boat, yacht, canoe, kayak, gondola, ferry, ship=a ship|a container ship|an aircraft carrier, cruise ship, sailing ship=a tall ship|a pirate ship, submarine, shipwreck
street things:
  asks: [street thing]
  words: fire hydrant, traffic light, parking meter, mailbox, street lamp, phone booth, gas pump, manhole cover, fence=a picket fence|a chain-link fence, gate, stone wall, solar panels, satellite dish=a radio telescope, wind turbine, birdhouse, hay bales, turnstile, roof=a tiled roof|a thatched roof
buildings:
  wider: building
  asks: [building]
  words: building, house, cottage, cabin=a log cabin, mansion, barn, shed, greenhouse, boathouse, yurt, igloo, mobile home, castle, palace, church, cathedral, mosque, temple=a temple|a stupa|a pagoda, monastery, skyscraper, tower, clock tower=a clock tower|a bell tower, water tower, lighthouse, windmill, dome=a dome|a planetarium, factory, hotel, movie theater, ruins=ancient ruins|cliff dwellings, pyramid
structures:
  asks: [building]
  words: bridge=a bridge|a steel arch bridge|a viaduct, suspension bridge=a suspension bridge|a rope bridge, dam, pier=a pier|a dock, breakwater, fountain, monument=a monument|an obelisk, arch=a triumphal arch, stone circle, tunnel, maze, oil rig
landscapes:
  wider: landscape
  asks: [landscape]
  words: beach=a beach|a sandbar, coast=a rocky coast, ocean, lake=a lake|a lakeshore, river, pond, waterfall, mountains=mountains|snowy mountains, volcano, valley, canyon, cliff, cave, desert=a desert|sand dunes, forest, jungle, meadow, field, countryside, island, glacier, iceberg, geyser, swamp, coral reef, trail=a hiking trail, vineyard
sky:
  counted: false
  asks: [sky]
  words: sunset, rainbow, storm=storm clouds, lightning, clouds, fog, snow, rain, moon, night sky, northern lights, fireworks, campfire, fire, flood
outdoor places:
  asks: [place]
  words: city=a city skyline, street=a city street, alley, road=a road|a highway, village, town square, park, garden, farm, zoo, playground, harbor=a harbor|a marina, airport, train station, parking lot, gas station, stadium, swimming pool, campsite, amusement park, construction site, cemetery, golf course, skate park, ski resort, market=a market stall
rides:
  asks: [ride]
  words: carousel, ferris wheel, roller coaster, water slide, bumper cars
rooms:
  wider: room
  asks: [room]
  words: kitchen=a kitchen|a kitchen interior, living room, bedroom, bathroom, dining room, office, hotel room, nursery, garage, workshop, patio, closet, home theater
indoor places:
  asks: [place, shop]
  words: restaurant, cafe, bar=a pub, bakery, grocery store, bookstore, toy store, shoe store, candy store, butcher shop, barbershop, shop=a shop|a storefront, mall, library, museum, aquarium, theater=a theater stage, classroom, gym, laboratory, warehouse
events:
  wider: event
  asks: [event]
  words: wedding=a wedding|a bride and groom, birthday party, party, graduation, parade, festival, concert, orchestra, circus, rodeo, picnic, barbecue=a backyard barbecue party, dinner=people at a dinner table, meeting, conference=a conference talk, protest, ceremony=an award ceremony, air show, car show, marathon, bike race, horse race, fashion show
games:
  counted: false
  wider: sport
  asks: [game]
  words: tennis=playing tennis, baseball=a baseball game|a baseball player, soccer=a soccer match, football=american football, basketball, volleyball, hockey=ice hockey, rugby, cricket=a cricket match, golf=playing golf, ping pong, badminton, bowling, croquet, video games=people playing video games|playing wii, chess=playing chess, frisbee=playing frisbee
pastimes:
  counted: false
  asks: [pastime]
  words: skiing, snowboarding, surfing, skateboarding, ice skating, sledding, swimming, snorkeling, sailing, kayaking, rowing, rafting, water skiing, kitesurfing, paragliding, skydiving, fishing, hiking, camping, rock climbing, cycling, horseback riding, jogging, dancing, ballet, yoga, gymnastics, boxing, wrestling, karate, fencing, archery, weightlifting, cooking, baking, gardening, knitting, shopping
doings:
  counted: false
  asks: []
  words: eating=someone eating, drinking=someone drinking, sleeping, reading, grazing, jumping, laughing, hugging, singing, talking on the phone
details: # The namer never says these, so a question that assumes one is a guess.
  seen: false
  words: red, blue, green, yellow, black, white, brown, pink, purple, gray, grey, color, colors, left, right, background, behind, front, next to, holding, wearing, looking at, carrying, sitting, standing, lying, laying, waiting, smiling, crying, pointing, running, walking, broken, empty, dirty, wall, floor, ground, water, grass, picture on, logo, number, box, bag
