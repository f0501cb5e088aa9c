# REINFORCE against D1, D2 and the judge of fit. Run natural-vlm/judges first. rows.py runs it with each reward.
output: runs/natural-vlm/d1-d2-fit
init: runs/natural-vlm/judges
paths:
  data: data
  written: training/natural-vlm/data
stages:
  reinforce:
    kind: reinforce
    conversations:
      - {file: "${written}/plain-openers.jsonl", count: 120}
      - {file: "${written}/plain-photos.jsonl", photos: "${data}"}
      - {file: "${written}/plain-talks.jsonl", count: 40}
    cache: runs/cache/descriptions
    rewards: {dynamic_discriminator: {weight: 0.5}, static_discriminator: {weight: 0.5}, fit_judge: {}}
    dynamic_config: {changes: {base_layers: 16, dropout: 0.3}}
    turns: {warmup: 6, generator: 4, discriminator: 1}
    samples: 4
    baseline: leave_one_out
    steps: 26
    batch_size: 6
    log_every: 4
    save_every: 12
    keep: last
    optimizer: {learning_rate: 1.5e-4, part_rates: {dynamic_discriminator: 1e-3}, clip: 1}
