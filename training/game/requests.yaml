# A new request reader for a checkpoint that has a finder and an Oracle for photos. docs/requests.md has the method.
extends: vision.yaml
output: runs/game/requests
init: game-vision
stages:
  reading: null
  typical: null
  colours: null
  answers: null
  hints: null
  finder: null
  replies: null
  people: null
  calibration: null
  reinforce: null
