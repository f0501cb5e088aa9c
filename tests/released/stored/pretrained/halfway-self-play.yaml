output: halfway-self-play
init: game-vision-copy
stages:
  learn:
    kind: visual_self_play
    steps: 8
    batch_size: 4
    log_every: 1
    save_every: 6
    keep: last
    optimizer:
      learning_rate: 0.002
      decay: 0.5
    train: scenes.json
    photographed:
      scenes: scenes.json
      photos: photos
      cache: ${output}/training/appearance.safetensors
    rewards:
      goal: {}
      progressive: {}
      informativeness: {}
