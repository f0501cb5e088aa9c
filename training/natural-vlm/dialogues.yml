# More turns of small talk for shipped.yaml, with freer answers. Model-written, in the form of the packaged dialogues.yaml.
slots:
  she: daughter, mother, mum, sister, wife, aunt, grandmother, niece, granddaughter
  he: son, father, dad, brother, husband, uncle, grandfather, nephew, grandson
  who: daughter, mother, sister, wife, aunt, grandmother, son, father, brother, husband, uncle, cousin, neighbor, friend, landlord, colleague, roommate, coach, in-laws' friend
  folks: kids, parents, friends, cousins, grandparents, neighbors, teammates, grandchildren, colleagues, twins, nieces
  place: Brazil, Egypt, Kenya, Cornwall, Arizona, Florida, Prague, Alaska, Vietnam, Sydney, Denver, Sicily, Cuba, Nepal, Ohio, Dublin, Madagascar, Quebec, Tokyo, Utah, Bali, Hawaii, Amsterdam, Tanzania, Boston, Chile
  site: county fair, aquarium, safari park, botanical garden, science museum, marina, car show, night market, petting zoo, national park, train station, ski resort, town festival, campground, old harbor, street parade, skate park, wildlife sanctuary, farmers market, community center, air show, seaside
  shop: flea market, hardware store, yard sale, antique shop, gift shop, bakery, pawn shop, outlet store, corner deli, charity auction
  occasion: wedding, birthday party, graduation, honeymoon, reunion, school trip, retirement party, camping trip, anniversary dinner, cruise, barbecue, tournament, conference, road trip, housewarming, field trip, fundraiser
  mishap: storm, flood, fire, move, renovation, power cut, blizzard, drought, heat wave, crash
  thing: roof, fence, engine, handle, battery, door, lid, wheel, strap, window, frame, cable, paint, screen
  made: quilt, birdhouse, stew, bookshelf, painting, scarf, casserole, model boat, pie, playlist, scrapbook, salad
  doing: hiking, snorkeling, kayaking, fishing, camping, surfing, sailing, gardening, cycling, skiing, birdwatching, diving, jogging, sightseeing, baking, dancing
  sport: tennis, soccer, baseball, chess, golf, hockey, cricket, basketball, frisbee, volleyball
  food: apples, crickets, fish, berries, leaves, worms, grain, carrots, shrimp, bamboo, scraps, nuts
  taste: garlic, lemon, smoked paprika, honey, fresh basil, dark chocolate, cinnamon, goat cheese, ginger, bacon, mushrooms, coconut
  trait: shy, noisy, curious, lazy, grumpy, playful, stubborn, gentle, nervous, clever
  feeling: nervous, proud, exhausted, excited, homesick, amazed, embarrassed, relieved, happy
  liked: sunset, view, quiet, food, crowd, scenery, music, fresh air, teamwork, speed, colors, history, freedom
  spot: porch, attic, garage, windowsill, sofa, shed, balcony, basement, fireplace, back garden, kitchen table, hallway
  job: mechanic, nurse, teacher, fisherman, baker, pilot, farmer, carpenter, ranger, tour guide, vet, chef
  kind: beagle, macaw, tabby, Honda, monarch, retriever, sourdough, Yamaha, Cessna, Labrador, Siamese, Ford, cheesecake, terrier
  name: Max, Bella, Ollie, Pepper, Rosie, Bruno, Ginger, Toby, Mabel, Scout, Peanut, Duke
  n: two, three, four, five, six, eight, ten, twelve, twenty, forty
  year: 1958, 1972, 1984, 1997, 2003, 2015
  season: spring, summer, autumn, winter
