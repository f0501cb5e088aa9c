# Model-written opening questions, by the situation that they suit. A question must hold for any photo of its situation.
# `looks` are ways in which the situation appears; they are matched with the photo, and with its description.

# People together
group-pose:
  looks: [a group of people posing for a photo, friends standing side by side and smiling at the camera]
  questions:
    - What brought everyone together for this picture?
    - How do they all know each other?
    - Who had the job of getting everyone to look at the camera?
pair-pose:
  looks: [two people posing together for a photo, two friends smiling cheek to cheek]
  questions:
    - How do these two know each other?
    - What were the two of them up to that day?
    - What was making them smile?
portrait:
  looks: [a portrait of one person looking at the camera, a selfie]
  questions:
    - Who is this in the picture?
    - What was going on when this portrait was taken?
hug:
  looks: [two people hugging, a couple kissing]
  questions:
    - What was the story behind that hug?
    - Who are the two holding each other so close?
    - Who managed to catch this moment?
hand-in-hand:
  looks: ["two people walking together, seen from behind", a couple walking hand in hand]
  questions:
    - Where were the two of them walking to?
    - What do you suppose they were talking about as they walked?
chatting:
  looks: [a few people standing and talking, two people deep in conversation]
  questions:
    - What were they so busy talking about?
    - How did they come to be there together?
crowd:
  looks: [a big crowd of people outdoors, a crowd at a festival]
  questions:
    - What had drawn such a crowd?
    - What was it like to be among all those people?
    - How did you find a spot with so many people there?
audience:
  looks: [an audience sitting in rows in a hall, spectators watching from the stands]
  questions:
    - What had everyone come to watch?
    - What was the mood like in the audience?
    - How good was the view from where you sat?
speech:
  looks: [a person giving a speech at a lectern, a presentation in a meeting room]
  questions:
    - What was the talk about?
    - How did the listeners take it?
    - What brought you there to listen?
party:
  looks: [people at a party with drinks, friends raising their glasses in a toast]
  questions:
    - What was everyone drinking to?
    - Who threw the party?
    - How late did the party go on?
bar:
  looks: [people having drinks in a bar or pub]
  questions:
    - What were you all drinking that night?
    - Is that bar a regular haunt of yours?
    - Who had come out for drinks?
restaurant:
  looks: [people sitting round a restaurant table, people eating at an outdoor cafe]
  questions:
    - What did everyone order?
    - What brought you all out for a meal?
    - What was the talk round the table?
family-meal:
  looks: [a family sitting round the dinner table at home, a holiday dinner with a full table]
  questions:
    - Who did the cooking for everyone?
    - What brought everyone to the table that day?
    - Which dish went first?
picnic:
  looks: [people having a picnic on the grass, people relaxing on blankets in a park]
  questions:
    - What did you bring to eat out on the grass?
    - Who picked that spot to sit?
    - How long did you all laze there?
living-room:
  looks: [people sitting on a sofa in a living room]
  questions:
    - Whose living room is this?
    - What do you usually do when you all sit together like this?
dancing:
  looks: [people dancing at a party, a couple dancing together]
  questions:
    - What music were they dancing to?
    - Who was first on their feet to dance?
    - How long did the dancing go on?
dance-show:
  looks: [dancers in costume performing, a ballet dancer on stage]
  questions:
    - What kind of dance were they performing?
    - How long had they rehearsed for it?
    - What was the music for that dance?
wedding:
  looks: [a bride and groom at their wedding, a bride in a wedding dress]
  questions:
    - Whose wedding was it?
    - What do you remember best from the wedding day?
    - How did the couple meet?
graduation:
  looks: [graduates in caps and gowns, a graduation ceremony]
  questions:
    - Who was graduating that day?
    - How did you celebrate after the graduation?
    - What came next, once the caps and gowns were off?
birthday:
  looks: [a person blowing out candles on a birthday cake, a birthday party with a cake]
  questions:
    - Whose birthday was it?
    - Who made the birthday cake?
    - Did the candles go out in one breath?
cake-cutting:
  looks: [people cutting a cake]
  questions:
    - What was the cake in honour of?
    - Who got the first slice?
    - What kind of cake was it inside?
presents:
  looks: [a person opening presents, a pile of wrapped gifts]
  questions:
    - What was inside the wrapping?
    - Which present went down best?
    - Who were the presents from?
christmas:
  looks: [a decorated Christmas tree, Christmas decorations and stockings, a family at Christmas]
  questions:
    - Who puts up the Christmas decorations?
    - What do you remember about that Christmas?
    - Do any of the decorations have a story?
costumes:
  looks: [people dressed up in fancy dress costumes, a person in a Halloween costume]
  questions:
    - What was all the dressing up for?
    - Where did the costume come from?
    - What did people say when they saw the costume?
folk-dress:
  looks: [people in traditional folk costume, a traditional ceremony in colourful dress]
  questions:
    - What were the traditional clothes being worn for?
    - What is the story behind the tradition?
    - How did you come to be there to see it?
parade:
  looks: [a parade going down a street, a carnival float]
  questions:
    - What was the parade for?
    - What was the best thing that went past?
    - Where did you stand to watch the parade?
protest:
  looks: [people holding signs at a demonstration]
  questions:
    - What were the signs about?
    - What was the mood like among the people there?
    - How did you come to be there?
uniforms:
  looks: [soldiers in uniform, a military ceremony, police officers in uniform]
  questions:
    - What brought them out in uniform that day?
    - Do you know anyone there in uniform?
firefighters:
  looks: [firefighters in their gear, a fire engine]
  questions:
    - What had brought the fire service out?
    - Did you get to talk to the crew?
campfire:
  looks: [people sitting round a campfire at night, a bonfire]
  questions:
    - What did you talk about round the fire?
    - Who got the fire going?
    - Did you cook anything over the flames?
fireworks:
  looks: [fireworks in the night sky, people holding sparklers]
  questions:
    - What were the fireworks for?
    - Who did you watch them with?
street-walk:
  looks: [people walking along a city street, shoppers on a busy pavement]
  questions:
    - What took you along this street that day?
    - Is the street usually like this?
    - What made you stop and take a picture there?
