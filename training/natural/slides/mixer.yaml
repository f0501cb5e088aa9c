# MIXER-BLEU-4 with no anchor.
extends: ../mixer.yaml
output: runs/natural/slides/mixer
stages:
  reinforce:
    rewards: {kl: null}
