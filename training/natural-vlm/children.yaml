# The answer probe's picks for children, who soon talk of their own lives. Run natural-vlm/situated first.
output: runs/natural-vlm/children
init: runs/natural-vlm/situated
half: true
paths:
  written: training/natural-vlm/data
stages:
  probe:
    kind: answer_probe
    only_children: true
    repertoire: ${written}/repertoire.yaml
    train: ["${written}/picked-children.jsonl", "${written}/picked-talks-2.jsonl", "${written}/picked-talks-3.jsonl"]
    held_out: 0.1
    cache: runs/cache/turns
