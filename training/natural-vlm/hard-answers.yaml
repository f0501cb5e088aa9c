# The answer reader, taught that fond talk in the past tense is no sorrow. Run natural-vlm/listening first.
# The file holds answers that the first reader took for sad, and others like them. Listing it again repeats it.
output: runs/natural-vlm/hard-answers
init: runs/natural-vlm/listening
half: true
paths:
  hard: training/natural-vlm/data/hard-answers.jsonl
stages:
  hard_answers:
    kind: answer_reader
    goes_on: true
    train: ["${hard}", "${hard}", "${hard}", "${hard}", "${hard}"]
    held_out: 0.07
    batch_size: 16
    steps: 300
    save_every: 100
    keep: last
    optimizer: {learning_rate: 7e-4, clip: 1, warmup: 0.06, decay: 0.7}
