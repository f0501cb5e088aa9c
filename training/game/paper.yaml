# The sizes and settings of Zhang et al., for the human games and VGG-16 fc8 features (see `askwell features`).
# For another row of their table, switch rewards off: stages.reinforce.rewards.progressive=null
output: runs/game/paper
paths:
  train: data/guesswhat/guesswhat.train.jsonl.gz
  valid: data/guesswhat/guesswhat.valid.jsonl.gz
  features: data/guesswhat/fc8.safetensors
stages:
  new_objects:
    kind: hold_out
    scenes: ${train}
    file: ${output}/training/new_objects.json
    unplayed_in: ${train}
  vocabulary:
    kind: vocabulary
    questions: ["${train}"]
    scenes: ["${train}"]
    min_count: 3
  # The paper gives no number of supervised epochs. The best weights on the validation games are kept.
  oracle: &supervised
    kind: supervised
    model: oracle
    config: {file: hub_configs/oracle-paper.json}
    train: ["${train}"]
    valid: ["${valid}"]
    status: [success]
    unknown_rate: 0
    epochs: 15
    batch_size: 12 # games, which hold about the paper's 64 questions
    optimizer: {learning_rate: 1e-4}
    validate_every: 3000
    validation_size: 25000
  guesser:
    <<: *supervised
    model: guesser
    config: {file: hub_configs/guesser-paper.json}
    batch_size: 64
    validate_every: 1500
  questioner:
    <<: *supervised
    model: questioner
    config: {file: hub_configs/questioner-paper.json}
    features: ${features}
    batch_size: 32
  reinforce:
    kind: self_play
    train: ${train}
    valid: ${valid}
    features: ${features}
    held_out: ${output}/training/new_objects.json
    rewards:
      goal: {options: {round_weight: 0.1}}
      progressive: {}
      informativeness: {options: {bonus: 0.1}}
    max_questions: 5
    baseline_size: 100
    epochs: 100
    batch_size: 64
    optimizer: {name: sgd, learning_rate: 1e-3, clip: 5}
    validate_every: 730
    validation_size: 10000
