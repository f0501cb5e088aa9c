# Person-like dialogues for the six rows, and the NewObject targets that they all leave out.
output: runs/game/dialogues
stages:
  new_objects:
    kind: hold_out
    scenes: data/scenes/train.json.gz
    file: ${output}/new_objects.json
    count: 10000
  train:
    kind: simulate
    scenes: data/scenes/train.json.gz
    file: ${output}/train.jsonl
    simulator: &person
      human_questions: data/guesswhat/human_questions.txt
      held_out: ${output}/new_objects.json
      jitter: 0.01
      games_per_scene: 8
  valid:
    kind: simulate
    scenes: data/scenes/valid.json.gz
    file: ${output}/valid.jsonl
    simulator: {<<: *person, games: 4000, seed: 1}
  test:
    kind: simulate
    scenes: data/scenes/test.json.gz
    file: ${output}/test.jsonl
    simulator: {<<: *person, games_per_scene: 1, seed: 2}
