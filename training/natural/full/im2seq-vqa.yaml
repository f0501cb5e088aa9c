# im2seq-vqa.yaml at full size, from the pixels of all the photos.
extends: ../im2seq-vqa.yaml
output: runs/natural/full/im2seq-vqa
paths:
  annotations: null
  vqa_annotations: null
  vqa: data/vqa/v2_OpenEnded_mscoco_train2014_questions.json
  features: runs/cache/coco.safetensors
  questioner: hub_configs/natural-questioner-pixels.json
  static: hub_configs/natural-static-discriminator-pixels.json
stages:
  vocabulary: {scenes: []}
  vqa: {steps: 10000, optimizer: {learning_rate: 1e-3}}
  likelihood: {steps: 3000, validate_every: 250, optimizer: {learning_rate: 1e-3}}
