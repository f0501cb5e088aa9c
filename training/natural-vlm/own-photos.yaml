# Teach natural-vlm your style, from a folder of photos and a table of questions about them:
#   askwell train natural-vlm/own-photos paths.photos=my_photos paths.questions=my_questions.csv
output: runs/natural-vlm/own-photos
init: natural-vlm
mixed_precision: auto
paths:
  photos: photos
  questions: questions.csv
stages:
  likelihood:
    kind: vlm_likelihood
    train: [{questions: "${questions}", photos: "${photos}", verbatim: true}]
    written: {follow_ups: 10} # So that it doesn't forget how to follow up.
    steps: 40 # Enough for a style. With hundreds of photos, give about half as many steps as photos.
    batch_size: 8
    optimizer: {learning_rate: 1e-3, warmup: 0.1, decay: 0.5, clip: 1}
  selection: # The judges know other people's style, so they get little say. The screen keeps its veto.
    kind: vlm_selection
    selection: {fluency: 0.3, judges: {fit_judge: 0.1}, least: {screen: 0.5}}
