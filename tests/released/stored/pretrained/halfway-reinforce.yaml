output: halfway-reinforce
init: natural-vlm-copy
stages:
  learn:
    kind: vlm_reinforce
    steps: 8
    batch_size: 4
    log_every: 1
    save_every: 6
    keep: last
    optimizer:
      learning_rate: 0.002
      decay: 0.5
    teaching:
      words: words.yaml
    train:
    - questions: q.csv
      false_words: 0
      steered: 0
    rewards:
      dynamic_discriminator: {}
      static_discriminator: {}
      fit_judge: {}
      kl: {}
