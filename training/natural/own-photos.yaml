# Fine-tune the shipped checkpoint on a folder of photos and a table of questions about them:
#   askwell train natural/own-photos paths.photos=my_photos paths.questions=my_questions.csv
output: runs/natural/own-photos
init: natural
paths:
  photos: photos
  questions: questions.csv
stages:
  look:
    kind: look
    photos: ${photos}
    features: ${output}/training/features.safetensors
    detections: ${output}/training/detections.json
  new_words:
    kind: new_words
    questions: ["${questions}"]
  likelihood:
    kind: likelihood
    train:
      - questions: ${questions}
        features: ${output}/training/features.safetensors
        detections: ${output}/training/detections.json
    augment: {missed_objects: 0.1, no_objects: 0.1, no_features: 0.1}
    epochs: 8
    batch_size: 16
    optimizer: {learning_rate: 2e-3, warmup: 0.1, decay: 0.5, clip: 1}
  selection: # The discriminators know other people's questions, so they get no say.
    kind: selection
    selection: {judges: {}}
