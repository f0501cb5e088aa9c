# The slides' D1 + D2, with our D2, which has also learned to refuse a question about another image.
extends: d1-d2.yaml
output: runs/natural/slides/with-mismatches
init: runs/natural/static
