"""One scene of 1,000 objects among 15 small ones, as one batch and one by one: CPU time and added memory.

    python benchmarks/crowds.py [--runs N] [--json]

Each measurement is a forked process with one thread. The two ways take turns, and a ratio is taken within each pair.
"""

import argparse
import json
import random
import resource
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import torch
import yaml

from askwell import GuessWhatPipeline, VisualQuestionGenerationPipeline
from askwell.core.records import FORMAT_VERSION, Box, Scene, SceneObject
from askwell.data.scene_dicts import scene_to_dict
from askwell.game.evaluation.cases import GameSetup
from askwell.game.evaluation.play import Table
from askwell.game.loading import player_of

SIZES = [8] * 7 + [1000] + [8] * 8
HISTORY = [{"question": "is it a person?", "answer": "no"}]
GAME = GuessWhatPipeline.load("game", device="cpu")
ASK = VisualQuestionGenerationPipeline.load("natural", device="cpu")


def scene_of(size: int, rng: random.Random) -> Scene:
    """`size` objects of random categories and places."""
    boxes = (Box(*(rng.randint(10, most) for most in (500, 350, 130, 120))) for _ in range(size))
    return Scene(640, 480, tuple(SceneObject(rng.choice(GAME.processor.categories), box) for box in boxes))


def evaluate(scenes: list[Scene], **changes: int) -> object:
    """Whole games, as `askwell evaluate game --answerer oracle` plays them."""
    player = player_of(GAME.checkpoint, **changes)
    table = Table(player, player, player, player.strategy, 0.0, random.Random(0))
    return table.play("game", [GameSetup("", scene, 0, scene, (0,)) for scene in scenes], seed=0)


WORK: dict[str, Callable[[list[Scene]], object]] = {
    "guess-what": lambda scenes: GAME([*map(scene_to_dict, scenes)], HISTORY),
    "guess-what, 256 candidates": lambda scenes: GAME([*map(scene_to_dict, scenes)], HISTORY, num_candidates=256),
    "visual-question-generation": lambda scenes: ASK([*map(scene_to_dict, scenes)], num_questions=3),
    "evaluation": evaluate,
    "evaluation, 256 candidates": lambda scenes: evaluate(scenes, num_candidates=256),
}


def measure(name: str, batches: list[list[Scene]]) -> tuple[float, float]:
    """CPU seconds, and by how many MB the peak memory grew, after a warm-up on one small scene."""
    WORK[name](batches[0][:1])
    began, held = time.process_time(), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    for batch in batches:
        WORK[name](batch)
    return time.process_time() - began, (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - held) * 1024 / 1e6


def compare(name: str, scenes: list[Scene], runs: int) -> dict[str, object]:
    """The medians of both ways, and of their ratio."""
    found: dict[str, list[tuple[float, float]]] = {"batch": [], "one_by_one": []}
    for _ in range(runs):
        for way, batches in [("batch", [scenes]), ("one_by_one", [[scene] for scene in scenes])]:
            with ProcessPoolExecutor(1, get_context("fork")) as fresh:
                found[way].append(fresh.submit(measure, name, batches).result())
    figures = {
        way: {
            "cpu_seconds": round(statistics.median(seconds for seconds, _ in pairs), 2),
            "added_mb": round(statistics.median(memory for _, memory in pairs)),
        }
        for way, pairs in found.items()
    }
    ratios = (together[0] / apart[0] for together, apart in zip(*found.values(), strict=True))
    return {**figures, "time_ratio": round(statistics.median(ratios), 2)}


def main() -> None:
    """Run the benchmark and print its figures."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    arguments, rng = parser.parse_args(), random.Random(0)
    torch.set_num_threads(1)
    scenes = [scene_of(size, rng) for size in SIZES]
    figures = {name: compare(name, scenes, arguments.runs) for name in WORK}
    result = {"format_version": FORMAT_VERSION, "objects": SIZES, "runs": arguments.runs, "work": figures}
    print(json.dumps(result) if arguments.json else yaml.safe_dump(result, sort_keys=False))


if __name__ == "__main__":
    main()
