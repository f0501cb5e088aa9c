"""The memory of a process that serves one pipeline, on Linux: its peak, and whether it grows from call to call.

    python benchmarks/memory.py data/photos game-vision --dtype float32 --calls 2000

Every `--every`-th call has a new photo. For the game, the calls between are later turns with typed answers.
Natural questions have a new photo in every call, and a follow-up.
The peak counts the mapped pages of weight files. Growth is that of the process's own memory, by fifths of the calls.
"""

import argparse
import json
import re
from itertools import cycle
from pathlib import Path

import torch

from askwell import GuessWhatPipeline, VisualQuestionGenerationPipeline
from askwell.core.files import progress
from askwell.data.photos import find_photos


def gigabytes(field: str) -> float:
    return round(int(re.search(rf"{field}:\s+(\d+)", Path("/proc/self/status").read_text())[1]) * 1024 / 1e9, 3)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder")
    parser.add_argument("model", choices=["game-vision", "natural-vlm"])
    parser.add_argument("--dtype")
    parser.add_argument("--backend")
    parser.add_argument("--calls", type=int, default=5)
    parser.add_argument("--every", type=int, default=50)
    parser.add_argument("--hint", help="for the game; it needs the text tower too")
    settings = parser.parse_args()
    plays, photos, own = settings.model == "game-vision", cycle(find_photos(settings.folder).values()), []
    kind = GuessWhatPipeline if plays else VisualQuestionGenerationPipeline
    pipeline = kind.load(
        settings.model, settings.dtype and getattr(torch, settings.dtype), device="cpu", backend=settings.backend
    )
    for call in progress(range(settings.calls), "Calling"):
        if not plays:
            [first, *_] = pipeline(photo := next(photos), num_questions=3)
            pipeline(photo, history=[{"question": first["question"], "answer": "That was with my sister Anna."}])
        elif call % settings.every == 0:
            move, history = pipeline(next(photos), hint=settings.hint), []
        else:
            answer = "yeah" if call % 3 == 0 else "nope"
            history = [*history, {"question": move["question"], "answer": answer}] if move["question"] else []
            move = pipeline(move["scene"], history=history, hint=settings.hint)
        own += [gigabytes("RssAnon")] * ((call + 1) * 5 % settings.calls == 0)
    used = {"precision": str(pipeline.checkpoint.frozen_dtype).removeprefix("torch.")}
    print(json.dumps(vars(settings) | used | {"peak_gb": gigabytes("VmHWM"), "own_gb": own}))


if __name__ == "__main__":
    main()
