# `askwell serve` in a container. docs/deployment.md says how to build and run it.
FROM python:3.11-slim

# PyPI's own build of torch brings several gigabytes of CUDA libraries.
ARG TORCH_INDEX=https://download.pytorch.org/whl/cpu
COPY constraints.txt /askwell/
RUN pip install --no-cache-dir --constraint /askwell/constraints.txt --index-url "$TORCH_INDEX" torch
COPY . /askwell
RUN pip install --no-cache-dir --constraint /askwell/constraints.txt "/askwell[serve]"

RUN useradd --create-home askwell
USER askwell
EXPOSE 8000
ENTRYPOINT ["askwell", "serve", "--host", "0.0.0.0", "--port", "8000", "--preload"]
