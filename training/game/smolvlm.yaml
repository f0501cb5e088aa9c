# SmolVLM-256M as the Questioner: it sees the pixels and no box, writes free text, and can stop.
# It imitates `game`'s planner, and then learns by the paper's three rewards. `game`'s Guesser makes the guess.
# The sizes suit 45 minutes on one core. training/game/smolvlm.py measures the outcome.
init: game
output: runs/game/smolvlm
mixed_precision: auto
stages:
  supervised:
    <<: &games
      policy: {file: hub_configs/questioner-smolvlm.json}
      train: data/scenes/train.json.gz
      valid: data/scenes/valid.json.gz
      photos: data/photos
      most_scenes: 240
      answerer: free_text
      validate_with: free_text
      validation_size: 24
      keep: last
      log_every: 5
      save_every: 10
    kind: imitation
    epochs: 4
    batch_size: 8
    optimizer: {learning_rate: 2e-3, warmup: 0.05, decay: 0.6, clip: 1}
  reinforce:
    <<: *games
    kind: self_play
    rewards: {goal: {}, progressive: {}, informativeness: {}}
    games_per_scene: 4
    baseline: leave_one_out
    steps: 50
    batch_size: 6
    optimizer: {learning_rate: 3e-4, warmup: 0.05, decay: 0.4, clip: 1}
