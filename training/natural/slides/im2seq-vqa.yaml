# The same, pre-trained on VQA.
extends: ../im2seq-vqa.yaml
output: runs/natural/slides/im2seq-vqa
stages:
  vqa:
    config: {changes: {copy_labels: false}}
