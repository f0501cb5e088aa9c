# Model-written follow-ups that name nobody and nothing, so that they suit many answers. The answer probe picks among them.
# A question with "he", "him" or "his" is also asked of a woman. Examples give their `picks` by these names.
# A pick can be wrong, so each takes as little as it can for granted: that someone is alive or dead, or a time was happy.

# Safe even if the last answer told of a loss in words that the reader wasn't sure of.
gentle:
  feel-picture: How does it feel to see this picture now?
  means: What else would you like to tell me about that?
  comes-back: What comes back to you when you look at it?
  he-tell: What else would you like me to know about him?
  picture-notice: What do you notice most when you look at the picture now?
  other-memory: Is there another memory that this picture brings back?
# As safe, but they suggest a loss, so they are asked only where one is likely.
wistful:
  like-now: What has that been like for you?
  he-memory: Is there a memory of him that you'd like to share?
  he-smile: What makes you smile when you think of him?
  he-best: What do you remember best about him?
  they-memory: Is there a memory of them that you'd like to share?
  helped: What has helped you along the way?
# They suit the living and the dead alike, but not every sorrow, so they are asked where one is unlikely.
fond:
  remember-time: What do you remember most about that time?
  remember-place: What do you remember most about the place?
  remember-years: What were those years like for you?
  like-for-you: What was that like for you?
  feel-back: How do you feel when you look back on it now?
  stayed: Why do you think that has stayed with you?
  he-then: What was he like back then?
  he-did-together: What did you like doing together?
  he-love: What have you loved most about him?
  he-admire: What do you admire most about him?
  he-story: What is your favourite story about him?
  he-take-after: In what ways do you take after him?
  they-were-like: What were they like?
  living: What was it like living there?
  growing-up: What was it like growing up there?
  home-like: What was home like in those days?
  picture-remind: What does the picture remind you of?
