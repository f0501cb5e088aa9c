# d2.yaml at full size, from the pixels of all the photos.
extends: ../d2.yaml
output: runs/natural/full/d2
init: runs/natural/full/static
paths:
  annotations: null
  vqa_annotations: null
  vqa: data/vqa/v2_OpenEnded_mscoco_train2014_questions.json
  features: runs/cache/coco.safetensors
  questioner: hub_configs/natural-questioner-pixels.json
  static: hub_configs/natural-static-discriminator-pixels.json
stages:
  reinforce: {steps: 4000, rollouts: 8, validate_every: 250, optimizer: {learning_rate: 2e-4}}
