# The shipped answer reader, taught to read the question too, and losses that are only implied.
# Run natural-vlm/hard-answers first.
# The file has each kind of cue in answers that tell of a death, and in harmless ones. Listing it again repeats it.
output: runs/natural-vlm/veiled-losses
init: runs/natural-vlm/hard-answers
half: true
paths:
  hard: training/natural-vlm/data/hard-answers.jsonl
  veiled: training/natural-vlm/data/veiled-losses.jsonl
stages:
  veiled_losses:
    kind: answer_reader
    goes_on: true
    train: ["${veiled}", "${veiled}", "${veiled}", "${veiled}", "${hard}", "${hard}", "${hard}"]
    ordinary_talk: [training/natural-vlm/data/plain-talks.jsonl, training/natural-vlm/data/plain-talks.jsonl]
    held_out: 0.07
    batch_size: 16
    steps: 420
    validation_size: 300
    save_every: 100
    keep: last
    optimizer: {learning_rate: 7e-4, clip: 1, warmup: 0.06, decay: 0.7}
