# Im2Seq as the slides have it: it can't favour the names of the objects that it sees.
extends: ../im2seq.yaml
output: runs/natural/slides/im2seq
stages:
  likelihood:
    config: {changes: {copy_labels: false}}
