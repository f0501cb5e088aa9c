# The slides' D1 + D2, from our Im2Seq.
extends: d1-d2.yaml
output: runs/natural/slides/with-copying
init: runs/natural/slides/static-with-copying
