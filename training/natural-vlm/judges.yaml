# The supervised adapter with its screen, its judge of fit and the paper's D2. Run natural-vlm/supervised first.
output: runs/natural-vlm/judges
init: runs/natural-vlm/supervised
paths:
  data: data
  written: training/natural-vlm/data
stages:
  screen:
    kind: judge
    role: screen
    conversations:
      - {file: "${written}/screen.jsonl"}
      - {file: "${written}/particulars.jsonl", count: 400}
      - {file: "${written}/long-talks.jsonl", count: 300}
      - {file: "${written}/children.jsonl", count: 100}
    valid_conversations: [{file: "${written}/screen-valid.jsonl"}]
    graded_repeat: 4
    steps: 600
    keep: last
    optimizer: &optimizer {learning_rate: 2e-3, warmup: 0.05, decay: 0.6, clip: 1, weight_decay: 0.1}
  fit:
    kind: judge
    config: {changes: {reads_prompt: true}}
    conversations:
      - {file: "${written}/graded.jsonl", skip: 70}
      - {file: "${written}/particulars.jsonl", count: 500}
      - {file: "${written}/long-talks.jsonl", count: 400}
      - {file: "${written}/topics.jsonl", count: 100}
      - {file: "${written}/children.jsonl", count: 100}
    valid_conversations: [{file: "${written}/graded.jsonl", count: 70}]
    misfits: 1
    graded_repeat: 2
    steps: 600
    validate_every: 100
    optimizer: *optimizer
  natural:
    kind: static_discriminator
    config: {changes: {reads_prompt: true, gamma: 2}}
    conversations: [{file: "${written}/particulars.jsonl", count: 720}]
    valid_conversations: [{file: "${written}/particulars.jsonl", skip: 720}]
    descriptive:
      - questions: ${data}/vqa/questions.json.gz
        annotations: ${data}/vqa/coco_objects.json.gz
        count: 2000
        leave_out: ["${data}/vqg/coco_val_all.csv", "${data}/vqg/coco_test_all.csv"]
    mismatched: 0.3
    steps: 200
    keep: last
    optimizer: *optimizer
