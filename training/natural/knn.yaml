# KNN: for each test image, the training question that agrees most with the others about its nearest images.
extends: data.yaml
output: runs/natural/knn
stages:
  retrieval:
    kind: retrieval
    train: [{questions: "${train}", annotations: "${annotations}", features: "${features}"}]
    queries: [{questions: "${test}", annotations: "${annotations}", features: "${features}"}]
    file: ${output}/predictions.jsonl
    neighbours: 30
