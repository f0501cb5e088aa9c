# The shipped `natural-vlm`: REINFORCE against D1, D2 and the judge of fit, and the calibration of its scores.
# Run natural-vlm/judges first. The shipped folder also holds the three classifiers of natural-vlm/listening.
output: runs/natural-vlm/shipped
init: runs/natural-vlm/judges
half: true
paths:
  written: training/natural-vlm/data
stages:
  reinforce:
    kind: reinforce
    conversations:
      - {file: "${written}/particulars.jsonl", count: 720}
      - {file: "${written}/talks.jsonl", skip: 660}
    rewards: {dynamic_discriminator: {weight: 0.5}, static_discriminator: {weight: 0.5}, fit_judge: {}}
    dynamic_config: {changes: {reads_prompt: true}}
    turns: {warmup: 12, generator: 3, discriminator: 1}
    samples: 4
    baseline: leave_one_out
    kl_weight: 0.02
    steps: 44
    batch_size: 6
    log_every: 4
    save_every: 12
    keep: last
    optimizer: {learning_rate: 5e-5, part_rates: {dynamic_discriminator: 3e-3}, clip: 1}
  selection:
    kind: selection
    selection: {width: 12, depth: 3, least: {screen: 0.5}, good_score: 0.48, falling: 0.8, sameness: 0.7}
    calibration: [{file: "${written}/graded.jsonl", count: 70}]
