# Dialogues of the planning asker, which sees the objects and asks relative questions.
output: runs/game/seeing-dialogues
stages:
  # For the Questioner and the Guesser: good questions, and one answer in ten wrong.
  planned_train:
    kind: simulate
    scenes: data/scenes/train.json.gz
    file: ${output}/planned-train.jsonl
    simulator: &planned {asker: planning, jitter: 0.01, answer_noise: 0.1, temperature: 0.1, games_per_scene: 3}
  planned_valid:
    kind: simulate
    scenes: data/scenes/valid.json.gz
    file: ${output}/planned-valid.jsonl
    simulator: {<<: *planned, games: 2000, seed: 1}
  # For the Oracle: all kinds of questions about all kinds of objects, with no wrong answer.
  varied_train:
    kind: simulate
    scenes: data/scenes/train.json.gz
    file: ${output}/varied-train.jsonl
    simulator: &varied
      asker: planning
      jitter: 0.01
      temperature: 0.3
      exploration: 0.25
      confidence: 0.995
      games_per_scene: 6
      seed: 2
  varied_valid:
    kind: simulate
    scenes: data/scenes/valid.json.gz
    file: ${output}/varied-valid.jsonl
    simulator: {<<: *varied, games: 2000, seed: 3}
