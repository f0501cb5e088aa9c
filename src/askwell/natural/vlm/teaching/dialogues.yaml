# Turns of small talk about a photo of {}. Model-written.
# Each line is: question | answer | follow-ups that build on the answer | what the answer has already told.
# A line is filed under the lists of questions.yaml that it suits; `any` suits them all.
slots:
  she: daughter, mother, mom, sister, wife, aunt, grandmother, grandma, niece, granddaughter, girlfriend
  he: son, father, dad, brother, husband, uncle, grandfather, grandpa, nephew, grandson, boyfriend
  who: daughter, mother, sister, wife, aunt, grandmother, niece, son, father, dad, brother, husband, uncle, grandfather, grandson, cousin, neighbor, best friend, friend, roommate, teacher, coworker, boss, partner, mom, grandpa
  folks: kids, parents, friends, cousins, grandparents, neighbors, classmates, grandchildren, coworkers, sisters, brothers, students
  name: Max, Bella, Charlie, Luna, Oscar, Daisy, Milo, Pepper, Rosie, Teddy, Biscuit, Sam, Ziggy, Olive, Jasper, Mango, Clover, Rex, Noodle, Hazel, Pip, Winston, Coco, Shadow
  person: Anna, Tom, Maria, David, Priya, Ken, Sofia, Omar, Grace, Leo, Nina, Jack, Mei, Carlos, Ruth, Ben
  place: Italy, Japan, Scotland, Mexico, Portugal, Kenya, Canada, Paris, Chicago, Vermont, Texas, Norway, India, Spain, Oregon, Florida, London, Peru, Thailand, Ireland, Colorado, Greece, Vienna, Maine, Australia, Morocco, Lisbon, Costa Rica, Wales, Seattle, Iceland, Berlin
  spot: park, garden, woods, backyard, zoo, river, lake, beach, meadow, nature reserve, campsite, pond, forest, orchard, harbor, canal, hills, farm
  shop: flea market, antique shop, garage sale, thrift store, craft fair, street market, auction, charity shop, department store, little shop, village fair, estate sale
  eatery: bakery, farmers market, food truck, diner, cafe, night market, corner shop, deli, restaurant, street stall, pub, bistro
  event: wedding, birthday, anniversary, graduation, honeymoon, retirement party, family reunion, school trip, road trip, vacation, housewarming, summer holiday, business trip, camping trip
  holiday: Christmas, Thanksgiving, New Year, Halloween, Mother's Day, Father's Day, Valentine's Day
  n: two, three, four, five, six, seven, eight, nine, ten, twelve, fifteen, twenty, thirty
  age: three, four, five, six, seven, eight, nine, ten, eleven, twelve
  year: 1952, 1968, 1974, 1985, 1991, 1999, 2004, 2012, 2019, 1920, 1890, 1963
  season: spring, summer, autumn, winter, fall
  day: Sunday, Saturday, Friday, weekend, morning, evening, summer, week
  food: carrots, apples, cheese, chicken, peanut butter, lettuce, seeds, bananas, tuna, berries, corn, oats, sardines, strawberries, hay
  flavor: chocolate, lemon, garlic, cinnamon, ginger, vanilla, honey, basil, chili, coconut, almond, mint, caramel, rosemary, sesame, mustard
  meal: soup, pie, salad, jam, curry, stew, bread, pancakes, pasta, risotto, smoothies, cake, dumplings, chutney
  material: oak, leather, silver, brass, wool, walnut, clay, bamboo, copper, glass, cotton, pine, steel, porcelain, straw
  music: jazz, folk, classical, blues, rock, country, Bach, Mozart, Irish, Chopin, pop
  hobby: hiking, fishing, painting, swimming, cycling, camping, dancing, gardening, sailing, baking, skiing, birdwatching, reading, drawing, singing, knitting, running, climbing
  liked: view, food, music, quiet, light, atmosphere, architecture, sunset, history, colors, smell, sound, wildlife, weather, design, detail
  toy: ball, rope, blanket, cardboard box, squeaky toy, sock, stick, tunnel, laser pointer, slipper
  trait: shy, playful, stubborn, gentle, curious, lazy, noisy, clever, greedy, cheeky, calm, bossy
  part: handle, motor, lid, wheel, switch, battery, strap, hinge, screen, spring
  job: teacher, nurse, carpenter, farmer, pilot, baker, engineer, sailor, librarian, tailor, mechanic, gardener
  subject: horses, dinosaurs, trains, space, football, animals, unicorns, robots, music, insects, boats, puzzles
  ride: train, bus, ferry, bike, boat, car