adult:
  # Looking back. Just after a death, these would pry or be breezy.
  remember-day: What do you remember most about that day?
  remember-trip: What stays with you most from that trip?
  remember-summer: What do you remember most about that summer?
  miss: What, if anything, do you miss about it?
  miss-days: What, if anything, do you miss about those days?
  special: What made it so special?
  he-taught: What did you learn from him?
  place-love: What do you love about the place?
  childhood-fun: What did you do for fun in those days?
  picture-like: What do you like most about this picture?
  # A story
  next: What happened next?
  turn-out: How did it turn out in the end?
  come-about: How did that come about?
  did-then: What did you do then?
  you-say: What did you say to that?
  you-react: How did you react?
  all-react: How did everyone react?
  they-react: What did they make of that?
  he-react: How did he take it?
  he-say: What did he say about it afterwards?
  he-next: What did he do next?
  he-find-out: Did he ever find out?
  anyone-notice: Did anyone notice?
  mind: What was going through your mind?
  felt: How did that feel at the time?
  moment: What was that moment like?
  manage: How did you manage that?
  he-manage: How did he manage that?
  sort-out: How did you sort it out?
  get-home: How did you get home in the end?
  all-right: Was everyone all right?
  you-all-right: Were you all right afterwards?
  trouble: Did you get into trouble for it?
  laugh-now: Do you laugh about it now?
  live-down: Have they ever let you forget it?
  he-live-down: Have you ever let him forget it?
  still-talk: Do you still talk about it together?
  again-happen: Did that ever happen again?
  rest-day: How did the rest of the day go?
  rest-night: How did the rest of the evening go?
  whose-idea: Whose idea was that?
  idea-from: Where did the idea come from?
  decide: What made you decide to do that?
  change-mind: What changed your mind?
  find-out: How did you find out?
  surprise: What surprised you most?
  expect: Was it what you had expected?
  hardest: What was the hardest part?
  kept-going: What kept you going?
  worth: What made it worth it?
  best-part: What was the best part of it for you?
  why-favourite: What makes that your favourite?
  do-again: Would you do it again?
  try-again: Did you ever try it again?
  differently: What would you do differently next time?
  celebrate: How did you celebrate?
  proud: What are you proudest of?
  taught-you: What did that teach you?
  changed: How did that change things for you?
  get-ready: How did you get ready for it?
  nervous: Were you nervous beforehand?
  how-old: How old were you then?
  who-with: Who was there with you?
  who-else: Who else was there that day?
  talk-about: What did you all talk about?
  who-won: Who won in the end?
  how-long-took: How long did it all take?
  # One person
  he-is-like: What is he like?
  he-was-like: What was he like at that time?
  he-child: What was he like when he was little?
  he-always: Was that typical of him?
  he-was-always: Was he always like that?
  he-meet: How did the two of you meet?
  he-first: What did you first notice about him?
  he-friends: How did you two become friends?
  he-known: How long have you known each other?
  he-together: What do you like doing together?
  he-get-on: How did the two of you get on?
  he-loved: What stands out when you think of him?
  he-into: How did he get into that?
  he-learn: Where did he learn to do that?
  he-enjoys: What does he love about it?
  he-enjoyed: What did he love about it?
  he-else: What else does he enjoy?
  he-still: Does he still do that?
  he-getting-on: How is he getting on with it?
  he-now: What is he up to these days?
  he-doing: How is he doing now?
  he-see: How often do you get to see him?
  he-touch: Are you still in touch with him?
  he-stories: What stories have you heard from him?
  he-gets-from: Where do you think he gets that from?
  he-thinks: What does he think about that?
  he-hope: What is he hoping to do next?
  he-watch: What is it like to watch him do that?
  he-old: How old is he now?
  he-old-then: How old was he then?
  he-reason: What made him decide to do that?
  he-laugh: What does he do that makes you laugh?
  he-seen: What does he think of this picture?
  # Several people
  they-like: What are they like?
  they-then: What were they like at that age?
  they-get-on: How do they get on with each other?
  they-meet: How did they meet?
  they-together: What do you like doing with them?
  they-enjoy: What do they enjoy most about it?
  they-now: What are they up to these days?
  they-see: How often do you get to see them?
  all-know: How do you all know each other?
  all-touch: Are you still in touch with any of them?
  all-together: What is it like when you all get together?
  all-did: What else did you get up to together?
  closest: Who were you closest to?
  secret: What has kept you close all these years?
  first-date: Where did you go on your first date?
  wedding: What was your wedding day like?
  # Animals
  pet-get: How did he come to be yours?
  pet-name: How did he get his name?
  pet-called: What is his name?
  pet-up-to: What else does he get up to?
  pet-got-up-to: What else did he get up to?
  pet-favourite: What is his favourite thing to do?
  pet-walk: Where do you like to take him?
  pet-long: How long have you had him?
  animals-else: What other animals did you see?
  animals-had: What other animals have you had?
  # Pastimes and work
  get-into: How did you first get into it?
  who-taught: Who taught you?
  learn: How did you learn to do that?
  first-time: What do you remember about your first time?
  how-long: How long have you been doing it?
  enjoy: What do you enjoy most about it?
  enjoyed: What did you enjoy most about it?
  keeps-you: What made you stick with it?
  still-do: Do you still do that?
  take-up: Would you like to take it up again?
  instead: What do you enjoy instead?
  who-usually: Who do you usually go with?
  who-wins: Who usually wins?
  trick: What's the trick to getting it right?
  advice: What would you tell someone who is just starting?
  passed-on: Have you passed it on to anyone?
  working-on: What are you working on now?
  try-next: What would you like to try next?
  going: How is it going so far?
  made-else: What else have you made?
  work-day: What was an ordinary day at work like?
  work-into: How did you come to do that work?
  work-people: What were the people you worked with like?
  work-enjoyed: What did you like best about the job?
  school: What was school like for you?
  after-that: What did you go on to do after that?
  song: Is there a song that takes you back there?
  music: What kind of music did you love most?
  play-music: What do you most like to play?
  team: What was the best game you ever had?
  catch: What's the best catch you've ever had?
  grow: What do you most like to grow?
  # Places
  took-there: What took you there?
  place-like: What was the place like?
  place-is-like: What is it like there?
  place-did: What did you do while you were there?
  place-else: Where else did you go on that trip?
  trip-best: What was the highlight of the trip?
  journey: What was the journey like?
  stay: Where did you stay?
  view: What could you see from up there?
  been-back: Have you been back since?
  go-back: Would you like to go back?
  go-next: Where would you like to go next?
  go-often: How often do you get there?
  spot: Do you have a favourite spot there?
  find-place: How did you discover the place?
  place-changed: How has it changed since then?
  moved: What made you move?
  settle: How are you settling in?
  used-to-go: Where did you use to go?
  # Food, customs and things
  taste: How did it taste?
  make-how: How do you make it?
  he-secret: What was his secret?
  he-cooked: What else did he use to make?
  still-make: Does anyone in the family still make it?
  recipe: Where did the recipe come from?
  food-best: What was the best thing you ate?
  food-table: What else is usually on the table?
  who-cooks: Who does the cooking?
  tradition-start: How did that tradition start?
  tradition-still: Do you still keep that tradition?
  tradition-else: What other traditions does your family have?
  still-have: Do you still have it?
  became: What became of it?
  come-by: How did you come by it?
  keep-where: Where do you keep it now?
  choose: What made you choose that one?
  like-about: What do you like about it?
  still-use: Do you still use it?
  name-from: Where did the name come from?
  # What is to come, and the picture
  forward: What are you most looking forward to?
  plans: What do you have planned?
  feel-about: How do you feel about that?
  why-think: Why do you think that is?
  who-took: Who took the picture?
  picture-why: What made you take the picture?
  picture-day: What was going on that day?
  picture-else: What else in the picture catches your eye?
  yourself: Have you ever tried it yourself?