waiting:
  looks: [people waiting in a queue, people waiting on a station platform, people waiting at a bus stop]
  questions:
    - What was everyone waiting for?
    - How long was the wait in the end?
bench:
  looks: [a person sitting on a bench, people sitting on steps or a low wall]
  questions:
    - What made that a good place to sit for a while?
    - What was there to watch from that seat?
market:
  looks: [people shopping at market stalls, a street vendor with a stall]
  questions:
    - What did you buy at the market?
    - What were the stalls selling that tempted you most?
    - Where is this market?
shop:
  looks: [the inside of a shop with full shelves, a person shopping in a supermarket, a shop window display]
  questions:
    - What had you gone into the shop for?
    - What on display caught your eye?
    - Did you come away with anything?
old-photo:
  looks: [an old black and white family photograph, a faded vintage snapshot of people]
  questions:
    - About when was this old picture taken?
    - Who can you name in it?
    - How did the picture come down to you?

# Children
baby:
  looks: [a baby, a newborn baby lying on a blanket]
  questions:
    - How old was the baby here?
    - What made the baby happiest in those days?
    - Who does the baby take after?
baby-held:
  looks: [an adult holding a baby, a parent carrying a toddler]
  questions:
    - Who is holding the little one?
    - How old was the little one here?
    - Does the little one like being carried about?
baby-food:
  looks: [a toddler eating with a messy face, a baby in a high chair]
  questions:
    - What was on the menu for the little one?
    - How much of the food was actually eaten?
    - Who cleaned up afterwards?
