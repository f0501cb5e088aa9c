# Im2Seq: the Questioner, trained by likelihood on VQG.
extends: data.yaml
output: runs/natural/im2seq
stages:
  vocabulary:
    kind: vocabulary
    questions: ["${train}"]
    scenes: ["${annotations}"]
    min_count: 3
  vqa: null # im2seq-vqa.yaml fills this place
  likelihood:
    kind: likelihood
    config: {file: "${questioner}"}
    train: [{questions: "${train}", annotations: "${annotations}", features: "${features}"}]
    valid: [{questions: "${valid}", annotations: "${annotations}", features: "${features}"}]
    steps: 600
    batch_size: 128
    validate_every: 600
    optimizer: {learning_rate: 6e-3, warmup: 0.03, decay: 0.6, clip: 1, weight_decay: 0.1}
