# Teach natural-vlm your style from questions alone: a .txt file with one a line, a JSON list, or a table.
#   askwell train natural-vlm/own-questions paths.questions=my_questions.txt
extends: own-photos.yaml
output: runs/natural-vlm/own-questions
paths:
  questions: questions.txt
stages:
  likelihood:
    train: []
    alone: ["${questions}"]
