# The three classifiers with which `natural-vlm` listens. They learn from examples in the package, and need no data.
output: runs/natural-vlm/listening
seed: 0
half: true
mixed_precision: auto
stages:
  answer_reader:
    kind: answer_reader
    config:
      changes:
        labels: [
          ordinary, unclear, death, pet, sad, painful, refusal, stop, forgotten, not_heard, correction, question,
          bare_no, other_language,
        ]
        encoder: intfloat/e5-base-v2
        encoder_revision: f52bf8ec8c7124536f0efb74aca902b2995e5bcd
        adapted_layers: 6
        rank: 8
        max_tokens: 44
    held_out: 0.07
    batch_size: 16
    epochs: 3
    validate_every: 400
    save_every: 100
    optimizer: {learning_rate: 1.2e-3, clip: 1, warmup: 0.06, decay: 0.7}
  tact_judge:
    kind: tact_judge
    config:
      changes: {labels: [fine, death, living], encoder_revision: 1110a243fdf4706b3f48f1d95db1a4f5529b4d41, rank: 8}
    epochs: 8
    validate_every: 200
  told_judge:
    kind: told_judge
    config:
      changes:
        labels: [open, told]
        encoder: cross-encoder/ms-marco-MiniLM-L6-v2
        encoder_revision: 233902d25c440f23af6f7d6e94d2946bac0bee0a
        rank: 8
    epochs: 4
    validate_every: 200
    optimizer: {learning_rate: 1e-3, clip: 1, warmup: 0.06, decay: 0.7}
