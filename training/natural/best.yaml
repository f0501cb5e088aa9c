# The best generator on annotated objects. Its questions are chosen by consensus, so it is decoded toward CIDEr-D.
extends: im2seq-vqa.yaml
output: runs/natural/best
stages:
  vqa:
    config: {changes: {dropout: 0.35}}
  likelihood:
    augment: {missed_objects: 0.1}
    steps: 1300
    validate_every: 1300
  static:
    kind: static_discriminator
    config: {file: "${static}"}
    train: [{questions: "${train}", annotations: "${annotations}"}]
    descriptive: [{questions: "${vqa}", annotations: "${vqa_annotations}", leave_out: ["${valid}", "${test}"]}]
    mismatched: 0.75
    steps: 1200
    optimizer: {learning_rate: 6e-3, warmup: 0.03, decay: 0.6, clip: 1, weight_decay: 0.1}
  selection:
    kind: selection
    selection: {samples: 128, candidates: 128, fluency: 0.02, judges: {static_discriminator: 1}}
