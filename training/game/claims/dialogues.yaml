# The simulated dialogues that every seed of rows.py learns from.
output: runs/game/claims/dialogues
stages:
  train:
    kind: simulate
    scenes: data/scenes/train.json.gz
    file: ${output}/train.jsonl
    simulator: &person {human_questions: data/guesswhat/human_questions.txt, jitter: 0.01, games_per_scene: 6}
  valid:
    kind: simulate
    scenes: data/scenes/valid.json.gz
    file: ${output}/valid.jsonl
    simulator: {<<: *person, games: 1000, seed: 1}
