"""Time both pipelines on real photos, after loading.

    python benchmarks/photo.py data/photos [--photos 30] [--threads 2] [--output results/benchmarks/photo.json]
    python benchmarks/photo.py data/photos --json --photos 8

With `--json` it compares `game-vision` and `natural-vlm` with plain `transformers`; see photo_ratios.py.

A photo's time runs from its file to three natural questions, for the file as it is and enlarged to a 12-megapixel JPEG.
A turn's time is one call of the game pipeline on the detected scene, with the history so far; the Oracle's answers
about the surest object are not timed.
"""

import argparse
import json
import random
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import torch
from photo_ratios import ratios

from askwell import GuessWhatPipeline, VisualQuestionGenerationPipeline
from askwell.core.files import progress
from askwell.data.photos import find_photos, load_photo
from askwell.data.scene_dicts import scene_to_dict
from askwell.metrics.results import write_result
from askwell.models._kernels.hardware import cpu_name


def timed(function: Callable[..., Any], *args: Any, **options: Any) -> tuple[float, Any]:
    """The seconds that a call takes, and what it returns."""
    start = time.perf_counter()
    result = function(*args, **options)
    return time.perf_counter() - start, result


def turn_seconds(game: GuessWhatPipeline, photo: Path) -> Iterator[float]:
    """The time of each call that asks a question, in one game. A photo with fewer than two objects has none."""
    scene, history = scene_to_dict(game.reader.read(photo)), []
    while len(scene["objects"]) > 1:
        seconds, move = timed(game, scene, history=history)
        if move["question"] is None:
            return
        yield seconds
        history.append({"question": move["question"], "answer": game.answer(scene, move["question"], 0)})


def enlarged_seconds(ask: VisualQuestionGenerationPipeline, photo: Path) -> float:
    """The time for a copy of the photo that is as large as a phone's."""
    image = load_photo(photo)
    scale = (12e6 / image.width / image.height) ** 0.5
    with tempfile.NamedTemporaryFile(suffix=".jpg") as copy:
        image.resize((round(image.width * scale), round(image.height * scale))).save(copy.name, quality=92)
        return timed(ask, copy.name)[0]


def summary(values: list[float]) -> dict[str, float]:
    """The count, the median, the 95th percentile and the worst."""
    median, high, worst = np.percentile(values, [50, 95, 100]).round(3).tolist()
    return {"count": len(values), "median": median, "p95": high, "worst": worst}


def small_checkpoints(photos: list[Path], natural: str, player: str) -> dict[str, Any]:
    """Their times in float32."""
    ask = VisualQuestionGenerationPipeline.load(natural, device="cpu", num_questions=3)
    game = GuessWhatPipeline.load(player, device="cpu")
    ask(photos[0])  # The vision models load on first use.
    list(turn_seconds(game, photos[0]))
    asking = [timed(ask, photo)[0] for photo in progress(photos, "Asking")]
    enlarged = [enlarged_seconds(ask, photo) for photo in progress(photos, "Asking about large copies")]
    turns = [1000 * seconds for photo in progress(photos, "Playing") for seconds in turn_seconds(game, photo)]
    metrics = {"seconds_per_photo": summary(asking), "seconds_per_large_photo": summary(enlarged)}
    return metrics | {"milliseconds_per_turn": summary(turns)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder")
    parser.add_argument("--photos", type=int, default=30, help="how many to draw from the folder")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--natural", default="natural")
    parser.add_argument("--game", default="game")
    parser.add_argument("--json", action="store_true", help="the ratios of the two larger checkpoints instead")
    parser.add_argument("--output", help="also write a result file")
    settings = parser.parse_args()
    torch.set_num_threads(settings.threads)

    found = list(find_photos(settings.folder).values())
    photos = random.Random(0).sample(found, min(settings.photos, len(found)))
    metrics = ratios(photos) if settings.json else small_checkpoints(photos, settings.natural, settings.game)
    processor = cpu_name()
    protocol = vars(settings) | {"machine": processor, "torch": torch.__version__}
    if settings.output:
        write_result(settings.output, "benchmark", protocol, metrics)
    print(json.dumps(metrics, indent=2))


if __name__ == "__main__":
    main()
