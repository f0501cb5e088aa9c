# The shipped `natural-vlm`. Run natural-vlm/supervised first.
extends: reinforce.yaml
output: runs/natural-vlm/shipped
half: true
stages:
  follow_ups:
    kind: vlm_likelihood
    train: [{questions: data/vqg/coco_train_all.csv, annotations: data/vqg/coco_objects.json.gz, count: 600}]
    teaching: {dialogues: training/natural-vlm/dialogues.yml}
    written: {first: 150, steered: 120, follow_ups: 680}
    epochs: 1
    batch_size: 10
    save_every: 50
    optimizer: {learning_rate: 4e-4, warmup: 0.1, decay: 0.7, clip: 1}
  screen:
    kind: vlm_screen
    train:
      - {questions: data/vqg/coco_train_all.csv, annotations: data/vqg/coco_objects.json.gz, count: 900}
      - {questions: data/vqg/flickr_train_all.csv, count: 400}
    written: {first: 900, follow_ups: 400}
    steps: 700
    validate_every: 700
    optimizer: {learning_rate: 2e-3, warmup: 0.05, decay: 0.6, clip: 1, weight_decay: 0.1}
  selection:
    kind: vlm_selection
    selection: {falling: 0.8, good_score: 0.45}
