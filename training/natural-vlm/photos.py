"""The photos on which natural-vlm is judged: a seeded sample of each set's split."""

import csv
from pathlib import Path
from random import Random

DATA, SETS = Path("data"), ("album", "everyday", "coco")


def photos_of(name: str, split: str, count: int) -> list[Path]:
    """The first `count` photos of a fixed shuffle. COCO's are those of VQG's split."""
    if name == "coco":
        with (DATA / f"vqg/coco_{split.replace('valid', 'val')}_all.csv").open(encoding="utf-8") as file:
            paths = [DATA / f"photos/{int(row['image_id']):012d}.jpg" for row in csv.DictReader(file)]
    else:
        paths = list((DATA / name / split).iterdir())
    found = sorted(path for path in paths if path.exists())
    Random(0).shuffle(found)
    return found[:count]
