# What the policy-gradient rows share. Each of them adds its rewards.
extends: data.yaml
init: runs/natural/im2seq
stages:
  reinforce:
    kind: reinforce
    train: [{questions: "${train}", annotations: "${annotations}", features: "${features}"}]
    valid: [{questions: "${valid}", annotations: "${annotations}", features: "${features}"}]
    steps: 200
    batch_size: 64
    rewards:
      kl: {weight: 0.1} # Without it, a generator learns to repeat whichever word a discriminator likes.
    optimizer: {learning_rate: 5e-4, part_rates: {baseline: 5e-3}, warmup: 0.05, decay: 0.5, clip: 1}
