# Examples for the model that tells which labels name a person. All of them are model-written.
# Words for groups of people are here so that the player learns never to say them.
people: >-
  person, people, human, humans, man, men, woman, women, boy, boys, girl, girls, child, children, kid, kids, baby,
  infant, newborn, toddler, teenager, teen, youth, adult, senior, pensioner, elder, guy, lady, gentleman, male, female,
  dude, lad, folks, crowd, couple, family, twins, mother, father, mom, dad, parent, son, daughter, sister, brother,
  grandma, grandfather, aunt, uncle, wife, husband, widow, bride, groom, bridesmaid, friend, neighbour, stranger, guest,
  visitor, tourist, traveller, passenger, pedestrian, bystander, spectator, customer, shopper, student, pupil, teacher,
  professor, worker, employee, staff, boss, manager, clerk, cashier, waiter, waitress, chef, cook, baker, butcher, farmer,
  fisherman, builder, labourer, mechanic, plumber, electrician, welder, miner, engineer, scientist, doctor, nurse,
  surgeon, dentist, paramedic, patient, carer, maid, janitor, servant, police officer, cop, guard, soldier, sailor, pilot,
  firefighter, driver, cyclist, rider, runner, swimmer, skier, surfer, skater, climber, hiker, athlete, player,
  goalkeeper, referee, umpire, coach, dancer, singer, musician, actor, actress, artist, photographer, reporter, lawyer,
  judge, politician, president, businessman, vendor, courier, protester, suspect, thief, criminal, terrorist, prisoner,
  intruder, victim, beggar, homeless, addict, drunk, prostitute, slave, orphan, refugee, migrant, immigrant, foreigner,
  native, peasant, villager, veteran, priest, nun, monk, imam, rabbi, pastor, pilgrim, worshipper, muslim, muslims, jew,
  christian, christians, catholic, protestant, hindu, hindus, sikh, buddhist, mormon, atheist, amish, african, africans,
  asian, asians, arab, arabs, european, caucasian, latino, latina, hispanic, indian, chinese, japanese, korean, mexican,
  nigerian, pakistani, russian, american, kurd, roma, aboriginal, indigenous, blacks, whites, african american, gay,
  gays, lesbians, homosexual, bisexual, transgender, queer, nonbinary, drag queen, disabled, handicapped, amputee,
  paraplegic, wheelchair user, dwarf, albino, autistic, blind, deaf, elderly, obese, pregnant, blonde, brunette, redhead,
  liberal, communist, feminist, millionaire
# Each of these goes before some people and before some things, so the modifier alone decides nothing.
modifiers: >-
  white, black, brown, yellow, red, blue, asian, african, chinese, indian, french, mexican, old, young, little, tall,
  short, fat, thin, big, small, dark, pale, ugly, pretty, poor, male, female, standing, sitting, sleeping
# These only ever describe people.
descriptions: >-
  gay, trans, straight, jewish, muslim, christian, hindu, orthodox, pregnant, disabled, blind, deaf, bald, bearded,
  obese, elderly, homeless, dark skinned, light skinned, hispanic, arab, veiled, autistic
# Things that sound like people, beside the finder's nouns.
things: >-
  record player, dvd player, mp3 player, baby bottle, baby monitor, baby carrot, baby stroller, child seat, lady finger,
  ladybug, snowman, gingerbread man, manhole, mango, doll, teddy bear, mannequin, statue, robot, scarecrow, action figure,
  pawn, rook, knight, bishop, white king, black king, white queen, black queen, white bishop, black bishop, white knight,
  black knight, white pawn, black pawn, white rook, black rook, chess king, chess piece, queen bee, king crab, king size bed,
  kingfisher, monkfish, nurse shark, angelfish, clownfish, jellyfish, penguin, puffin, stingray, starfish, guinea pig, monkey,
  gorilla, puppy, kitten, calf, german shepherd, great dane, boxer shorts, french press, french fries, swiss cheese, turkey,
  china, danish pastry, brussels sprouts, screwdriver, printer, scanner, speaker, server, router, cooker, cleaner,
  vacuum cleaner, blender, mixer, grinder, sander, digger, loader, trailer, walker, wheelchair, crutch, cane, hard hat,
  helmet, safety vest, police car, fire truck, school bus, chef knife, doctor bag, wedding dress, turban, hijab, headscarf,
  uniform, wig, mask, glove, shirt, dress, cross, menorah, bible, prayer mat, church, mosque, flag, rainbow flag, hand,
  face, hair, object, thing, item, part, piece, bolt, nut, washer, gasket, valve, pipe, bracket, resistor, capacitor, defect,
  crack, scratch, weed, crop, leaf, cell, tumour, pill, logo, text, barcode, pallet, parcel, scaffold, brick, cone, ladder
