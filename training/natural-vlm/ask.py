"""Write a checkpoint's top three questions about the test photos. It runs on the previous release too.

python training/natural-vlm/ask.py MODEL results/natural/judged/NAME.json
"""

import json
import time
from pathlib import Path

import typer
from photos import SETS, photos_of
from transformers import pipeline

import askwell


def main(model: str, output: Path, count: int = 20, skip: int = 40, split: str = "test") -> None:
    """Ask about `count` photos of each set, one at a time, and record the processor time of each call.

    The first 40 test photos are skipped, since their verdicts have shaped the model.
    """
    source = model if Path(model).is_dir() else askwell.checkpoint(model)
    ask, found = pipeline("visual-question-generation", model=source, device="cpu"), {}
    for name, photo in [(each, photo) for each in SETS for photo in photos_of(each, split, skip + count)[skip:]]:
        began = time.process_time()
        questions = [each["question"] for each in ask(str(photo), num_questions=3)]
        found[str(photo)] = {"set": name, "questions": questions, "seconds": round(time.process_time() - began, 2)}
        output.write_text(json.dumps(found, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    typer.run(main)
