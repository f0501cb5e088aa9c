# The shipped `game-vision`: its reply reader, its calibration and its Questioner. Run game/requests first.
extends: vision.yaml
output: runs/game/player
init: runs/game/requests
stages:
  reading: null
  typical: null
  colours: null
  answers: null
  hints: null
  finder: null
  request_parsing: null
  request_ranking: null
