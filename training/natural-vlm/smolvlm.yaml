# The supervised recipe on the smaller SmolVLM-256M. It has not been run to its end.
extends: supervised.yaml
output: runs/natural-vlm/smolvlm
stages:
  likelihood:
    config:
      changes: {base_model: HuggingFaceTB/SmolVLM-256M-Instruct, base_revision: null}
