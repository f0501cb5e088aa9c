# The three shipped classifiers, taught the talk of a whole conversation. Run natural-vlm/veiled-losses first.
# Listing a file again repeats it.
output: runs/natural-vlm/chatty
init: runs/natural-vlm/veiled-losses
half: true
paths:
  chatty: training/natural-vlm/data/chatty-answers.jsonl
  veiled: training/natural-vlm/data/veiled-losses.jsonl
  talks: training/natural-vlm/data/attentive-talks.jsonl
stages:
  chatty_answers:
    kind: answer_reader
    goes_on: true
    train: ["${chatty}", "${chatty}", "${chatty}", "${veiled}"]
    ordinary_talk: ["${talks}"]
    held_out: 0.07
    batch_size: 16
    steps: 560
    validation_size: 300
    validate_every: 600
    save_every: 100
    keep: last
    optimizer: {learning_rate: 7e-4, clip: 1, warmup: 0.06, decay: 0.7}
  tact:
    kind: tact_judge
    goes_on: true
    epochs: 6
    keep: last
  told:
    kind: told_judge
    goes_on: true
    talk: [training/natural-vlm/data/plain-talks.jsonl, "${talks}"]
    steps: 400
    validation_size: 600
    keep: last
    optimizer: {learning_rate: 1.5e-3, clip: 1, warmup: 0.06, decay: 0.7}