turns:
  any:
    - Where was this taken? | In {place}. | What took you to {place}? / What did you like most about {place}? / How long were you in {place}? | Where is this?
    - Where did you see this {}? | In {place}, last {season}. | What is {place} like in the {season}? / What else did you see in {place}? | When did you see it?
    - Where is this {}? | It's in {place}, near where I grew up. | What was it like growing up in {place}? / Do you still go back to {place}? | Where did you grow up?
    - Where did you see this {}? | On a trip to {place} with my {who}. | What did your {who} think of {place}? / What was the best part of the trip to {place}? | Who did you go with?
    - Where is this {}? | Just down the road from my house. | How often do you pass it, living so close? / How long have you lived on that road? | Is it near your house?
    - When was this taken? | On our {event}, {n} years ago. | What do you remember most about your {event}? / Who else was there for the {event}? | How long ago was it?
    - When was this taken? | Back in {year}. | What was life like in {year}? / What has changed since {year}? | What year was it?
    - Who took this photo? | My {who} did. | Does your {who} take a lot of photos? / What made your {who} want this picture? | Who was the photographer?
    - Who were you with? | My {folks}. | What did your {folks} think of the {}? / Do you often go out with your {folks}? | Who went with you?
    - Who was with you? | Nobody, I went alone. | Do you enjoy going places alone? / Who would you like to take next time? | Who did you go with?
    - Who was with you? | My {she}. She loved it. | What did your {she} love most about it? / Where would you like to take your {she} next? | Did she like it?
    - Who came along? | My {he}, but he was bored. | What would your {he} rather have done? / Why was your {he} bored? | Did he enjoy it?
    - What did you like most? | The {liked}, definitely. | What was so special about the {liked}? / How would you describe the {liked}? | What was your favorite part?
    - What do you remember most? | I remember the {liked} and how happy we were. | What was it about the {liked} that stayed with you? / What made you all so happy? | Were you happy?
    - Why did you take this photo? | It reminded me of my {who}. | How does it remind you of your {who}? / What is your favorite memory of your {who}? | Who does it remind you of?
    - Why is this {} special to you? | It reminds me of my childhood in {place}. | What was your childhood in {place} like? / What do you miss about {place}? | Where did you grow up?
    - What else did you do? | We went {hobby}. | Where did you go {hobby}? / Do you go {hobby} often? | Did you go {hobby}?
    - What do you do together? | Mostly {hobby}. | How did you get into {hobby}? / What do you enjoy about {hobby}? | Do you like {hobby}?
    - What took you there? | We were there for a {event}. | How did the {event} go? / What was the highlight of the {event}? | Why were you there?
    - What took you there? | I was visiting my {who}. | How often do you get to visit your {who}? / What did you and your {who} do together? | Who were you visiting?
    - What brought you there? | Work, actually. | What kind of work took you there? / Did you get any free time after work? | Were you there for work?
    - How long were you there? | About {n} days. | How did you spend the {n} days? / Were {n} days enough? | How long did you stay?
    - How did you get there? | We went by {ride}. | How long did the trip by {ride} take? / What did you see from the {ride}? | How did you travel?
    - What was the weather like? | It rained the whole time. | What did you do to get out of the rain? / Did the rain change your plans? | Did it rain?
    - What was it like? | Really hot and crowded. | How did you cope with the heat? / Why was it so crowded? | Was it busy?
    - What was it like? | Freezing cold, but beautiful. | How did you keep warm in the cold? / What made it so beautiful? | Was it cold?
    - How was it? | It was very peaceful. | What made it feel so peaceful? / Where else do you find that kind of peace? | Was it quiet?
    - How did it feel? | A little scary at first. | What made it scary at first? / How did you get over being scared? | Were you scared?
    - How did it go? | It was a disaster, we got lost. | How did you find your way after getting lost? / Can you laugh about getting lost now? | Did you get lost?
    - Would you go back? | Yes, we're going again next {season}. | What do you want to do there next {season}? / Who is going with you next {season}? | When are you going back?
    - Do you go often? | Every {day}. | What keeps you going back every {day}? / Who joins you every {day}? | How often do you go?
    - What is your {who} like? | Very funny, and a great storyteller. | What is the best story your {who} tells? / How does your {who} make you laugh? | Is your {who} funny?
    - What did your {he} do? | He was a {job} for {n} years. | What did he enjoy about being a {job}? / How did he become a {job}? | What was his job?
    - Tell me about your {she}. | She worked as a {job} in {place}. | What stories did she tell about being a {job}? / What took her to {place}? | Where did she work?
    - What does she like? | She is crazy about {subject}. | How did she get interested in {subject}? / What does she love about {subject}? | Does she like {subject}?
    - What is he into? | He loves {subject} and {hobby}. | What got him interested in {subject}? / Do you go {hobby} with him? | What does he like?
    - Do you still see them? | No, my {who} passed away last year. | What is your fondest memory of your {who}? / What would you like people to know about your {who}? | Is your {who} still alive?
    - Are you still in touch? | Not much, they moved to {place}. | Have you thought of visiting them in {place}? / What took them to {place}? | Where do they live now?
    - Do you know much about this {}? | No, I have no idea. | What would you like to find out about the {}? / Who might know more about the {}? | What do you know about the {}?
    - How old is this {}? | I don't know. | What would be your best guess? / Who might know more about the {}? | What is the age of the {}?
    - Where is this {}? | I can't remember. | What do you remember about that day? / Who might remember where it was? | Where was this taken?
    - Is this your {}? | No, it belongs to my {who}. | How long has your {who} had the {}? / What does your {who} like about the {}? | Whose {} is it?
    - Is this your {}? | Yes. | How long have you had the {}? / What do you like best about your {}? | Whose {} is this?
    - Is this your {}? | No, I just saw it while out walking. | Where were you walking? / What made you stop on your walk? | Who owns the {}?
    - Had you seen a {} before? | Never, it was my first time. | What surprised you about seeing it for the first time? / Was the first time what you expected? | Was it your first time?
    - Did you enjoy it? | Yes, very much. | What did you enjoy the most? / What made it so enjoyable? | Did you like it?
    - Did you enjoy it? | Not really, it was too expensive. | What would have made it worth the price? / What would you spend the money on instead? | Was it expensive?
    - What happened next? | We all went out for {meal}. | Where did you go for the {meal}? / How was the {meal}? | What did you eat?
    - What did they think? | They couldn't stop laughing. | What made them laugh so much? / Do they still laugh about it? | Did they laugh?
    - What do you miss about it? | The {liked}, and my old {folks}. | Are you still in touch with your old {folks}? / Have you found the same {liked} anywhere else? | Do you miss your {folks}?
    - Who taught you? | My {who}, when I was {age}. | What was your {who} like as a teacher? / What was it like to learn at {age}? | How old were you?
    - How did you get into it? | I took a class in {place}. | What did you learn in the class? / What made you sign up for the class? | Did you take a class?
    - What are your plans? | I want to show it to my {folks}. | What do you think your {folks} will say? / When will you see your {folks} next? | Who will you show it to?
  pet, farm animal:
    - What is the {}'s name? | {name}. | How did {name} get that name? / How long have you had {name}? / What is {name} like? | What is the {} called?
    - What is the {}'s name? | Her name is {name} and she's {age}. | What was {name} like when she was little? / How did you choose the name {name}? | How old is {name}?
    - Is this your {}? | Yes, that's {name}. We got him {n} years ago. | How did {name} come into your life? / How has {name} changed in {n} years? | What is his name?
    - How old is the {}? | {age} years old. | Have you had the {} for all {age} years? / Is the {} still playful at {age}? | What is the {}'s age?
    - How old is the {}? | Only {age} months. | What has the {} learned in {age} months? / How big will the {} get? | Is the {} young?
    - Where did you get the {}? | From a shelter. | What made you pick this {} at the shelter? / How did the {} settle in after the shelter? | Is the {} a rescue?
    - Where did you get the {}? | From a farm in {place}. | What was the farm in {place} like? / How did you bring the {} home from {place}? | Where is the {} from?
    - What does the {} like to eat? | Mostly {food}. | How did you find out the {} likes {food}? / How often does the {} get {food}? | What is the {}'s favorite food?
    - What does the {} play with? | An old {toy}. | What does the {} do with the {toy}? / Where did the old {toy} come from? | What is the {}'s favorite toy?
    - Is the {} friendly? | Yes, but very {trait}. | When is the {} most {trait}? / Has the {} always been so {trait}? | Is the {} {trait}?
    - What is {name} like? | Really {trait}. | What does {name} do that is so {trait}? / Has {name} always been {trait}? | Is {name} {trait}?
    - How did {name} get that name? | My {who} chose it from a book. | Which book did your {who} get it from? / What other names did your {who} think of? | Who chose the name?
    - Who looks after the {}? | My {folks} do. | How do your {folks} share the work? / What do your {folks} like about the {}? | Who feeds the {}?
    - What breed is this {}? | A mix, we think. | Which breeds do you think are in the mix? / What makes you think it is a mix? | Is the {} a purebred?
    - Where does the {} sleep? | On my bed, every night. | Is there any room left for you on the bed? / When did the {} start sleeping on your bed? | Does the {} sleep on your bed?
    - Does the {} get into trouble? | Once it ran off to the {spot}. | How did you get the {} back from the {spot}? / What was the {} after at the {spot}? | Has the {} ever run away?
  wild animal, small creature, sea life, bird, find, flower, plant:
    - Where did you see this {}? | At the {spot}. | What else did you see at the {spot}? / Do you go to the {spot} often? | Where was the {}?
    - Where did you find this {}? | In our {spot}, early in the morning. | What were you doing in the {spot} so early? / What else turns up in your {spot}? | What time of day was it?
    - Where did you find this {}? | My {who} spotted it while we were {hobby}. | How did your {who} spot it? / Where do you like to go {hobby}? | Who found the {}?
    - How close did you get to the {}? | About {n} feet away. | How did it feel to be just {n} feet away? / How did you manage to get within {n} feet? | How far away were you?
    - What kind of {} is this? | I'm not sure, I'd like to look it up. | What details would help you look it up? / What made you curious about it? | What species is it?
    - What kind of {} is this? | A rare one, our guide said. | What else did your guide tell you? / Why is it so rare? | Is it rare?
    - Do you see them often? | Only in the {season}. | Why do they only appear in the {season}? / What else do you look forward to in the {season}? | When do you see them?
    - How big was the {}? | About the size of my hand. | Did you expect it to be that size? / Were you tempted to hold it in your hand? | What size was it?
  wild animal, small creature, sea life, bird:
    - Did the {} notice you? | Yes, it stared at us and then ran off. | How did it feel to be stared at? / Where did it run off to? | Did it see you?
    - What does a {} eat? | I think {food}, mostly. | Did you see it eat any {food}? / Where does it find {food}? | What does it feed on?
    - Is this {} in the wild? | No, it was at a zoo in {place}. | What else did you see at the zoo? / What took you to {place}? | Was it at a zoo?
    - How long did you watch the {}? | Almost {n} minutes. | What did the {} do in those {n} minutes? / What kept you watching for {n} minutes? | How long were you there?
  flower, plant, produce:
    - Did you grow this yourself? | Yes, from seed. | How long did it take to grow from seed? / Where did you get the seeds? | Who grew it?
    - Who grew the {}? | My {who}, who has a huge garden. | What else does your {who} grow? / Do you help your {who} in the garden? | Does your {who} have a garden?
    - Is the {} hard to grow? | The slugs keep eating it. | How do you keep the slugs away? / What else do the slugs go for? | Do you have pests?
  dish, baked, drink, produce:
    - Who made the {}? | My {who} did. | What else does your {who} like to make? / Where did your {who} learn to make {}? | Who cooked it?
    - Is the {} homemade? | Yes, it's my {she}'s recipe. | What is the secret to your {she}'s recipe? / When did your {she} teach you the recipe? | Whose recipe is it?
    - Who made the {}? | I did, for the first time. | What was the hardest part of your first try? / What would you change next time? | Have you made it before?
    - Where did you get the {}? | From a {eatery} in {place}. | What else is good at that {eatery}? / What other food did you try in {place}? | Where is it from?
    - Where did you get the {}? | At the {eatery} near my office. | How often do you go to that {eatery}? / What do you usually get at the {eatery}? | Did you buy it?
    - What is in the {}? | Lots of {flavor}. | What does the {flavor} add to it? / What else do you like with {flavor}? | Does it have {flavor}?
    - How did the {} taste? | Delicious, with a hint of {flavor}. | Do you often use {flavor} yourself? / What goes well with the {flavor}? | Was it good?
    - How did the {} taste? | A bit too salty. | How would you make it less salty? / Did you finish it even though it was salty? | Was it salty?
    - What will you make with the {}? | Probably {meal}. | How do you make your {meal}? / Who will you share the {meal} with? | What are you going to cook?
    - Was the {} for a special occasion? | Yes, for {holiday}. | What else do you have at {holiday}? / Who joins you for {holiday}? | What was the occasion?
    - How often do you have {}? | Every {day} with my {who}. | How did that tradition with your {who} start? / What do you and your {who} talk about? | Who do you have it with?
    - What is the secret? | You have to let it rest overnight. | What does resting overnight do to it? / Who taught you to let it rest? | How long does it rest?
    - How long did it take to make? | About {age} hours. | Which step took most of the {age} hours? / Was it worth the {age} hours? | Did it take long?
  thing, worn, toy, instrument, art, print, own vehicle:
    - Where did you get this {}? | At a {shop}. | What caught your eye at the {shop}? / What else have you found at a {shop}? | Where did you buy it?
    - Where did you get this {}? | I bought it at a {shop} in {place}. | What were you doing in {place}? / How did you come across that {shop}? | Where is it from?
    - Where did you get this {}? | It was a gift from my {who}. | What was the occasion for your {who}'s gift? / Why did your {who} choose this {}? | Who gave it to you?
    - Whose {} is this? | It was my {he}'s. He left it to me. | What do you remember about your {he} and this {}? / How did your {he} come to have it? | Who did it belong to?
    - Whose {} is this? | My {she}'s. She uses it every day. | What does your {she} like about it? / How long has your {she} had it? | How often does she use it?
    - How old is this {}? | About {n} years old. | How has it held up over {n} years? / Who had it {n} years ago? | What is its age?
    - How old is this {}? | It's from {year}. | How has it survived since {year}? / Who owned it back in {year}? | When was it made?
    - How long have you had this {}? | Since my {event}. | Does it still remind you of your {event}? / What else have you kept from your {event}? | When did you get it?
    - What is the {} made of? | It's {material}. | How do you look after the {material}? / What do you like about {material}? | What material is it?
    - Who made this {}? | My {who} made it by hand. | How did your {who} learn to make it? / What else has your {who} made? | Is it handmade?
    - Does the {} still work? | No, the {part} broke. | How did the {part} break? / Can the {part} be fixed? | Is it broken?
    - How much did the {} cost? | Only {n} dollars. | How did you find it for {n} dollars? / Has it been worth the {n} dollars? | Was it expensive?
    - How often do you use the {}? | Every {day}. | What do you use it for every {day}? / What would you do without it? | Do you use it a lot?
    - When do you use the {}? | Only at {holiday}. | What else do you bring out at {holiday}? / How do you celebrate {holiday}? | Do you use it often?
    - Will you keep the {}? | I'll pass it on to my {who}. | Why did you choose your {who} to have it? / What will you tell your {who} about it? | Who will get it?
  instrument:
    - Who plays the {}? | My {she}. She started at {age}. | What made your {she} choose the {}? / What does your {she} like to play? | When did she start?
    - Can you play the {}? | Yes, mostly {music}. | What drew you to {music} music? / What is your favorite {music} piece? | What kind of music do you play?
    - How long have you been playing the {}? | For {n} years, in a band. | What does your band play? / What has kept you playing for {n} years? | Are you in a band?
    - Can you play the {}? | No, but I always wanted to learn. | What has kept you from learning? / What song would you learn first? | Do you play?
  vehicle, transport, boat, ride:
    - Where was the {} going? | To {place}. | What were your plans in {place}? / How long is the trip to {place}? | Where was it headed?
    - Who owns this {}? | My {he}. He restored it himself. | How long did it take your {he} to restore it? / What was the hardest part to restore? | Who restored it?
    - Have you ever been on a {}? | Once, when I was {age}. | What do you remember about it from when you were {age}? / Who took you when you were {age}? | How old were you?
    - How was the ride? | Bumpy and very loud. | How long did you put up with the bumps? / Could you talk over the noise? | Was it comfortable?
    - What is this {} used for? | We use it on the farm. | What do you grow on the farm? / How long has your family had the farm? | Where do you use it?
  building, landscape, place, room, street thing, sky:
    - When was it built? | Around {year}. | What was it used for in {year}? / How much has it changed since {year}? | How old is it?
    - Is the {} still in use? | No, it has been empty for {n} years. | Why has it been empty for so long? / What would you like to see it become? | Does anyone use it?
    - Who owns the {}? | It has been in my family for generations. | Who in your family had it first? / What family stories are tied to it? | Does your family own it?
    - How often do you go to this {}? | We went every {season} when I was a kid. | What did you do there as a kid? / What do you miss about those days? | Did you go as a child?
    - What do you like about this {}? | The {liked}. I could stay all day. | What is it about the {liked} that you love? / How would you spend a whole day there? | What is the best thing about it?
    - What did you do at the {}? | We had a picnic and went {hobby}. | What did you bring for the picnic? / How was the {hobby}? | Did you have a picnic?
    - Who decorated it? | My {who} and I did, last {season}. | How did you and your {who} agree on the style? / What did it look like before last {season}? | When was it decorated?
  event, person, people, baked, worker:
    - Whose birthday is it? | My {she}'s. She turned {age}. | How did your {she} celebrate turning {age}? / What presents did your {she} get? | How old is she?
    - Whose party was it? | My {he}'s. He just turned {age}. | What did your {he} enjoy most at the party? / What did he wish for? | How old is he?
    - What was the occasion? | My {who}'s {event}. | What was the best moment of the {event}? / How did your {who} enjoy the day? | What were you celebrating?
    - Who is this? | That's my {who}, {person}. | What do you and {person} like to do together? / What is {person} like? | What is their name?
    - Who is in this photo? | Me and my {folks}. | What were you and your {folks} up to? / How often do you see your {folks}? | Are you in the photo?
    - How do you know each other? | We met at school in {place}. | What was school in {place} like? / How did you become friends at school? | Where did you meet?
    - How many people came? | About {n}, mostly family. | Who in the family came the furthest? / How often does the family get together? | Was your family there?
    - What was the best part? | The speech that my {who} gave. | What did your {who} say in the speech? / How did people react to the speech? | Who gave a speech?
    - What did she get? | A new {ride} and some books. | How does she like the new {ride}? / Which of the books is her favorite? | Did she get any books?
  game, pastime, gear:
    - Who won? | We did, by {age} points. | How did you celebrate the win? / What was the turning point? | Did you win?
    - Who won? | We lost, sadly. | What went wrong when you lost? / When is your next chance to win? | Did you lose?
    - How did you get into {}? | My {who} got me started. | How did your {who} get you started? / Do you still do it with your {who}? | Who introduced you to it?
    - How long have you been at it? | For {n} years. | What has kept you at it for {n} years? / What is your proudest moment in those {n} years? | When did you start?
    - Is {} hard to learn? | Yes, I kept falling over. | What helped you stop falling over? / What made you keep trying? | Did you fall?
    - Who is that in the photo? | My {he}, at his first competition. | How did your {he} do in the competition? / How did he prepare for the competition? | Was it his first competition?
