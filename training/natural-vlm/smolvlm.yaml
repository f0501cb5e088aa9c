# A policy that sees the photo itself. This short run only shows that it trains; raise `count` and `steps` for real use.
output: runs/natural-vlm/smolvlm
init: natural-vlm # For the namer and the judges.
mixed_precision: auto
stages:
  likelihood:
    kind: vlm_likelihood
    config:
      changes:
        base_model: HuggingFaceTB/SmolVLM-256M-Instruct
        layers: 15
        image_options: {do_image_splitting: false}
    train: &photos [{questions: data/vqg/coco_train_all.csv, photos: data/photos, count: 16}]
    valid: [{questions: data/vqg/coco_val_all.csv, photos: data/photos, count: 4}]
    steps: 12
    batch_size: 1
    log_every: 4
    validate_every: 6
    optimizer: {learning_rate: 1e-3, warmup: 0.1, decay: 0.5, clip: 1}
  reinforce:
    kind: vlm_reinforce
    train: *photos
    rewards: {dynamic_discriminator: {}, static_discriminator: {}, fit_judge: {}, kl: {weight: 0.005}}
    steps: 2
    batch_size: 1
    optimizer: {learning_rate: 1e-4, clip: 1}
