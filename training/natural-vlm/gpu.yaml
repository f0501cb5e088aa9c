# A policy of 2.2 billion parameters that sees the photo, for one GPU. It needs VQG's COCO photos in data/photos.
# It has not been run: its sizes and rates are a start. For a causal language model, set `base_model` in
# natural-vlm/supervised instead, which learns from all the questions, with or without photos.
extends: smolvlm.yaml
output: runs/natural-vlm/gpu
mixed_precision: bf16
stages:
  likelihood:
    config:
      changes: {base_model: HuggingFaceTB/SmolVLM2-2.2B-Instruct, layers: null}
    train: &photos [{questions: data/vqg/coco_train_all.csv, photos: data/photos}]
    valid: &held_out [{questions: data/vqg/coco_val_all.csv, photos: data/photos, count: 200}]
    steps: null
    epochs: 2
    batch_size: 4
    accumulation: 4
    log_every: 20
    validate_every: 100
    optimizer: {learning_rate: 2e-4}
  reinforce:
    train: *photos
    valid: *held_out
    validation_size: 32
    likelihood_weight: 2
    steps: 300
    batch_size: 4
    accumulation: 2
    validate_every: 50
    optimizer: {learning_rate: 2e-5, warmup: 0.1, decay: 0.3}
