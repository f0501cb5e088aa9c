# Im2Seq, pre-trained on the VQA questions that aren't about VQG's validation or test images.
extends: im2seq.yaml
output: runs/natural/im2seq-vqa
stages:
  vqa:
    kind: likelihood
    config: {file: "${questioner}"}
    train:
      - {questions: "${vqa}", annotations: "${vqa_annotations}", features: "${features}", leave_out: ["${valid}", "${test}"]}
    steps: 400
    batch_size: 128
    optimizer: {learning_rate: 6e-3, warmup: 0.03, clip: 1, weight_decay: 0.1}
  likelihood:
    config: null
