"""How many annotated objects a checkpoint's finder finds and names, beside the detector that `game` uses.

    python benchmarks/recall.py --model game-vision --data data --split test --output results/benchmarks/recall.json

COCO photos get no labels, and count objects of 1% of the photo or more. Each set in `outside/` gets its own labels,
and counts all objects. An object is found if a box overlaps it by half.
"""

import argparse
import json
from collections import defaultdict
from dataclasses import replace
from itertools import islice, pairwise
from pathlib import Path

import numpy as np
import torch

from askwell import FinderModel
from askwell.core.files import progress
from askwell.core.records import Scene, SceneObject
from askwell.data import load_photo, read_scenes
from askwell.models.checkpoint import Checkpoint
from askwell.vision import Detector, Finder
from askwell.vision.appearances import photographed
from askwell.vision.boxes import areas, corners_of, overlaps, shares_inside
from askwell.vision.detector import NESTED_SHARE

OUTSIDE = ("aquarium", "groceries", "chess")
SCORE_EDGES = (0, 0.1, 0.3, 0.6, 1)
Counts = dict[str, list[tuple[float, float]]]
"""For each measure, every photo's numerator and denominator."""


def count_found(counts: Counts, name: str, truth: Scene, found: Scene, counted: torch.Tensor) -> None:
    """Recall, recall with the right label, and recall with the right label among the names."""
    hits = overlaps(corners_of(truth), corners_of(found)) >= 0.5
    rows = [
        (item.label, [other for other, hit in zip(found.objects, row, strict=True) if hit])
        for item, row, counts_too in zip(truth.objects, hits.tolist(), counted.tolist(), strict=True)
        if counts_too
    ]
    measures = {
        "recall": [bool(boxes) for _, boxes in rows],
        "recall_with_label": [any(box.label == label for box in boxes) for label, boxes in rows],
        "recall_with_name": [any(label in (box.label, *dict(box.names)) for box in boxes) for label, boxes in rows],
    }
    for measure, outcomes in measures.items():
        counts[f"{name}/{measure}"].append((sum(outcomes), len(outcomes)))
    counts[f"{name}/boxes"].append((len(found.objects), 1))


def count_scores(counts: Counts, truth: Scene, found: Scene, annotated: set[str]) -> None:
    """In each range of scores, the mean score and the share of boxes that are right. An object has one right box."""
    taken, outcomes = set(), []
    for item, row in zip(found.objects, overlaps(corners_of(found), corners_of(truth)), strict=True):
        free = [index for index in row.argsort(descending=True).tolist() if row[index] >= 0.5 and index not in taken]
        taken.update(free[:1])
        if item.label in annotated:
            outcomes.append((item.score, bool(free)))
    for low, high in pairwise(SCORE_EDGES):
        inside = [(score, right) for score, right in outcomes if low < score <= high]
        counts[f"scores/{low}-{high}/mean"].append((sum(score for score, _ in inside), len(inside)))
        counts[f"scores/{low}-{high}/right"].append((sum(right for _, right in inside), len(inside)))


def count_named(counts: Counts, truth: Scene, named: Scene, counted: torch.Tensor) -> None:
    """How annotated boxes are named when their labels are taken away."""
    pairs = [pair for *pair, counts_too in zip(truth.objects, named.objects, counted, strict=True) if counts_too]
    counts["naming/right"].append((sum(given.label == chosen.label for given, chosen in pairs), len(pairs)))
    counts["naming/claimed"].append((sum(chosen.names[0][1] for _, chosen in pairs), len(pairs)))
    counts["naming/among_names"].append((sum(given.label in dict(chosen.names) for given, chosen in pairs), len(pairs)))


def count_nested(counts: Counts, truth: Scene, counted: torch.Tensor) -> None:
    """Annotated objects that lie inside another of their label. Only one of such a pair can be found."""
    same = torch.tensor([[first.label == second.label for second in truth.objects] for first in truth.objects])
    inside = ((shares_inside(corners_of(truth)) >= NESTED_SHARE) & same).fill_diagonal_(False).any(dim=1)
    counts["annotations/nested"].append((int(inside[counted].sum()), int(counted.sum())))


def summary(pairs: list[tuple[float, float]]) -> dict:
    """The ratio, with a 95% interval from resampling photos."""
    table = np.array(pairs, dtype=float)
    drawn = table[np.random.default_rng(0).integers(len(table), size=(1000, len(table)))].sum(axis=1)
    interval = np.percentile(drawn[:, 0] / drawn[:, 1].clip(min=1), [2.5, 97.5]).round(3).tolist()
    return {
        "value": round(table[:, 0].sum() / max(table[:, 1].sum(), 1), 3),
        "interval": interval,
        "of": int(table[:, 1].sum()),
    }


def measure(finder: Finder, detector: Detector, file: Path, photos: Path, is_coco: bool, most: int | None) -> dict:
    scenes = [scene for scene in map(Scene.from_row, read_scenes(file)) if scene.objects]
    annotated = {item.label for scene in scenes for item in scene.objects}
    labels = None if is_coco else [category["name"] for category in json.loads(file.read_bytes())["categories"]]
    chosen, counts = list(islice(photographed(scenes, photos).values(), most)), defaultdict(list)
    for truth, path in progress(chosen, file.name):
        photo, counted = load_photo(path), areas(corners_of(truth)) >= (0.01 if is_coco else 0)
        found = finder(photo, labels)
        count_found(counts, "finder", truth, found, counted)
        count_found(counts, "detr", truth, detector(photo), counted)
        count_scores(counts, truth, found, set(labels or annotated))
        count_nested(counts, truth, counted)
        bare = replace(truth, objects=tuple(SceneObject("", item.box) for item in truth.objects), image=photo)
        count_named(counts, truth, finder.complete(bare, labels), counted)
    return {"photos": len(chosen)} | {name: summary(pairs) for name, pairs in counts.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--model", default="game-vision")
    parser.add_argument("--data", type=Path, default=Path("data"))
    parser.add_argument("--split", choices=("valid", "test"), default="valid")
    parser.add_argument("--photos", type=int, help="Only the first so many of each set.")
    parser.add_argument("--dtype", choices=("float32", "bfloat16"), default="float32")
    parser.add_argument("--output", type=Path, required=True)
    options = parser.parse_args()
    dtype, data, split = getattr(torch, options.dtype), options.data, options.split
    finder = Finder(Checkpoint.load(options.model).get("finder", FinderModel), dtype=dtype)
    sets = {"coco": (data / f"scenes/{split}.json.gz", data / "photos")}
    sets |= {name: (data / f"outside/{name}/{split}.json", data / f"outside/{name}/photos") for name in OUTSIDE}
    results, detector = {"split": split, "dtype": options.dtype}, Detector(dtype=dtype)
    for name, (file, photos) in sets.items():
        results[name] = measure(finder, detector, file, photos, name == "coco", options.photos)
    options.output.write_text(json.dumps(results, indent=1) + "\n")


if __name__ == "__main__":
    main()
