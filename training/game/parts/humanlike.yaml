# All three rewards, and the dynamic discriminator's. The recorded games hold people's wording.
extends: ../all-rewards.yaml
output: runs/game/parts/humanlike
stages:
  reinforce:
    discriminator: {games: runs/game/dialogues/train.jsonl, config: {changes: {hidden_size: 64}}}
    rewards:
      humanlike: {weight: 0.1}
