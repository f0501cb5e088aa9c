# Adds D2 to Im2Seq's checkpoint. d2.yaml and d1-d2.yaml begin here.
extends: data.yaml
output: runs/natural/static
init: runs/natural/im2seq
stages:
  static:
    kind: static_discriminator
    config: {file: "${static}"}
    train: [{questions: "${train}", annotations: "${annotations}", features: "${features}"}]
    valid: [{questions: "${valid}", annotations: "${annotations}", features: "${features}"}]
    descriptive:
      - {questions: "${vqa}", annotations: "${vqa_annotations}", features: "${features}", leave_out: ["${valid}", "${test}"]}
    mismatched: 0.75
    steps: 1200
    batch_size: 64
    validate_every: 1200
    validation_size: 5000
    optimizer: {learning_rate: 6e-3, warmup: 0.03, decay: 0.6, clip: 1, weight_decay: 0.1}
