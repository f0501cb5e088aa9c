# REINFORCE against all three judges, from the output of natural-vlm/supervised. The other rows each leave some out.
output: runs/natural-vlm/reinforce
init: runs/natural-vlm/supervised
mixed_precision: auto
stages:
  reinforce:
    kind: vlm_reinforce
    train: [{questions: data/vqg/coco_train_all.csv, annotations: data/vqg/coco_objects.json.gz, count: 400}]
    written: {first: 300}
    kept: {steered: 30, follow_ups: 90}
    valid: [{questions: data/vqg/coco_val_all.csv, annotations: data/vqg/coco_objects.json.gz, count: 140}]
    rewards:
      dynamic_discriminator: {}
      static_discriminator: {}
      fit_judge: {}
      kl: {weight: 0.005}
    likelihood_weight: 2
    steps: 40
    batch_size: 6
    keep: last
    log_every: 5
    save_every: 10
    optimizer: {learning_rate: 1e-4, warmup: 0.1, decay: 0.3, clip: 1}
