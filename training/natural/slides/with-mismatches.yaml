# The slides' D1 + D2, with our D2.
extends: d1-d2.yaml
output: runs/natural/slides/with-mismatches
init: runs/natural/slides/static-with-mismatches
