"""The processor time and memory that a checkpoint's finder takes on a photo, on one thread.

python benchmarks/finder_cost.py photo.jpg --dtype bfloat16 >> results/benchmarks/finder_cost.jsonl
"""

import argparse
import json
import resource
import time
from statistics import median

import torch

from askwell import FinderModel
from askwell.data import load_photo
from askwell.models._kernels.hardware import cpu_name
from askwell.models.checkpoint import Checkpoint
from askwell.vision import Finder

CASES = {"no labels": None, "nouns outside COCO": ["mug", "stapler"], "new words": ["oat milk", "white pawn"]}
"""Each case may load a model more than the one before."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("photo")
    parser.add_argument("--model", default="game-vision")
    parser.add_argument("--dtype", choices=("float32", "bfloat16"), default="float32")
    options = parser.parse_args()
    torch.set_num_threads(1)
    finder = Finder(Checkpoint.load(options.model).get("finder", FinderModel), dtype=getattr(torch, options.dtype))
    photo, processor = load_photo(options.photo), cpu_name()
    for case, labels in CASES.items():
        seconds = []
        for _ in range(4):
            start = time.process_time()
            finder(photo, labels)
            seconds.append(time.process_time() - start)
        result = {
            "case": case,
            "dtype": options.dtype,
            "processor": processor,
            "first_seconds": round(seconds[0], 1),
            "seconds": round(median(seconds[1:]), 2),
            "peak_gb": round(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20, 1),
        }
        print(json.dumps(result))


if __name__ == "__main__":
    main()
