# The shipped `game-vision`. docs/game-vision.md has the method, and vision_table.py measures it.
output: runs/game/vision
half: true
paths:
  data: data
  cache: runs/cache/appearance
stages:
  reading: &reading
    kind: visual_reading
    config: {}
    questions: ${data}/guesswhat/human_questions.txt
    descriptions: ${data}/referring/wording.txt.gz
    steps: 3000
    validate_every: 1000
    validation_size: 1000
    keep: last
    optimizer: {learning_rate: 2e-3, warmup: 0.03, decay: 0.7, clip: 2, weight_decay: 0.02}
  typical:
    <<: *reading
    config: null
    typical_repeats: 9
    steps: 800
    optimizer: {learning_rate: 8e-4, warmup: 0.1, decay: 0.7, clip: 2, weight_decay: 0.02}
  colours:
    kind: visual_colours
    descriptions: &described
      files: ["${data}/referring/expressions.jsonl.gz", "${data}/referring/attributes.jsonl.gz"]
      scenes: ${data}/referring/coco_objects.json.gz
      photos: ${data}/referring/photos
      cache: ${cache}/referring.safetensors
      without: [refcocos]
    steps: 300
    batch_size: 128
    optimizer: {learning_rate: 0.03, decay: 0.5}
  answers:
    kind: visual_answers
    dialogues: ${data}/guesswhat/human_dialogues.jsonl
    scenes: ${data}/scenes/train.json.gz
    descriptions: &expressions
      <<: *described
      files: ["${data}/referring/expressions.jsonl.gz"]
    steps: 800
    batch_size: 256
    validation_size: 10000
    keep: last
    optimizer: {learning_rate: 0.02, decay: 0.5}
  hints:
    kind: visual_hints
    config: {}
    descriptions: *expressions
    steps: 1400
    keep: last
    optimizer: {learning_rate: 0.01, decay: 0.7, weight_decay: 0.05}
  imitation:
    kind: imitation
    answerer: person
    validate_with: person
    config: {}
    train: ${data}/scenes/train.json.gz
    valid: ${data}/scenes/valid.json.gz
    photographed:
      scenes: ${data}/referring/coco_objects.json.gz
      photos: ${data}/referring/photos
      cache: ${cache}/referring.safetensors
    most_scenes: 4000
    steps: 250
    batch_size: 8
    validation_size: 500
    keep: last
    optimizer: {learning_rate: 0.01, warmup: 0.05, decay: 0.6, clip: 1}
  reinforce:
    kind: self_play
    answerer: person
    validate_with: person
    train: ${data}/scenes/train.json.gz
    valid: ${data}/scenes/valid.json.gz
    photographed:
      scenes: ${data}/referring/coco_objects.json.gz
      photos: ${data}/referring/photos
      cache: ${cache}/referring.safetensors
    most_scenes: 4000
    rewards: {goal: {}, progressive: {}, informativeness: {}}
    steps: 300
    batch_size: 12
    games_per_scene: 4
    validate_every: 150
    validation_size: 500
    save_every: 50
    keep: last
    optimizer: {learning_rate: 2e-3, part_rates: {baseline: 0.01}, warmup: 0.1, decay: 0.5, clip: 1}
  finder:
    kind: finder
    config: {file: hub_configs/finder.json}
    train: ${data}/scenes/train.json.gz
    valid: ${data}/scenes/valid.json.gz
    photos: ${data}/photos
    max_photos: 260
    max_valid_photos: 30
    steps: 2000
    batch_size: 4
    validate_every: 500
    optimizer: {learning_rate: 5e-3, warmup: 0.03, decay: 0.7, clip: 1}
