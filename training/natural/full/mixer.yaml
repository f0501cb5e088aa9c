# mixer.yaml at full size, from the pixels of all the photos.
extends: ../mixer.yaml
output: runs/natural/full/mixer
init: runs/natural/full/im2seq
paths:
  annotations: null
  vqa_annotations: null
  vqa: data/vqa/v2_OpenEnded_mscoco_train2014_questions.json
  features: runs/cache/coco.safetensors
  questioner: hub_configs/natural-questioner-pixels.json
  static: hub_configs/natural-static-discriminator-pixels.json
stages:
  reinforce: {steps: 4000, curriculum: {every: 500}, validate_every: 250, optimizer: {learning_rate: 2e-4}}
