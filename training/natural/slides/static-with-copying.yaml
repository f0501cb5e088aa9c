# The slides' D2 beside our Im2Seq, which can favour the names of the objects that it sees.
extends: static.yaml
output: runs/natural/slides/static-with-copying
init: runs/natural/im2seq
