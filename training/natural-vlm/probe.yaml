# The answer probe, which picks from the repertoire and gives a second opinion on sorrow. Run natural-vlm/curious first.
output: runs/natural-vlm/probe
init: runs/natural-vlm/curious
paths:
  written: training/natural-vlm/data
stages:
  probe:
    kind: answer_probe
    config: {changes: {layers: [20, 28]}}
    repertoire: ${written}/repertoire.yaml
    train:
      - ${written}/picked-answers.jsonl
      - ${written}/picked-more.jsonl
      - ${written}/picked-talks-1.jsonl
      - ${written}/picked-talks-2.jsonl
      - ${written}/picked-talks-3.jsonl
      - ${written}/veiled-losses.jsonl
    held_out: 0.15
    cache: runs/cache/turns
