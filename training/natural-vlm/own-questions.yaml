# Teach natural-vlm your style from questions alone: a .txt file with one a line, or a table with a `question` column.
#   askwell train natural-vlm/own-questions paths.questions=my_questions.txt
extends: own-photos.yaml
output: runs/natural-vlm/own-questions
paths:
  questions: questions.txt
stages:
  likelihood:
    train: []
    alone: ["${questions}"]
