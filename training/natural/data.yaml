# Where the seven rows find their data. Each of them extends this file.
mixed_precision: auto
paths:
  train: data/vqg/coco_train_all.csv
  valid: data/vqg/coco_val_all.csv
  test: data/vqg/coco_test_all.csv
  annotations: data/vqg/coco_objects.json.gz
  vqa: data/vqa/questions.json.gz
  vqa_annotations: data/vqa/coco_objects.json.gz
  features: null
  questioner: hub_configs/natural-questioner-small.json
  static: hub_configs/natural-static-discriminator-small.json
