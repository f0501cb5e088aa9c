"""Write natural-vlm's first question about a topic, given in words and as an unlabelled box, for a judge to mark.

    python training/natural-vlm/about.py ask
    python training/natural-vlm/about.py count

The topics are annotated objects of test photos, other than people. The judge sets each `is_about` to true or false.
"""

import json
from pathlib import Path
from random import Random

import typer
from photos import DATA

from askwell import VisualQuestionGenerationPipeline
from askwell.core.files import progress
from askwell.core.records import Scene
from askwell.data.scenes import read_scenes
from askwell.metrics.results import write_result
from askwell.metrics.statistics import tally
from askwell.vision.appearances import photographed

QUESTIONS, LEAST_SHARE = Path("results/natural/about/questions.jsonl"), 0.02
command = typer.Typer()


@command.command()
def ask(count: int = 30, skip: int = 50, split: str = "test") -> None:
    """Ask about one object that covers 2% of the photo or more, in each of `count` photos.

    The first 50 test photos are skipped, since earlier models were judged on them.
    """
    asker, random = VisualQuestionGenerationPipeline.load("natural-vlm", device="cpu"), Random(0)
    found = photographed(map(Scene.from_row, read_scenes(DATA / f"scenes/{split}.json.gz")), DATA / "photos").values()
    cases = []
    for scene, photo in random.sample(list(found), len(found)):
        large = [x for x in scene.objects if x.box.width * x.box.height >= LEAST_SHARE * scene.width * scene.height]
        if things := [item for item in large if item.label != "person"]:
            cases.append((scene, photo, random.choice(things)))
    QUESTIONS.parent.mkdir(exist_ok=True)
    with QUESTIONS.open("w", encoding="utf-8") as file:
        for scene, photo, item in progress(cases[skip : skip + count], "Asking"):
            (x, y, width, height), given = item.box, {"image": str(photo), "width": scene.width, "height": scene.height}
            box = {"xmin": x, "ymin": y, "xmax": x + width, "ymax": y + height}
            for way, about in {"words": f"the {item.label}", "box": box}.items():
                row = {"photo": str(photo), "thing": item.label, "box": box, "way": way}
                row |= {"question": asker(given, about=about)[0]["question"], "is_about": None}
                print(json.dumps(row), file=file, flush=True)


@command.command()
def count() -> None:
    """The share of the questions that are about their thing."""
    rows = [json.loads(line) for line in QUESTIONS.read_text(encoding="utf-8").splitlines()]
    metrics = {way: tally(row["is_about"] for row in rows if row["way"] == way) for way in ("words", "box")}
    write_result(QUESTIONS.with_name("summary.json"), "natural", {"labels": "model-labelled"}, metrics)
    print(json.dumps(metrics))


if __name__ == "__main__":
    command()
