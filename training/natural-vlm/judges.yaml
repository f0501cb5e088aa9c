# The adapter with its screen, its judge of fit and the paper's D2. Run natural-vlm/plain first.
output: runs/natural-vlm/judges
init: runs/natural-vlm/plain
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
      - {file: "${written}/plain-talks.jsonl", count: 100}
    valid_conversations: [{file: "${written}/screen-valid.jsonl"}]
    graded_repeat: 4
    steps: 600
    keep: last
    optimizer: {learning_rate: 2e-3, warmup: 0.05, decay: 0.6, clip: 1, weight_decay: 0.1}
  fit:
    kind: judge
    config: {changes: {base_layers: 16, dropout: 0.3}}
    conversations:
      - {file: "${written}/plain-graded.jsonl", photos: "${data}", skip: 50}
      - {file: "${written}/plain-openers.jsonl", count: 40}
    valid_conversations: [{file: "${written}/plain-graded.jsonl", photos: "${data}", count: 50}]
    cache: runs/cache/descriptions
    misfits: 1
    steps: 400
    validate_every: 100
    keep: last
    optimizer: &probe {learning_rate: 3e-4, warmup: 0.05, decay: 0.8, clip: 1, weight_decay: 10}
  natural:
    kind: static_discriminator
    config: {changes: {base_layers: 16, dropout: 0.3, gamma: 2}}
    conversations:
      - {file: "${written}/plain-openers.jsonl", count: 60}
      - {file: "${written}/plain-photos.jsonl", photos: "${data}"}
    valid_conversations: [{file: "${written}/plain-openers.jsonl", skip: 600}]
    cache: runs/cache/descriptions
    descriptive:
      - questions: ${data}/vqa/questions.json.gz
        annotations: ${data}/vqa/coco_objects.json.gz
        count: 2000
        leave_out: ["${data}/vqg/coco_val_all.csv", "${data}/vqg/coco_test_all.csv"]
    mismatched: 0.3
    steps: 150
    keep: last
    optimizer: *probe
