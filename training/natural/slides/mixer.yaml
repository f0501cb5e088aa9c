# MIXER-BLEU-4 as the slides have it, with no anchor.
extends: ../mixer.yaml
output: runs/natural/slides/mixer
init: runs/natural/slides/im2seq
stages:
  reinforce:
    rewards: {kl: null}
    optimizer: {learning_rate: 1e-4}
