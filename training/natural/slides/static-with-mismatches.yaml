# The slides' Im2Seq beside our D2, which also learns to refuse a question about another image.
extends: ../static.yaml
output: runs/natural/slides/static-with-mismatches
init: runs/natural/slides/im2seq