child:
  kid-else: What else can you see in the picture?
  kid-doing: What do you think they are doing?
  kid-next: What do you think will happen next?
  kid-before: What do you think happened just before this?
  kid-why: Why do you think that is?
  kid-tell: How can you tell?
  kid-feel: How do you think they are feeling?
  kid-say: What do you think they are saying?
  kid-going: Where do you think they are going?
  kid-there: What would you do if you were there?
  kid-try: Would you like to try that?
  kid-ever: Have you ever done that?
  kid-seen: Have you ever seen one in real life?
  kid-sound: What sound do you think it makes?
  kid-touch: What do you think it would feel like to touch?
  kid-eat: What do you think it likes to eat?
  kid-name: What name would you give it?
  kid-colours: What colours can you see?
  kid-count: What else can you count in the picture?
  kid-best: Which part of the picture do you like best?
  kid-like: What do you like best about it?
  kid-happened: What happened next?
  kid-felt: How did that make you feel?
  kid-who-with: Who do you like to do that with?
  kid-how: How do you do that?
  kid-learn: How did you learn that?
  kid-yours: What does yours look like?
  kid-pet: What else does your pet like to do?
  kid-together: What do you like to do together?
  kid-fun: What was the most fun part?
  kid-take: Who would you take with you?
  kid-help: What could they do to help?
  kid-favourite: Which one is your favourite?
  # The picture
  kid-how-many: How many do you think there are?
  kid-how-works: How do you think it works?
  kid-if-not: What would happen if they didn't?
  kid-live: Where do you think it lives?
  kid-made-of: What do you think it is made of?
  kid-inside: What do you think is inside?
  kid-for: What do you think it is for?
  kid-got-there: How do you think it got there?
  kid-different: How is yours different from the one in the picture?
  kid-he-next: What do you think he will do next?
  kid-he-feel: How do you think he is feeling?
  kid-he-doing-why: Why do you think he is doing that?
  # What the child did
  kid-where: Where did you get to do that?
  kid-who-went: Who went with you?
  kid-tried: What was it like when you tried it?
  kid-trickiest: What was the trickiest part?
  kid-next-time: What would you like to try next time?
  kid-did-then: What did you do then?
  kid-all-said: What did everyone say?
  kid-fix: How did you fix it?
  kid-better: What made it feel better?
  kid-brave: What helped you to be brave?
  kid-saw: What else did you see there?
  kid-did-there: What else did you do there?
  kid-won: Who won?
  kid-make-how: How did you make it?
  kid-looked: What did it look like?
  kid-sounded: What did it sound like?
  kid-felt-like: What did it feel like?
  kid-tasted: What did it taste like?
  kid-found-out: How did you find that out?
  # What the child does, has, likes and imagines
  kid-trick: What's the trick to doing it?
  kid-record: What's the best you've ever done?
  kid-rules: How do you play that game?
  kid-play-else: What else do you like to play?
  kid-learn-next: What would you like to learn next?
  kid-make-next: What would you like to make next?
  kid-know-else: What else do you know about them?
  kid-eat-with: What do you like to have with it?
  kid-story: What happens next in your story?
  kid-keep: Where do you keep it?
  kid-do-with: What would you do with it?
  kid-would-look: What would yours look like?
  kid-need: What would you need for that?
  kid-go-where: Where would you go first?
  kid-choose: Why would you choose that one?
  kid-why-favourite: Why is that your favourite?
  kid-dislike: What don't you like about it?
  kid-instead: What would you rather do instead?
  kid-excited: What are you most excited about?
  # A person or a pet of the child's
  kid-he-called: What is he called?
  kid-he-name: How did he get his name?
  kid-he-look: What does he look like?
  kid-he-funny: What's the funniest thing he does?
  kid-he-play: What games do you play with him?
  kid-he-care: How do you help to look after him?
  kid-he-did: What did he do then?
  kid-he-said: What did he say about that?
  kid-he-why: Why do you think he does that?
  kid-he-why-did: Why do you think he did that?
  kid-he-best: What do you like best about him?
  kid-he-good: What else is he good at?
  kid-he-shown: What else has he shown you how to do?
