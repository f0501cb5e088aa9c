# All of `game-vision`, from nothing. requests.yaml and player.yaml train its later stages alone.
# docs/game-vision.md has the method.
output: runs/game/vision
half: true
paths:
  data: data
  cache: runs/cache/appearance
  sights: runs/cache/sights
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
  request_parsing:
    kind: request_parsing
    config: {}
    steps: 1700
    batch_size: 24
    validate_every: 300
    validation_size: 250
    keep: last
    optimizer: {learning_rate: 3e-3, warmup: 0.06, decay: 0.7, clip: 1}
  request_ranking:
    kind: request_ranking
    requests: ${data}/requests/requests.jsonl.gz
    more_requests: [training/game/data/negations.jsonl]
    train: ${data}/scenes/train.json.gz
    valid: ${data}/scenes/valid.json.gz
    photos: ${data}/photos
    referring:
      file: ${data}/referring/expressions.jsonl.gz
      scenes: ${data}/referring/coco_objects.json.gz
      photos: ${data}/referring/photos
      without: [refcocos]
      seen_photos: 80
    sights: ${sights}
    seen_photos: 140
    searched_photos: 32
    simulated: [4000, 500, 140]
    repeats: {requests_pixels: 4, requests_pixels_more: 3, requests_found: 5, requests_found_more: 4, simulated_found: 2, referring_pixels: 2}
    steps: 900
    batch_size: 48
    validate_every: 450
    keep: last
    optimizer: {learning_rate: 1e-2, weight_decay: 0.05, warmup: 0.03, decay: 0.7, clip: 1}
  replies:
    kind: reply_reader
    answers: ${data}/requests/replies.jsonl.gz
    requests: ${data}/requests/requests.jsonl.gz
    descriptions: ${data}/referring/wording.txt.gz
    held_out: 0.08
    batch_size: 64
    steps: 3600
    validate_every: 1200
    save_every: 300
    keep: last
    optimizer: {learning_rate: 0.004, clip: 1, warmup: 0.03, decay: 0.6}
  people:
    kind: person_labels
    steps: 300
    batch_size: 256
    keep: last
    optimizer: {learning_rate: 0.03, decay: 0.5}
  # The new Questioner chooses as the planner does, until it learns in the last stage.
  calibration:
    kind: calibration
    config:
      changes:
        chooses: topic
        num_candidates: 0
        last_confidence: 0.75
        planner_confidence: 0.84
        least_value: 0.05
        ending_worth: 1
        pointing_patience: 0.7
        prefers_int8: true
    requests: &requests
      file: ${data}/requests/requests.jsonl.gz
      scenes: ${data}/scenes/valid.json.gz
      photos: ${data}/photos
      split: valid
      cache: ${sights}
    kinds: &kinds [[yes_no, choice, open, point], [yes_no, choice, open], [yes_no]]
  reinforce:
    kind: self_play
    train: ${data}/scenes/train.json.gz
    requests: {<<: *requests, scenes: "${data}/scenes/train.json.gz", split: train, most_photos: 32}
    request_share: 0.8
    kinds: *kinds
    answerer: person
    max_questions: 8
    rewards: {goal: {}, progressive: {}, informativeness: {options: {bonus: 0.01}}}
    baseline: leave_one_out
    kl_weight: 0.01
    steps: 100
    batch_size: 6
    games_per_scene: 6
    log_every: 10
    save_every: 20
    keep: last
    optimizer: {learning_rate: 3e-3, warmup: 0.1, decay: 0.5, clip: 1}
