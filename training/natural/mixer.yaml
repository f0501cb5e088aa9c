# MIXER-BLEU-4: REINFORCE on sentence BLEU takes over a person's question from its end.
extends: reinforce.yaml
output: runs/natural/mixer
stages:
  reinforce:
    rewards: {bleu: {weight: 2}}
    curriculum: {tokens: 2, every: 30}
