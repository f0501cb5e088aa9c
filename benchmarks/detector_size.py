"""What the size at which the detector sees a photo costs in time, and gives to a natural checkpoint's questions.

python benchmarks/detector_size.py data/vqg/coco_val_all.csv data/photos [--output FILE]
"""

import argparse
import json
import statistics
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from askwell import VisualQuestionGenerationPipeline
from askwell.core.files import progress
from askwell.core.records import Scene
from askwell.data.photo_folder import PhotoFolder
from askwell.data.photos import load_photo
from askwell.data.questions import read_questions
from askwell.metrics.results import write_result
from askwell.metrics.text_evaluation import TextEvaluation
from askwell.natural.generation import generate_questions
from askwell.vision.detector import Detector, sized

SHORTER_SIDES = (400, 320, 288, 256, 224)


def detect(detector: Detector, photos: Sequence[Path]) -> Iterator[tuple[Scene, float]]:
    """Each photo's scene, and the seconds that it took."""
    for photo in map(load_photo, progress(photos, "Detecting")):
        start = time.perf_counter()
        scene = detector(photo)
        yield replace(scene, image=None), time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("questions")
    parser.add_argument("folder")
    parser.add_argument("--model", default="natural")
    parser.add_argument("--output", help="also write a result file")
    settings = parser.parse_args()

    album, ask = PhotoFolder(settings.folder), VisualQuestionGenerationPipeline.load(settings.model, device="cpu")
    rows = [row for row in read_questions(settings.questions) if album.find(row["image_id"])]
    photos = [album.get(row["image_id"]) for row in rows]
    features = [ask.reader.backbone([load_photo(photo)])[0] for photo in progress(photos, "Looking")]
    evaluation = TextEvaluation([row["questions"] for row in rows], ["bleu", "cider"])
    metrics, asked = {}, []
    for side in SHORTER_SIDES:
        detector = Detector(**ask.reader.detector.description | {"preprocessing": sized(side)})
        scenes, seconds = zip(*detect(detector, photos), strict=True)
        scenes = [replace(scene, features=vector) for scene, vector in zip(scenes, features, strict=True)]
        asked.append(generate_questions(ask.checkpoint, scenes))
        metrics[str(side)] = evaluation.figures(asked[-1]) | {
            "lead_over_largest": evaluation.compare(asked[-1], asked[0]),
            "same_as_largest": statistics.mean(a == b for a, b in zip(asked[-1], asked[0], strict=True)),
            "objects_per_photo": statistics.mean(len(scene.objects) for scene in scenes),
            "median_seconds": round(statistics.median(seconds), 3),
        }
    if settings.output:
        write_result(settings.output, "benchmark", vars(settings) | evaluation.protocol, metrics)
    print(json.dumps(metrics, indent=2))


if __name__ == "__main__":
    main()
