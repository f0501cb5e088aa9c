# SmolVLM2-2.2B on one GPU, with all the conversations and the pixels of all written questions. It has not been run.
extends: supervised.yaml
output: runs/natural-vlm/gpu
mixed_precision: bf16
stages:
  likelihood:
    config:
      changes: {base_model: HuggingFaceTB/SmolVLM2-2.2B-Instruct, base_revision: null, layers: null, image_size: null}
    conversations:
      - {file: data/album/written_questions.jsonl.gz, photos: data}
      - {file: training/natural-vlm/data/captions.jsonl}
      - {file: training/natural-vlm/data/openers.jsonl}
      - {file: training/natural-vlm/data/topics.jsonl}
      - {file: training/natural-vlm/data/contexts.jsonl}
      - {file: training/natural-vlm/data/children.jsonl}
      - {file: training/natural-vlm/data/talks.jsonl}
      - {file: training/natural-vlm/data/particulars.jsonl}
      - {file: training/natural-vlm/data/long-talks.jsonl}
    epochs: 2
    batch_size: 16
    save_every: 100
    optimizer: {learning_rate: 2e-4}
  particulars: null
