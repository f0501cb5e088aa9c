# The shipped reader, with windows that hold most answers whole, and the told judge. Run natural-vlm/chatty first.
output: runs/natural-vlm/whole-answers
init: runs/natural-vlm/chatty
half: true
paths:
  picked: training/natural-vlm/data/picked-answers.jsonl
  written: training/natural-vlm/data
stages:
  whole_answers:
    kind: answer_reader
    goes_on: true
    max_tokens: 64
    train: ["${picked}", "${picked}", "${picked}", "${picked}", "${written}/veiled-losses.jsonl", "${written}/chatty-answers.jsonl"]
    held_out: 0.15
    batch_size: 16
    steps: 480
    validation_size: 400
    validate_every: 600
    save_every: 100
    keep: last
    optimizer: {learning_rate: 7e-4, clip: 1, warmup: 0.06, decay: 0.7}
  told:
    kind: told_judge
    goes_on: true
    talk: ["${written}/attentive-talks.jsonl"]
    picked: ["${picked}", "${written}/picked-more.jsonl"]
    repertoire: ${written}/repertoire.yaml
    steps: 700
    validation_size: 800
    keep: last
    optimizer: {learning_rate: 1.5e-3, clip: 1, warmup: 0.06, decay: 0.7}
