# seeing.yaml's player, with a Questioner that only knows which categories are present.
extends: ../seeing.yaml
output: runs/game/parts/without-objects
init: runs/game/seeing
stages:
  vocabulary: null
  oracle: null
  guesser: null
  questioner:
    config: {changes: {views: [tags]}}
