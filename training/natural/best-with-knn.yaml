# The best system on annotated objects: KNN's neighbours and the best generator's samples vote together, by CIDEr-D.
extends: knn.yaml
output: runs/natural/best-with-knn
init: runs/natural/best
stages:
  retrieval:
    samples: 96
