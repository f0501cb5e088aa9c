# d1.yaml at full size, from the pixels of all the photos.
extends: ../d1.yaml
output: runs/natural/full/d1
init: runs/natural/full/im2seq
paths:
  annotations: null
  vqa_annotations: null
  vqa: data/vqa/v2_OpenEnded_mscoco_train2014_questions.json
  features: runs/cache/coco.safetensors
  questioner: hub_configs/natural-questioner-pixels.json
  static: hub_configs/natural-static-discriminator-pixels.json
stages:
  reinforce: {steps: 5200, turns: {warmup: 200}, rollouts: 8, validate_every: 250, optimizer: {learning_rate: 2e-4}}