turns:
  any:
    - What kind of {} is this? | A {kind}, I think. We saw it in {place}. | What took you to {place}? / What else did you see in {place}? | Where did you see it?
    - What kind of {} is that? | It's a {kind}. My {who} picked it out. | Why did your {who} pick a {kind}? / What does your {who} like about it? | Who picked it out?
    - What kind of {} is that? | No idea, my {who} spotted it on our {occasion}. | What else do you remember from the {occasion}? / How did your {who} spot it? | Who spotted it?
    - What kind of {} is this? | A {kind}. We got it from a friend {n} years ago. | How did you come to get it from your friend? / What made you choose a {kind}? | When did you get it?
    - What kind of {} is this? | The guide at the {site} told us, but I forgot. | What else did the guide tell you? / What did you enjoy most at the {site}? | Where did you see it?
    - How old is this {}? | About {n} years, but the {mishap} damaged the {thing}. | Did you get the {thing} fixed? / What do you remember about the {mishap}? | What happened to the {thing}?
    - How old is the {}? | She is {n} and sleeps on the {spot} all day. | Why does she like the {spot} so much? / What does she do when she wakes up? | Where does she sleep?
    - How old is the {}? | He's {n} now, and still very {trait}. | Has he always been so {trait}? / When is he most {trait}? | Is he {trait}?
    - How old is this {}? | It dates from {year}. My {who} left it to me. | What do you remember about your {who} using it? / How did your {who} come to have it? | Who left it to you?
    - How old is this {}? | I'm not sure, it was at the {site}. | What brought you to the {site}? / What else did you see at the {site}? | Where was it?
    - How old is this {}? | Only a few months. We bought it after the {mishap}. | How did you manage during the {mishap}? / What else did you need after the {mishap}? | When did you buy it?
    - How old is this {}? | Pretty old, the sign said it was built in {year}. | What else did the sign say? / How has it changed since {year}? | When was it built?
    - Where did you get this {}? | At a {shop} in {place}, on our {occasion}. | What else did you find at the {shop}? / What was the best part of your {occasion}? | Which shop was it?
    - Where did you get the {}? | My {who} brought it back from {place}. | What was your {who} doing in {place}? / What else did your {who} bring back? | Who gave it to you?
    - Where did you get this {}? | It was a present from my {folks} for my {occasion}. | How did you celebrate your {occasion}? / How did your {folks} know what to get you? | Was it a gift?
    - Where did you get the {}? | From the little {shop} round the corner. | What else is good at that {shop}? / How did you discover the {shop}? | Is the shop nearby?
    - Where did you get this {}? | I ordered it online after my old one broke. | What happened to your old one? / How does it compare with your old one? | Did you buy it online?
    - Where did you get this {}? | I found it in my {who}'s {spot}. | What else did you find in the {spot}? / What did your {who} say about it? | Where did you find it?
    - Whose {} is this? | My {he}'s. He uses it for {doing}. | How did he get into {doing}? / Do you ever go {doing} with him? | What does he use it for?
    - Whose {} is this? | It belongs to my {she}, she's a {job}. | How did she become a {job}? / What does she like about being a {job}? | What is her job?
    - Whose {} is this? | Mine. I saved up for it all {season}. | How did you save up for it? / Was it worth saving for all {season}? | Is it yours?
    - Is this your {}? | No, it was for sale at the {site}. | Were you tempted to buy it? / What else was for sale at the {site}? | Was it for sale?
    - Where is this {}? | In {place}, where my {folks} live. | How often do you visit your {folks}? / What do you like to do in {place}? | Who lives there?
    - Where is this {}? | Near our hotel in {place}. We walked past it every morning. | What else did you pass on your morning walks? / How did you like {place}? | Where did you stay?
    - Where is the {} going? | To {place}. I was on my way to a {occasion}. | How was the {occasion}? / How was the trip to {place}? | Why were you traveling?
    - Where does this {} live? | At the {site} near us. My {folks} love visiting it. | What else do your {folks} like at the {site}? / How often do you take your {folks} there? | Who visits it?
    - Where does this {} live? | In {place}. We came across it while {doing}. | What else did you see while {doing}? / What was {doing} in {place} like? | What were you doing?
    - Where did you find this {}? | On the {spot}, my {who} noticed it first. | What did your {who} think of it? / How do you think it got to the {spot}? | Who noticed it?
    - Where did you see this {}? | While {doing} off the coast of {place}. | What else did you see while {doing}? / How did you get into {doing}? | What were you doing there?
    - Who made the {}? | My {she} did, for my {occasion}. | What else did she make for the {occasion}? / Where did she learn to make it? | What was it for?
    - Who made this {}? | A local artist we met at the {site}. | What did you talk about with the artist? / What else had the artist made? | Where did you meet the artist?
    - How did the {} taste? | Delicious, with lots of {taste}. | Do you often cook with {taste}? / What else goes well with {taste}? | Was it good?
    - How did the {} taste? | A bit dry, but my {folks} finished it. | What would you change next time? / What do your {folks} like to eat most? | Was it dry?
    - Who plays the {}? | My {he} did, in a dance band. | Did you ever hear the band play? / What kind of music did his band play? | Was he in a band?
    - Who plays the {}? | My {she}. She's been taking lessons for {n} years. | What is she learning in her lessons now? / What does she like to play most? | Does she take lessons?
    - How long have you been {doing}? | Since I was little, my {who} taught me. | What was your {who} like as a teacher? / What do you remember about your first time? | Who taught you?
    - How long have they been playing {sport}? | About {n} seasons. This was the final. | How did the final go? / How did they get to the final? | Was this the final?
    - What do you enjoy most about {sport}? | The {liked}, and meeting my {folks} afterwards. | What do you and your {folks} do afterwards? / What is so special about the {liked}? | Do you meet anyone?
    - Who won the game? | We lost, but my {he} scored twice. | How did he feel about scoring twice? / How did you cheer everyone up after losing? | Did you lose?
    - Where was this {} held? | At the {site}, with about {n} families. | Why was the {site} chosen? / How do the families know each other? | How many came?
    - Who is this person? | That's my {she} on her first day in {place}. | What took her to {place}? / How did her first day go? | Is she family?
    - What are they doing? | Getting ready for my {who}'s {occasion}. | How did the {occasion} go? / What was your part in the {occasion}? | What are they getting ready for?
    - Who are these people? | Old friends from when I worked as a {job}. | What was it like working as a {job}? / How do you keep in touch with those friends? | What was your job?
    - What is the {}'s name? | {name}. We adopted her from a shelter. | How did you choose {name} at the shelter? / How did {name} settle in at home? | Where did you get her?
    - What is the {}'s name? | {name}, after my {who}'s favorite singer. | What does your {who} think of {name}? / Does the name suit {name}? | Who is it named after?
    - How much did the {} cost? | Too much, but I use it every {season} for {doing}. | Where do you like to go {doing}? / Who goes {doing} with you? | Was it expensive?
    - How big is this {}? | Bigger than I expected, my {who} was {feeling}. | Why was your {who} so {feeling}? / What had you expected? | Was it big?
    - What does a {} eat? | Mostly {food}. We got to feed it some. | What was it like to feed it? / How did it take the {food}? | Did you feed it?
    - What took you to {place}? | My {who} was getting married there. | What was the wedding like? / Why did your {who} choose {place}? | Who got married?
    - What took you to {place}? | Work, but I stayed an extra week to go {doing}. | Where did you go {doing}? / What was the best part of that extra week? | Was it for work?
    - What else did you see in {place}? | We went to the {site} and ate far too much. | What was the best thing you ate? / What did you like about the {site}? | Did you go to the {site}?
    - What else did you see at the {site}? | Some otters, and a huge tortoise. | What were the otters doing? / How close did you get to the tortoise? | Did you see otters?
    - What else did you see? | A rainbow over the lake, just after the rain. | Did you get a picture of the rainbow? / What were you doing at the lake? | Did it rain?
    - What else did you find at the {shop}? | An old radio and a box of records. | Does the radio still work? / Which of the records do you like best? | Did you find a radio?
    - What did you like most about {place}? | The {liked}, and how friendly everyone was. | Who was the friendliest person you met? / Where did you enjoy the {liked} most? | Were people friendly?
    - What was the best part of the {occasion}? | When my {he} gave a speech. Everyone cried. | What did he say in his speech? / What made the speech so moving? | Who gave a speech?
    - How did the {occasion} go? | It rained, so we all ended up in the {spot}. | What did you all do in the {spot}? / How did everyone take the rain? | Did it rain?
    - How did the {occasion} go? | Really well, though I was {feeling} by the end. | What made you so {feeling}? / What went best that day? | Did it go well?
    - What do you remember about it? | Mostly the smell of {taste} in the kitchen. | Who was cooking with {taste}? / What does that smell remind you of now? | What did it smell like?
    - What do you remember about your {who}? | She always made us a {made} for birthdays. | Which {made} do you remember best? / Has anyone kept up that birthday tradition? | What did she make?
    - What was your {who} like? | Very {trait}, and a wonderful {job}. | What stories did you hear about life as a {job}? / Do you take after your {who}? | What was the job?
    - Why did you choose it? | It reminded me of the one my {folks} had in {place}. | What do you remember about the one your {folks} had? / What was life like in {place}? | What did it remind you of?
    - Why did your {who} pick it? | Because it was cheap and easy to repair. | Has it needed many repairs? / Who does the repairs? | Was it cheap?
    - Did you get it fixed? | Yes, my {who} replaced the {thing} last {season}. | How did your {who} learn to do repairs? / How is the new {thing} holding up? | Who fixed it?
    - Do you still use it? | Not really, it's been in the {spot} since the {mishap}. | What would make you bring it out of the {spot}? / What did you use it for before the {mishap}? | Where do you keep it?
    - How often do you go? | Every {season}, unless the weather is bad. | What do you do when the weather is bad? / What is it like there in the {season}? | When do you go?
    - Who went with you? | My {folks} and their dog. | How did the dog like the trip? / What did your {folks} enjoy most? | Did the dog come?
    - What did they think of it? | They were {feeling} at first, then they loved it. | What changed their minds? / Why were they {feeling} at first? | Did they like it?
    - What happened next? | We got lost and had to ask a {job} for directions. | How did you get lost? / Did the {job} get you back on track? | Did you get lost?
    - What happened next? | It ran off into the bushes before I could get closer. | Did you ever see it again? / What do you think scared it off? | Did it run away?
    - How did you get into it? | I took a class in college and never stopped. | What do you remember about that class? / What has kept you going since college? | Did you take a class?
    - What was the hardest part? | Getting up at five every morning to practice. | How did you manage getting up so early? / What did a morning practice involve? | When did you get up?
    - What was it like? | Freezing cold, but the {liked} made up for it. | How did you keep warm? / What was so good about the {liked}? | Was it cold?
    - What was it like? | Loud and crowded. I couldn't hear my {who} at all. | How did you cope with the crowd? / Would your {who} go again? | Was it loud?
    - Would you go back? | Definitely, we're planning a trip next {season}. | What do you want to do on the next trip? / Who is coming along next {season}? | When are you going back?
    - Would you do it again? | Never, once was enough. | What put you off? / What would you rather do instead? | Would you go again?
    - What does she like to do? | Chase the neighbor's chickens and dig up my flowers. | What does your neighbor say about that? / How do you protect your flowers? | Does she dig?
    - Has he always been like that? | No, only since we moved to {place}. | What changed when you moved to {place}? / How do you like living in {place}? | When did it start?
    - What else did you make? | A {made} for my {who}, and some jam. | What did your {who} think of the {made}? / What kind of jam did you make? | Did you make jam?
    - What is the secret? | A pinch of {taste} and a lot of patience. | Who taught you to add {taste}? / Which step takes the most patience? | What do you add?
    - What did you talk about? | Mostly about growing up on a farm. | What was it like growing up on a farm? / Which farm story stayed with you? | Where did you grow up?
    - How did you find out about it? | I read about it in a magazine at the dentist's. | What did the magazine say about it? / Did it live up to what you read? | Where did you read about it?
    - Who has it now? | We gave it to the local school in {year}. | What does the school use it for? / Why did you give it to the school? | Did you give it away?