child-portrait:
  looks: [a young child smiling at the camera, a close-up of a child's face]
  questions:
    - What was behind that expression?
    - How old was the child here?
    - Who is this little one?
children-group:
  looks: [a group of children together, children posing and making faces]
  questions:
    - How do the children know each other?
    - What were the children up to that day?
    - Which of them is the ringleader?
child-running:
  looks: [a child running outdoors, children running across the grass]
  questions:
    - Where was all that running headed?
    - Was there a game going on?
    - How long did all that energy last?
child-jumping:
  looks: [a child jumping in the air, a person leaping with arms spread]
  questions:
    - How many tries did it take to catch that jump?
    - How was the landing?
    - What set off all the jumping?
child-toys:
  looks: [a child playing with toys indoors, a child building with blocks]
  questions:
    - What game was going on with the toys?
    - Which toy was the favourite back then?
    - How long did that keep the little one busy?
child-dress-up:
  looks: [a child dressed up in a costume, a child in a tutu or a superhero cape]
  questions:
    - Who chose the little one's costume?
    - What was the dressing up for?
    - How long did the costume stay on?
child-drawing:
  looks: [a child drawing or painting at a table, children doing crafts]
  questions:
    - What was the little artist making?
    - Did you keep what was made?
    - How much mess was there by the end?
child-eating:
  looks: [a child eating a snack, a child eating an ice cream]
  questions:
    - What was the treat that day?
    - Was any of it left to share?
adult-and-child:
  looks: [an adult and a child together outdoors, a grandparent with a grandchild]
  questions:
    - What do the grown-up and the child most like to do together?
    - How are the two of them related?
playground:
  looks: [children playing on a climbing frame in a playground, a child on a slide]
  questions:
    - What is the favourite thing to do at that playground?
    - How hard was it to leave the playground?
    - How often do you go there to play?
swing:
  looks: [a child on a swing]
  questions:
    - How high did the swing go?
    - Who usually does the pushing?
    - How long did it take to get anyone off that swing?
bubbles:
  looks: [a child blowing soap bubbles, a person making big soap bubbles]
  questions:
    - Who brought out the bubbles?
    - How big did the best bubble get?
    - Did anyone chase after the bubbles?
trampoline:
  looks: [a child on a trampoline, children in a bouncy castle]
  questions:
    - How long did the bouncing go on?
    - Who could bounce the highest?
splashing:
  looks: [children playing in a fountain or sprinkler, a child splashing in a puddle]
  questions:
    - How wet did everyone get?
    - Who was first into the water?
    - Had anyone brought dry clothes?
child-sand:
  looks: [a child playing in the sand, children building a sandcastle]
  questions:
    - What was being made in the sand?
    - How much of the sand came home with you?
child-snow:
  looks: [a child in a snowsuit playing in the snow, children throwing snowballs]
  questions:
    - What did the little one make of the snow?
    - How long did the playing last before the cold won?
    - How did you warm up afterwards?
child-bike:
  looks: [a child riding a small bike, a child on a scooter or tricycle]
  questions:
    - How long did it take to learn to ride that?
    - Where was the young rider off to?
    - Who did the teaching?
child-animal:
  looks: [a child feeding or stroking a farm animal, a child with a pony at a petting zoo]
  questions:
    - What did the child make of the animal?
    - Who was braver, the child or the animal?
    - Where did the two of them meet?
child-nature:
  looks: [a child in a field of flowers or long grass, a child playing in autumn leaves, a child exploring in the woods]
  questions:
    - What did the little explorer find out there?
    - Did anything get picked up and carried home?
    - Where do you go to play outdoors like this?
child-bath:
  looks: [a child in the bath]
  questions:
    - Is bath time a treat or a struggle?
    - How much of the water stayed in the bath?
classroom:
  looks: [children in a classroom, students at their desks]
  questions:
    - What was the lesson that day?
    - What do you remember about that classroom?
sleeping:
  looks: [a person asleep, a child sleeping in bed]
  questions:
    - What had worn the sleeper out?
    - How long did that nap last?

# Music
guitar-stage:
  looks: [a guitarist playing on a stage, a rock band performing on stage]
  questions:
    - Who was playing on stage that night?
    - Which song went down best?
    - How close to the stage did you get?
guitar:
  looks: [a person playing an acoustic guitar, hands playing a guitar]
  questions:
    - What song was being played on the guitar?
    - How did the guitar playing begin?
    - Who was there to listen?
singer:
  looks: [a singer holding a microphone, a person singing karaoke]
  questions:
    - Which song was being sung here?
    - How did the voice sound in person?
    - Did anyone sing along?
busker:
  looks: [a street musician playing on a pavement, buskers performing outdoors]
  questions:
    - What were they playing out there?
    - Did many people stop to listen?
    - How did you come across the music?
violin:
  looks: [a person playing the violin, a person playing the cello]
  questions:
    - Which piece of music was being played?
    - How many years of practice went into that?
    - Who was there to listen?
piano-player:
  looks: [a person playing the piano, a person playing a keyboard]
  questions:
    - What was being played on the keys?
    - How did the playing begin?
    - Is there a piece that always gets asked for?
drummer:
  looks: [a person playing the drums, a group of drummers]
  questions:
    - How loud was the drumming up close?
    - What kind of rhythm were they playing?
brass:
  looks: [people playing trumpets and trombones, a marching band, a person playing the saxophone or flute]
  questions:
    - What tune were they playing?
    - How did it sound from where you stood?
    - Do you know any of the players?
orchestra:
  looks: [an orchestra performing with a conductor, a school band concert]
  questions:
    - What was on the programme at the concert?
    - Do you know someone in the orchestra?
choir:
  looks: [a choir singing]
  questions:
    - What was the choir singing?
    - Do you know any of the singers?
    - How did all those voices sound together?
stage:
  looks: [a stage with curtains and lights, actors performing in a play]
  questions:
    - What was the show that you went to see?
    - What do you remember best from the performance?
street-show:
  looks: [a juggler or acrobat performing, a street performer with onlookers]
  questions:
    - What was the best part of the act?
    - How did the onlookers react?
instrument:
  looks: [a musical instrument on its own, a guitar, a piano, a violin, a trumpet or horn, an accordion, a drum, a harp, a flute or clarinet, a banjo, a church organ, a xylophone]
  questions:
    - Who plays this instrument?
    - What does it sound like when it's played?

# Pastimes and work
reading:
  looks: [a person reading a book, a person reading a newspaper]
  questions:
    - What was being read so closely?
    - Is that a favourite spot for reading?
    - Who is the reader?
child-reading:
  looks: [a child reading a book, an adult reading a picture book to a child]
  questions:
    - Which book was so absorbing?
    - Is there a story that gets read again and again?
    - Where did the love of books come from?
writing:
  looks: [a person writing in a notebook, a person studying at a desk]
  questions:
    - What was being written down?
    - Is that a good place to concentrate?
computer-user:
  looks: [a person working at a laptop, people at computers in an office]
  questions:
    - What was on the screen?
    - Was it work or play at the computer?
phone-user:
  looks: [a person talking on a mobile phone, a person looking at a phone]
  questions:
    - What was so interesting on the phone?
    - Who was at the other end?
video-game:
  looks: [people playing a video game with controllers, a person holding a Wii remote]
  questions:
    - Which video game was being played?
    - Who is best with the controller?
    - How competitive did the game get?
board-game:
  looks: [people playing cards or a board game, people playing chess]
  questions:
    - Who was winning the game?
    - How seriously is the game taken?
    - How often does that game come out?
photographer:
  looks: [a person taking a photo with a camera]
  questions:
    - What was the camera pointed at?
    - How did that other picture turn out?
    - Who is the photographer?
painter:
  looks: [an artist painting at an easel, a person painting a mural]
  questions:
    - What was the artist working on?
    - Did you get to see it finished?
craft:
  looks: [a person making something by hand at a workbench, a potter at a wheel, "a person knitting, weaving or sewing"]
  questions:
    - What was being made here?
    - How long does it take to learn a craft like that?
    - How did the finished piece turn out?
cooking:
  looks: [a person cooking at a stove in a kitchen, a person stirring a big pot]
  questions:
    - What was cooking that day?
    - Whose recipe was it?
    - Who got to eat it?
chopping:
  looks: [a person chopping vegetables on a board]
  questions:
    - What dish was all the chopping for?
    - Who usually does the cooking in that kitchen?
    - How did the meal turn out?
baking:
  looks: [a person baking and rolling dough, children helping to bake]
  questions:
    - What was being baked?
    - Whose recipe were you following?
    - Who got the first taste?
barbecue:
  looks: [a person cooking at a barbecue grill, food sizzling on an outdoor grill]
  questions:
    - Who takes charge of the grilling?
    - What tasted best off the grill?
    - How many were there to feed?
chef:
  looks: [chefs at work in a restaurant kitchen, a cook at a street food stall]
  questions:
    - What was the cook preparing?
    - Did you get to taste it?
eating:
  looks: [a person taking a bite of food, a person sitting at a table with a meal]
  questions:
    - Was the food as good as it looked?
    - Where did you stop to eat?
drinking:
  looks: [a person holding a glass of wine or beer, a person drinking from a cup]
  questions:
    - Who were you having a drink with?
    - Was the drink a good one?
gardening:
  looks: [a person gardening, people planting seedlings in the soil]
  questions:
    - What was being grown there?
    - How did the plants come on afterwards?
    - Who is the keen gardener?
farm-work:
  looks: [people working in a field at harvest, a farmer tending animals]
  questions:
    - What work was being done on the farm?
    - How long does a day of that work last?
    - What is your connection to the farm?
mechanic:
  looks: [a person repairing a car, mechanics changing a wheel]
  questions:
    - What needed fixing on the car?
    - Did they get it back on the road?
    - Who is the handy one with the tools?
bike-repair:
  looks: [a person repairing a bicycle]
  questions:
    - What had gone wrong with the bike?
    - How long did the repair take?
building-work:
  looks: [construction workers in hard hats, people doing building work on a house, a construction site with scaffolding]
  questions:
    - What was being built there?
    - How long did the work go on?
    - How does the place look now?
washing-up:
  looks: [a person washing dishes at a kitchen sink]
  questions:
    - Whose turn was it to wash up?
    - What meal had left all those dishes?
woodcutting:
  looks: [a person chopping wood or cutting a tree with a chainsaw]
  questions:
    - What was the wood being cut for?
    - How long did all that cutting take?
television:
  looks: [people watching television]
  questions:
    - What was on the television?
    - Who gets to choose what to watch?
telescope:
  looks: [a person looking through a telescope or binoculars]
  questions:
    - What was there to see through the lens?
    - Did you get a turn to look?
passengers:
  looks: ["passengers sitting inside a train, bus or plane"]
  questions:
    - Where was the journey taking you?
    - How did you pass the time on the way?
teeth:
  looks: [a person brushing their teeth]
  questions:
    - What made tooth-brushing worth a picture?
    - Was this the start of the day, or the end?
haircut:
  looks: [a person getting a haircut, a person having face paint or make-up put on]
  questions:
    - What look were they going for?
    - What did they think when they saw the mirror?
museum:
  looks: [people looking at exhibits in a museum or gallery]
  questions:
    - Which exhibit held you longest?
    - What took you to that museum?
fairground:
  looks: [a ride at a funfair, a carousel, a Ferris wheel, a roller coaster]
  questions:
    - Who was brave enough for the ride?
    - Which ride was the best of the day?
    - How long was the queue for it?
theme-park:
  looks: [people visiting a theme park, a colourful theme park attraction, a person posing with a costumed character]
  questions:
    - Which theme park was this?
    - What was the highlight of your day at the park?
    - Who came along to the park?
kite:
  looks: [a person flying a kite, colourful kites in the sky]
  questions:
    - Was there enough wind for kite flying?
    - How long did the kite stay up?
    - Who was holding the string?
umbrella:
  looks: [a person holding an umbrella, people walking in the rain]
  questions:
    - What was the weather doing to call for an umbrella?
    - Where were you off to that day?

# Water and the outdoors
fishing:
  looks: [a person fishing with a rod by the water, a person fishing from a boat]
  questions:
    - Were the fish biting that day?
    - What makes that a good spot for fishing?
    - Who is the keen angler?
catch:
  looks: [a person holding up a fish they caught]
  questions:
    - How much of a fight did that fish put up?
    - Did the catch go back in, or home for dinner?
    - Where was it caught?
paddling:
  looks: [a person paddling a kayak, people in a canoe, people rowing a boat]
  questions:
    - How far did the paddling go that day?
    - What was it like out on the water?
    - Did everyone stay dry?
rapids:
  looks: [people rafting through white water, a kayaker in rapids]
  questions:
    - How rough did the rapids get?
    - Did anyone end up in the river?
    - Whose idea was it to take on white water?
boat-trip:
  looks: [people on board a boat, passengers on the deck of a ferry]
  questions:
    - Where was the boat taking everyone?
    - What was there to see from on board?
    - How calm was the water that day?
sailing:
  looks: [a sailing boat on the water, a tall ship under sail]
  questions:
    - How was the wind for sailing that day?
    - Were you on board, or watching?
surfing:
  looks: [a surfer riding a wave]
  questions:
    - How good were the waves that day?
    - How did that ride end?
    - Do you know the surfer?
surfboard:
  looks: [people carrying surfboards on a beach]
  questions:
    - Was this before or after the surfing?
    - How were the waves that day?
    - Which beach do you go to for the surf?
towed:
  looks: [a person wakeboarding or water skiing, a person kitesurfing or windsurfing]
  questions:
    - How long did the rider stay up on the water?
    - How hard is that to learn?
    - Did you have a go on the water too?
pool:
  looks: [people swimming in a pool, a child in a swimming pool]
  questions:
    - How warm was the water in the pool?
    - Who was last to get out?
    - Where is this pool?
swimming:
  looks: [people swimming in a lake or the sea, a person jumping into the water]
  questions:
    - How cold was the water?
    - Who was first to go in?
    - How did you find that spot for a swim?
diving:
  looks: [a scuba diver underwater, a person snorkelling]
  questions:
    - What did you see down there?
    - How clear was the water that day?
beach-people:
  looks: [people spending the day on a sandy beach, a person walking along the seashore]
  questions:
    - Which beach were you at?
    - Did anyone go into the sea?
    - How did you spend the rest of the day by the sea?
hiking:
  looks: [hikers with backpacks on a trail, a person walking along a forest path]
  questions:
    - Where did the trail lead?
    - How long was the walk that day?
    - What was the hardest stretch?
summit:
  looks: [a person on a mountain top looking at the view, a person standing on a rocky cliff above a valley]
  questions:
    - How long did it take to get up there?
    - What could you see from that height?
    - Was the view worth the climb?
climbing:
  looks: [a rock climber on a cliff, a climber on an indoor climbing wall]
  questions:
    - Did the climber make it to the top?
    - How hard was that route?
    - What was it like to watch the climb?
camping:
  looks: [a tent pitched at a campsite, people camping outdoors]
  questions:
    - What was it like sleeping out there?
    - How did you choose where to pitch the tent?
    - What did you cook while you were camping?
snow-walk:
  looks: [people walking through deep snow, mountaineers on a snowy slope]
  questions:
    - How cold was it out in that snow?
    - Where were you making for through the snow?
    - How hard was the going?
skiing:
  looks: [a skier on a snowy slope, people on skis posing on a mountain]
  questions:
    - How was the snow for skiing that day?
    - Which slopes were these?
    - How long has the skier been skiing?
snowboard:
  looks: [a snowboarder on a slope, a snowboarder jumping]
  questions:
    - How was the snow for boarding that day?
    - How did that run end?
    - Which mountain was this?
sledge:
  looks: [people sledging down a snowy hill, a dog sled team]
  questions:
    - How fast did the ride get?
    - Did anyone take a tumble?
snowman:
  looks: [a snowman]
  questions:
    - Who built the snowman?
    - How long did the snowman last?
    - Did the snowman get a name?
ice-skating:
  looks: [people ice skating, an ice hockey game]
  questions:
    - Who is steadiest on the ice?
    - Were there many falls on the ice?
gliding:
  looks: [a paraglider or hang glider in the sky, a parachutist]
  questions:
    - Do you know who was up there flying?
    - Where did they come down?
    - Would you go up like that yourself?
balloon:
  looks: [a hot air balloon]
  questions:
    - Did you go up in the balloon, or watch from below?
    - Where did the balloon end up?
riding:
  looks: [a person riding a horse, people on a horse trek, a horse jumping a fence]
  questions:
    - Where did the ride on horseback go?
    - What was the horse like to ride?
    - Who is in the saddle?
with-horse:
  looks: [a person stroking or feeding a horse]
  questions:
    - How well do those two know each other?
    - How did the horse take to the attention?
    - Do you know the horse's name?
rodeo:
  looks: [a rider at a rodeo]
  questions:
    - How long did the rider stay on?
    - What was the crowd like at the rodeo?
cycling:
  looks: [a person riding a bicycle along a road, cyclists riding through a town]
  questions:
    - Where was the cyclist heading?
    - What is that route like on a bike?
    - Who is on the bike?
mountain-bike:
  looks: [a mountain biker on a dirt trail, a BMX rider jumping]
  questions:
    - How rough was that ride?
    - Did the rider stay on the bike?
    - Where do they go to ride like that?
bike-race:
  looks: [cyclists in a bicycle race]
  questions:
    - Which cycle race was this?
    - Were you cheering for one of the riders?
    - How fast did they come past?
motorbike-rider:
  looks: [a person riding a motorcycle, a rider on a dirt bike or quad bike]
  questions:
    - Where was the rider off to?
    - How loud was that engine?
    - Do you know who is riding?
motor-race:
  looks: [racing cars on a track, go-karts racing]
  questions:
    - Who came out on top in the race?
    - How loud was it by the track?
    - Were you driving or watching?
skateboard:
  looks: [a skateboarder doing a trick, a person riding a skateboard]
  questions:
    - Did the skater land it?
    - How long does it take to get that good on a board?
    - Is that a regular spot for skating?
roller-skates:
  looks: [a person on roller skates or inline skates]
  questions:
    - How long did it take to get steady on skates?
    - Is that a good place to skate?

# Sport
football:
  looks: [people playing soccer, a child kicking a football]
  questions:
    - Were there any goals that day?
    - Which of the players were you there to watch?
    - How did the match end?
baseball:
  looks: [a baseball player batting, a pitcher throwing a baseball, a baseball game]
  questions:
    - How did that pitch turn out?
    - Which team were you rooting for?
    - Who won the ball game?
basketball:
  looks: [people playing basketball, a player shooting at a hoop]
  questions:
    - Did the ball go through the hoop?
    - Who won the game on that court?
    - Do you know any of the players?
tennis:
  looks: [a tennis player hitting a ball, a person with a tennis racket on a court]
  questions:
    - Who won that point?
    - Who was on the other side of the net?
    - How did the match go in the end?
rugby:
  looks: [an American football game, a rugby match]
  questions:
    - How did that play end?
    - Which side were you cheering for?
    - What was the final score?
team-sport:
  looks: [people playing volleyball, a field hockey or lacrosse game, a cricket match, people playing table tennis or badminton]
  questions:
    - Who won the game that day?
    - Were you playing or watching?
    - How seriously did everyone take it?
team-photo:
  looks: [a sports team posing in their kit, a winner holding a trophy or medal]
  questions:
    - How had they got on that season?
    - Who do you know there?
    - What was there to celebrate?
frisbee:
  looks: [people playing frisbee, a person catching a frisbee]
  questions:
    - Was the frisbee caught?
    - Who has the best throw?
archery:
  looks: [a person shooting a bow and arrow]
  questions:
    - Where did the arrow land?
    - How hard is it to draw that bow?
golf:
  looks: [a person playing golf]
  questions:
    - Where did that shot end up?
    - How did the round go?
bowling:
  looks: [a person bowling in a bowling alley, people playing pool]
  questions:
    - How did that shot turn out?
    - Who had the best score?
running:
  looks: [runners in a race, a person jogging]
  questions:
    - How far was the run?
    - How did the runner feel at the finish?
    - Were you running too?
fighting-sport:
  looks: [people practising martial arts, a boxing or wrestling match]
  questions:
    - How did the bout go?
    - How much training goes into that?
exercise:
  looks: [a gymnast performing, a person lifting weights in a gym, people doing yoga]
  questions:
    - How much practice does that take?
    - What got them started on it?

# Animals
dog:
  looks: [a dog looking at the camera, a puppy, a dog standing on the grass]
  questions:
    - What is the dog's name?
    - What kind of character is this dog?
    - What had caught the dog's attention?
dog-running:
  looks: [a dog running across the grass, a dog leaping in the air]
  questions:
    - What was the dog racing after?
    - How long does it take to tire that dog out?
    - Where does the dog get to run like this?
dog-fetch:
  looks: [a dog carrying a ball or a stick, a dog catching a frisbee]
  questions:
    - Does the dog ever bring it back?
    - How long can that game of fetch go on?
    - Is that the dog's favourite toy?
dog-water:
  looks: [a dog swimming or splashing in water, a dog on the beach]
  questions:
    - How much does the dog love being by the water?
    - How did you get the dog dry afterwards?
dog-snow:
  looks: [a dog in the snow]
  questions:
    - What does the dog make of the snow?
    - How long did the dog stay out in the cold?
dogs-playing:
  looks: [two dogs playing together, several dogs together]
  questions:
    - How well do the dogs get along?
    - Which dog is the boss?
    - What are the dogs' names?
dog-resting:
  looks: [a dog lying on a sofa or bed, a dog asleep]
  questions:
    - Is that the dog's favourite place to rest?
    - What had tired the dog out?
    - What is the dog's name?
dog-walk:
  looks: [a person walking a dog on a lead]
  questions:
    - Where do you like to walk the dog?
    - Who decides the route, the walker or the dog?
    - How does the dog behave on the lead?
dog-friend:
  looks: [a person cuddling a dog, a child playing with a dog]
  questions:
    - How long have those two been friends?
    - Is the dog always this affectionate?
    - What is the dog's name?
dog-car:
  looks: [a dog in a car]
  questions:
    - Does the dog enjoy a ride in the car?
    - Where were you taking the dog?
pet-dressed:
  looks: [a dog wearing clothes, a cat wearing a hat]
  questions:
    - Whose idea was the outfit?
    - How long did the outfit stay on?
cat:
  looks: [a cat looking at the camera, a kitten, a cat outdoors]
  questions:
    - What is the cat's name?
    - What had the cat's attention here?
    - What kind of character is this cat?
cat-resting:
  looks: [a cat asleep on a bed or a chair, a cat curled up]
  questions:
    - Is that the cat's usual place for a nap?
    - Does anyone dare to move the cat?
    - What is the cat's name?
cat-in-the-way:
  looks: [a cat sitting on a laptop or a desk, "a cat inside a box, bag or sink"]
  questions:
    - Does the cat often settle in places like that?
    - How did you get the cat to move?
    - What is the cat's name?
small-pet:
  looks: [a rabbit, a guinea pig or hamster, a ferret, a mouse]
  questions:
    - Does this little creature have a name?
    - How does it take to being photographed?
    - What does it most like to nibble?
horse:
  looks: [horses in a field, a close-up of a horse, a donkey]
  questions:
    - Did you get close enough to stroke its nose?
    - Whose horse is it?
    - What kind of temper does it have?
cart:
  looks: [a horse pulling a cart or carriage, oxen pulling a cart]
  questions:
    - Where was the cart going?
    - Did you get to ride behind them?
livestock:
  looks: [cows in a field, sheep grazing, goats, pigs on a farm, a llama or alpaca, a camel]
  questions:
    - Whose animals are these?
    - Did they take any notice of you?
    - What brought you out among the animals?
poultry:
  looks: [a hen or rooster, a turkey, chickens in a yard]
  questions:
    - Who looks after the birds there?
    - How much noise does it make?
    - Did it mind you coming so close?
elephant:
  looks: [an elephant, a herd of elephants]
  questions:
    - Where did you get to see elephants?
    - What was it like to be near something so big?
    - What was the elephant doing while you watched?
giraffe:
  looks: [a giraffe, giraffes feeding from trees]
  questions:
    - Where did you get to see a giraffe?
    - How tall did it seem in real life?
    - Did the giraffe take any notice of you?
zebra:
  looks: [a zebra, zebras grazing]
  questions:
    - Where did you get to see those stripes?
    - How near did the zebra let you come?
    - What other animals were around?
bear:
  looks: [a brown or black bear, a polar bear, a giant panda]
  questions:
    - Where did you get to see a bear?
    - How far away from the bear were you?
    - What did the bear do next?
big-cat:
  looks: [a lion, a tiger, a leopard or cheetah, a lynx or cougar]
  questions:
    - Where did you get to see a big cat?
    - How did it feel to be that near it?
    - Did it know that you were there?
monkey:
  looks: [a monkey, a gorilla or chimpanzee, an orangutan, a lemur]
  questions:
    - What was it getting up to while you watched?
    - Was it as curious about you as you were about it?
    - Where did you get to see it?
wild-animal:
  looks: [a deer or antelope, a fox or wolf, a squirrel, a rhinoceros or hippo, a bison or buffalo, a kangaroo or koala, "an otter, badger or weasel", a meerkat or marmot, a hedgehog or porcupine, a wild boar, a red panda or raccoon, a sloth, a mountain goat, a hyena]
  questions:
    - Where did you come across this animal?
    - How near did it let you get?
    - What did it do after you took the picture?
sea-mammal:
  looks: [a seal or sea lion, a dolphin, a whale, penguins]
  questions:
    - Where did you get to see it?
    - How long did you stay and watch?
    - What was it doing when you spotted it?
bird:
  looks: [a small bird on a branch, an owl, an eagle or hawk, a bird in flight, a hummingbird, a peacock, an ostrich, a pigeon or crow, a grouse or quail]
  questions:
    - Do you know what kind of bird this is?
    - How long did the bird stay for its picture?
    - Where did you spot the bird?
parrot:
  looks: [a colourful parrot, a toucan, a cockatoo]
  questions:
    - Where did you meet such a striking bird?
    - How much noise did it make?
water-bird:
  looks: [ducks or geese on the water, a swan, a heron or flamingo wading, seagulls on the shore, a pelican]
  questions:
    - Where did you go to see birds by the water?
    - How near did it let you come?
    - What was the bird doing while you watched?
reptile:
  looks: [a lizard, a snake, a crocodile, a tortoise or turtle, a frog or toad, a salamander]
  questions:
    - How close did you dare get to it?
    - Where did you come across this creature?
    - Did it move at all while you watched?
butterfly:
  looks: [a butterfly on a flower, a moth, a dragonfly]
  questions:
    - How did you get it to keep its wings still?
    - Do you know what kind it is?
    - Where did you see it land?
bug:
  looks: [a beetle, a bee on a flower, a spider in its web, a grasshopper or mantis, a snail or slug, an ant or fly, a ladybird, a scorpion or centipede]
  questions:
    - How did you notice something so small?
    - How close did you have to get for this picture?
    - Do you know what kind of creature it is?
underwater:
  looks: [a fish underwater, a coral reef, a jellyfish, a shark or ray, a sea turtle swimming, a sea anemone or sea slug, fish in an aquarium]
  questions:
    - Where did you get this view under the water?
    - What else was swimming about?
    - How long did you watch it?
shore-life:
  looks: [a crab or lobster, a starfish or sea urchin, a seashell]
  questions:
    - Where did you find it?
    - Did you pick it up for a closer look?

# Food
meal:
  looks: [a plate of food, a dinner of meat and vegetables, a bowl of pasta or noodles, a dish of rice and curry, a breakfast plate, a salad]
  questions:
    - Was this meal home-made, or eaten out?
    - What was the best thing on the plate?
    - Who did you share the meal with?
soup:
  looks: [a bowl of soup or stew, a hot pot]
  questions:
    - What went into the soup?
    - Who made it?
    - Was there enough for a second bowl?
pizza:
  looks: [a pizza]
  questions:
    - Who chose the toppings on the pizza?
    - Was the pizza home-made?
    - Who got the last slice?
sandwich:
  looks: [a sandwich, a hamburger with fries, a hot dog, a burrito or taco]
  questions:
    - What was inside it?
    - Did you manage to eat it all?
    - Where do you go for one like that?
cake:
  looks: [a decorated cake, cupcakes]
  questions:
    - Who made such a fine bake?
    - What was the cake for?
    - Did it taste as good as it looks?
sweet:
  looks: [a dessert on a plate, doughnuts, ice cream, cookies or pastries, sweets and chocolates]
  questions:
    - Did it taste as sweet as it looks?
    - Where did the treat come from?
    - Did you have to share?
bread:
  looks: [loaves of bread, pretzels or bagels, a ball of dough]
  questions:
    - Who did the baking?
    - What do you like to eat with it?
fruit:
  looks: [fresh fruit, "a bowl of apples, oranges and bananas", a fruit cut open, berries, a pineapple]
  questions:
    - How ripe was the fruit?
    - Where did the fruit come from?
    - How do you like to eat it?
vegetables:
  looks: [fresh vegetables, squash and cucumbers, "broccoli, cabbage and cauliflower", peppers or corn cobs, artichokes]
  questions:
    - Were these home-grown or bought?
    - How do you like to cook them?
produce-stall:
  looks: [fruit and vegetables piled on a market stall]
  questions:
    - What did you pick from the stall?
    - Where is the market that sells all this?
spread:
  looks: [a table laid with many dishes, a buffet]
  questions:
    - Who was all this food for?
    - Which dish did you go for first?
    - How long did it take to get it all ready?
hot-drink:
  looks: [a cup of coffee or tea, a teapot and cups]
  questions:
    - How do you like yours made?
    - Who do you like to sit down with over a cup?
cold-drink:
  looks: [a glass of beer, a bottle and glasses of wine, a cocktail, bottles of drink]
  questions:
    - What was the drink like?
    - Who were you sharing a drink with?
pumpkin:
  looks: [a carved Halloween pumpkin]
  questions:
    - Who did the carving?
    - How did it look lit up in the dark?
    - How long did the pumpkin last?

# Vehicles
car:
  looks: [a parked car, a sports car, a pickup truck or jeep, a van]
  questions:
    - Whose vehicle is this?
    - What is it like to ride in?
    - What is the furthest it has been?
old-car:
  looks: [a vintage car, classic cars at a car show]
  questions:
    - How old is that car?
    - Does it still run?
    - Where did you come across such a classic?
in-car:
  looks: [a person sitting in a car, the view from inside a car]
  questions:
    - Where was the drive taking you?
    - Who was behind the wheel?
motorbike:
  looks: [a parked motorcycle, a motor scooter]
  questions:
    - Who rides this bike?
    - What is it like out on the road?
    - What made it catch your eye?
bicycle:
  looks: [a parked bicycle, a row of bicycles]
  questions:
    - Whose bicycle is that?
    - Where has it been ridden?
bus:
  looks: [a bus on a street, a double-decker bus, a tram, a school bus]
  questions:
    - Were you waiting to get on, or just watching it?
    - Where does that route go?
    - Which town was this in?
truck:
  looks: [a big lorry, a tow truck or rubbish truck, an ambulance or police car]
  questions:
    - What job was that vehicle there to do?
    - What made you stop and photograph it?
machine:
  looks: [a tractor, a combine harvester, a digger or crane, a forklift, a snowplough]
  questions:
    - What work is that machine used for?
    - Did you see it in action?
    - Who gets to drive it?
camper:
  looks: [a camper van or caravan]
  questions:
    - Where has it taken you?
    - What is it like to sleep in?
train:
  looks: [a train on the tracks, a train at a station, a freight train]
  questions:
    - Where was that train going?
    - Were you travelling on the train, or watching it?
    - What is it that you like about trains?
steam-train:
  looks: [a steam locomotive]
  questions:
    - Did you get to ride behind the steam engine?
    - What did it sound and smell like up close?
plane:
  looks: [an airliner at an airport, a plane on a runway]
  questions:
    - Were you flying somewhere that day?
    - Where was that plane bound for?
plane-flying:
  looks: [a plane flying in the sky, jets at an air show, a helicopter]
  questions:
    - How loud was it as it flew over?
    - Where were you watching the sky from?
    - Do you know what kind of aircraft it is?
old-plane:
  looks: [an old aircraft on display, a military tank or cannon, a rocket or space shuttle]
  questions:
    - What is the history behind it?
    - Where did you get to see it?
    - How big did it seem up close?
ship:
  looks: [a big ship, a cruise ship, a warship or submarine, a speedboat]
  questions:
    - Did you get to go on board?
    - Where was it sailing to?
harbour:
  looks: [boats moored in a harbour, a wooden pier or dock, a small boat on the shore]
  questions:
    - Where is this stretch of waterfront?
    - Did you go out on the water from there?

# Places
mountains:
  looks: [a mountain landscape, a valley among snowy peaks, a canyon or volcano]
  questions:
    - Which mountains are these?
    - How did you get to this viewpoint?
    - What was it like to stand there and look?
coast:
  looks: [an empty beach and the sea, cliffs on a rocky coast]
  questions:
    - Which stretch of coast is this?
    - What took you down to the sea?
    - Did you get your feet wet?
lake:
  looks: [a calm lake, a river between trees]
  questions:
    - Where is this stretch of water?
    - What do you like to do by the water there?
    - How quiet was it?
waterfall:
  looks: [a waterfall, a geyser or hot spring]
  questions:
    - How loud was the water up close?
    - How far did you go to see it?
    - Did the spray reach you?
countryside:
  looks: [fields in the countryside, a forest of tall trees, a desert landscape, a field of crops]
  questions:
    - Where is this landscape?
    - What took you out there?
    - What does it look like in other seasons?
winter:
  looks: [a snowy landscape, a street covered in snow]
  questions:
    - How long did that snow last?
    - What was it like to be out in it?
sunset:
  looks: [a sunset, a sunrise over the water, a rainbow or dramatic clouds]
  questions:
    - Where were you when the sky looked like this?
    - How long did that light last?
    - Who was there to see it with you?
flowers:
  looks: [a close-up of a flower, a bed of flowers in bloom, wild flowers in a meadow, an orchid, a tree in blossom]
  questions:
    - Where were these flowers growing?
    - Did they have a scent?
    - What time of year do they bloom?
bouquet:
  looks: [flowers in a vase, a bouquet of flowers]
  questions:
    - Who were the flowers from?
    - Who arranged them?
    - How long did they last?
plant:
  looks: [a potted plant, a cactus, "seeds, nuts or berries on a plant"]
  questions:
    - Where was this growing?
    - Do you know what plant it is?
fungus:
  looks: [a mushroom on the forest floor, fungus on a tree trunk]
  questions:
    - Where did you find this fungus growing?
    - Do you know whether it can be eaten?
garden:
  looks: [a garden with lawns and borders, a park with paths and trees, a greenhouse, a patio with garden furniture]
  questions:
    - Who looks after this green place?
    - Where do you like to sit there?
    - When is it at its best?
city:
  looks: [a city skyline, a city street with traffic, a town square, a city at night]
  questions:
    - Which city is this?
    - What brought you to town?
    - What did you like best about the place?
sign:
  looks: [a street sign, a stop sign or traffic light, a sign on a building, a billboard]
  questions:
    - What made that sign worth a picture?
    - Where did you come across the sign?
street-thing:
  looks: [a fire hydrant, a parking meter, a letter box or phone box, an empty park bench, a rubbish bin, a vending machine or petrol pump]
  questions:
    - What made you stop and notice this?
    - Whereabouts did you come across it?
graffiti:
  looks: [graffiti on a wall, a painted mural]
  questions:
    - Do you know who painted that wall?
    - What do you make of the artwork?
    - Where did you find it?
church:
  looks: [a church or cathedral, a mosque, a temple or shrine, an altar]
  questions:
    - Where is this place of worship?
    - What was it like inside?
    - What took you there?
castle:
  looks: [a castle, a palace, ancient ruins, a triumphal arch or obelisk]
  questions:
    - What is the history of this place?
    - Did you get to explore it?
    - Where did you travel to see it?
tower:
  looks: [a clock tower, a lighthouse, a windmill, a water tower]
  questions:
    - Where does this tower stand?
    - Can people go up it?
    - How old do you think it is?
bridge:
  looks: [a bridge over a river, a viaduct, a dam]
  questions:
    - Did you go across it?
    - Where is this crossing?
house:
  looks: [a house seen from outside, a cottage or cabin, a barn, a shop front]
  questions:
    - What is your connection to this building?
    - What is it like inside?
    - How long has it stood there?
statue:
  looks: [a statue, a sculpture, a totem pole]
  questions:
    - What is the story behind this sculpture?
    - Where does it stand?
    - What did you think when you first saw it?
fountain:
  looks: [a fountain, people by a fountain in a square]
  questions:
    - Where is this fountain?
    - Did you stop by the water for long?
kitchen:
  looks: [an empty kitchen, "a stove, oven and fridge", an open fridge]
  questions:
    - Whose kitchen is this?
    - What gets cooked there most often?
    - What do you like best about that kitchen?
bathroom:
  looks: [a bathroom with a sink and mirror, a toilet, a bath or shower]
  questions:
    - Whose bathroom is this?
    - What made you take a picture of the bathroom?
bedroom:
  looks: [a bedroom with a bed, a hotel room, a bunk bed or cot]
  questions:
    - Who sleeps in this room?
    - How comfortable is the bed?
    - What do you like about the room?
room:
  looks: [an empty living room with a sofa, a dining room with a table and chairs]
  questions:
    - Whose room is this?
    - Which is the best seat there?
    - Who chose the furniture?
desk:
  looks: [a desk with a computer and keyboard, a laptop on a table]
  questions:
    - What gets done at this computer?
    - Does the desk always look like this?
books:
  looks: [shelves full of books, a library, a book]
  questions:
    - Which of the books would you pick up first?
    - Whose books are they?

# Things
toy:
  looks: [a teddy bear, soft toys, a doll, toy figures on a shelf, a toy car or train, a jigsaw puzzle]
  questions:
    - Who does the toy belong to?
    - What is the story behind it?
    - Does it still get played with?
clothes:
  looks: [a piece of clothing, a hat, a pair of shoes or boots, a dress on display, a tie, a coat or sweater, socks or gloves]
  questions:
    - Who wears this?
    - When does it get worn?
    - Where did it come from?
dressed-up:
  looks: [a person in a suit and tie, people in formal evening clothes]
  questions:
    - What called for such smart clothes?
    - Who chose the outfit?
jewellery:
  looks: [a necklace or ring, a wristwatch, a handbag or purse, sunglasses]
  questions:
    - Who does it belong to?
    - Was it a gift?
    - When does it get worn?
luggage:
  looks: [suitcases, a backpack]
  questions:
    - Where was the luggage going?
    - What was packed inside?
clock:
  looks: [a clock, an hourglass or sundial]
  questions:
    - Does it still keep good time?
    - Where did the timepiece come from?
tool:
  looks: [a hand tool, a power tool, a shovel or broom, scissors or a knife, nails and screws]
  questions:
    - What job is this used for?
    - Who does it belong to?
kitchenware:
  looks: [pots and pans, kitchen utensils, a toaster or kettle, "cups, bowls and plates"]
  questions:
    - What does this get used for in the kitchen?
    - How long have you had it?
gadget:
  looks: [a camera, a radio or television, a telephone, a remote control, a typewriter or printer, electronic equipment, a household appliance]
  questions:
    - Does it still work?
    - What has it been used for most?
    - How did you come by it?
furniture:
  looks: [a chair, a wooden cabinet or chest of drawers, a lamp, a rug or quilt]
  questions:
    - Where did this piece come from?
    - Where in the house does it live?
ornament:
  looks: [a decorative vase or jug, an antique on display, a mask, a suit of armour, a candle]
  questions:
    - What is the story behind this piece?
    - Do you know how old it is?
artwork:
  looks: [a painting, a drawing or cartoon, a poster]
  questions:
    - Who made this picture?
    - What do you like about the artwork?
sports-gear:
  looks: [a ball, a racket or bat, a helmet, skis or a surfboard standing up]
  questions:
    - Who uses this gear?
    - When did it last see some action?
document:
  looks: [a page of text, a screenshot, a chart or map, a menu]
  questions:
    - What is this about?
    - What made you keep it?
object:
  looks: [a close-up of an object, a container or box, a bottle, a piece of machinery, a fence or wall, a pattern or texture]
  questions:
    - What made you take a picture of this?
    - What is the story behind it?
