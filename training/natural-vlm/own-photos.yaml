# Teach natural-vlm your style, from a folder of photos and a table of questions or a file of conversations:
#   askwell train natural-vlm/own-photos paths.photos=my_photos paths.questions=my_questions.csv
output: runs/natural-vlm/own-photos
init: natural-vlm
paths:
  photos: photos
  questions: questions.csv
stages:
  likelihood:
    kind: likelihood
    train: [{questions: "${questions}", photos: "${photos}"}]
    conversations: [{file: training/natural-vlm/data/plain-talks.jsonl, count: 4}] # So that it still follows up.
    steps: 40 # Enough for a style. With hundreds of photos, give about half as many steps as photos.
    batch_size: 4
    optimizer: {learning_rate: 5e-4, warmup: 0.1, decay: 0.5, clip: 1}
  selection: # The judges know another style, so they get little say in opening questions, and no written one competes.
    kind: selection
    selection: {opening: {fluency: 0.3, judges: {fit_judge: 0.1}, midpoint: 0.01}, situated: null, least: {screen: 0.5}, falling: 0}
