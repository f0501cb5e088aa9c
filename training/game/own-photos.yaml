# Adapts `game-vision` to your own photos and their boxes (COCO, YOLO or VOC):
#   askwell train game/own-photos paths.scenes=ANNOTATIONS paths.photos=FOLDER output=my-player
output: runs/game/own-photos
init: game-vision
mixed_precision: auto
paths:
  scenes: annotations.json
  photos: photos
stages:
  # It learns which boxes are your objects, and your labels join the names that it gives without `labels=`.
  finder:
    kind: finder
    train: ${scenes}
    photos: ${photos}
    max_photos: 200
    steps: 600
    batch_size: 4
    optimizer: {learning_rate: 2e-3, warmup: 0.05, decay: 0.7, clip: 1}
  # It learns which questions pay in scenes like yours.
  reinforce:
    kind: self_play
    train: ${scenes}
    photos: ${photos}
    answerer: person
    max_questions: 8
    rewards: {goal: {}, progressive: {}, informativeness: {}}
    steps: 60
    batch_size: 8
    games_per_scene: 4
    optimizer: {learning_rate: 5e-4, part_rates: {baseline: 0.01}, warmup: 0.3, decay: 0.5, clip: 1}
