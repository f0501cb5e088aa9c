"""Measure `game-vision` through its pipeline: write a result file for each row of its table, and print them.

    python training/game/vision_table.py [ROW...] [--split valid] [--model FOLDER] [--limit N] [--output FOLDER]

Games are simulated. The annotations answer what they settle, and BLIP-VQA answers the rest on the target's crop.
"""

import argparse
import json
import random
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch

from askwell import GuessWhatPipeline
from askwell.cli.tables import print_table, with_interval
from askwell.core.files import atomic_path, progress
from askwell.data import Box, Scene, read_scenes
from askwell.data.expressions import read_expressions
from askwell.data.photo_folder import PhotoFolder
from askwell.data.scene_dicts import scene_from_dict, scene_to_dict
from askwell.data.scenes import categories_of
from askwell.experiments import Measurement, code_digest, digest, measured, model_files
from askwell.game import VqaAnswerer
from askwell.game.evaluation.cases import LEAST_AREA, LEAST_OVERLAP
from askwell.game.evaluation.measures import calibration_error
from askwell.game.evaluation.recorded import evaluate_oracle, recorded_games
from askwell.metrics.statistics import wilson_interval
from askwell.models._kernels.hardware import fast_dtype
from askwell.vision import cached_sights, with_appearance
from askwell.vision.appearances import photographed
from askwell.vision.detector import overlap

ROWS = ("hints", "pixels", "outside", "outside_pixels", "missing", "annotated", "oracle")
OUTSIDE = ("aquarium", "groceries", "chess")
SOURCES = ("refcoco", "refcoco+", "refcocog")
SHOWN = ("success", "accuracy", "not_claimed", "wrongly_claimed", "high_ordinals", "target_found")
HIGH_ORDINAL = re.compile(r"\bthe (third|fourth|fifth|sixth|seventh|eighth|ninth|tenth)\b")


class Trial(NamedTuple):
    """Answers are about `scene.objects[target]`. The player sees `seen`, in which the `correct` objects win."""

    scene: Scene
    target: int
    seen: Scene
    correct: Sequence[int]
    hint: str | None = None


class VisionTable:
    """Each method that `ROWS` names adds the figures of one or more rows to `figures`."""

    def __init__(self, args: argparse.Namespace) -> None:
        self.args, self.dtype, self.figures = args, getattr(torch, args.dtype), dict[str, Any]()
        self.scenes, self.photos = args.data / f"scenes/{args.split}.json.gz", args.data / "photos"
        self.game = GuessWhatPipeline.load(args.model, self.dtype, device="cpu", backend=args.backend)

    def hints(self) -> None:
        folder = self.args.data / "referring"
        path, photos = folder / "expressions.jsonl.gz", folder / "photos"

        def trials() -> list[Trial]:
            rows = read_expressions(path, self.args.split, SOURCES)[: self.args.limit]
            images = {row.image_id for row in rows}
            scenes = [
                scene for scene in _with_photos(folder / "coco_objects.json.gz", photos) if scene.image_id in images
            ]
            scenes = self._with_appearance(scenes, photos, "referring")
            found = {(s.image_id, x.id): Trial(s, n, s, [n]) for s in scenes for n, x in enumerate(s.objects)}
            return [found[row.image_id, row.object_id]._replace(hint=row.text) for row in rows]

        self._row("hint-alone", trials, None, {"data": path, "sources": SOURCES})
        self._row("hint-and-3", trials, photos, {"data": path, "sources": SOURCES}, max_questions=3)

    def pixels(self) -> None:
        def trials() -> list[Trial]:
            drawn = _drawn(_with_photos(self.scenes, self.photos), self.args.targets, LEAST_AREA)
            return [self._detected(trial, self.photos) for trial in progress(drawn[: self.args.limit], "Finding")]

        self._row("coco-pixels", trials, self.photos, {"objects": "detected"})

    def outside(self) -> None:
        self._outside("boxes", self._named, "annotated boxes without labels, labels given")

    def outside_pixels(self) -> None:
        self._outside("pixels", self._detected, "detected, labels given")

    def missing(self) -> None:
        def there() -> list[Trial]:
            scenes = [scene for scene in _with_photos(self.scenes, self.photos) if len(scene.objects) > 1]
            scenes = scenes[: self.args.missing][: self.args.limit]
            return _drawn(self._with_appearance(scenes, self.photos, self.args.split), 1)

        def removed(trial: Trial) -> Trial:
            others = tuple(item for n, item in enumerate(trial.scene.objects) if n != trial.target)
            return trial._replace(seen=replace(trial.scene, objects=others), correct=[])

        self._row("target-there", there, self.photos, {})
        protocol = {"objects": "annotated, less the target"}
        self._row("target-removed", lambda: list(map(removed, there())), self.photos, protocol)

    def annotated(self) -> None:
        count = self.args.annotated
        self._row("annotated-5", lambda: self._annotated(count), self.photos, {"answerer": "scripted"}, max_questions=5)

    def oracle(self) -> None:
        path = self.args.data / "guesswhat/human_games.jsonl"
        games = recorded_games(path, None)
        self._record("oracle-human", lambda: ({"games": path}, evaluate_oracle(self.game.checkpoint, games)), "oracle")

    def _outside(self, view: str, look: Callable[[Trial, Path, list[str]], Trial], objects: str) -> None:
        for name in OUTSIDE:
            path = self.args.data / f"outside/{name}/{self.args.split}.json"

            def trials(path: Path = path) -> list[Trial]:
                scenes = _with_photos(path, photos := path.with_name("photos"))
                labels = list(categories_of(read_scenes(path)))
                drawn = _drawn(scenes, -(-self.args.outside // len(scenes)))[: self.args.limit]
                return [look(trial, photos, labels) for trial in progress(drawn, "Looking")]

            self._row(f"{name}-{view}", trials, path.with_name("photos"), {"data": path, "objects": objects})
        games, shares = np.array([[self.figures[f"{n}-{view}"][key] for n in OUTSIDE] for key in ("games", "success")])
        resampled = (np.random.default_rng(0).binomial(games.astype(int), shares, (1000, len(games))) / games).mean(1)
        interval = np.quantile(resampled, [0.025, 0.975]).tolist()
        protocol = {"data": self.args.data / "outside", "objects": objects, "mean_of": OUTSIDE, "answerer": "vqa"}
        metrics = {"games": int(games.sum()), "success": shares.mean(), "success_interval": interval}
        self._record(f"outside-{view}", lambda: (protocol, metrics))

    def _annotated(self, count: int) -> list[Trial]:
        scenes = read_scenes(self.scenes)
        return _drawn(list(map(Scene.from_row, scenes.take(min(count, len(scenes))))), 1)

    def _with_appearance(self, scenes: list[Scene], photos: Path, name: str) -> list[Scene]:
        model = self.game.checkpoint.models["oracle"].config.image_text_model
        return with_appearance(scenes, photos, self.args.cache / f"{name}.safetensors", model, dtype=fast_dtype())

    def _read(self, given: Any, key: str, labels: list[str] | None) -> Scene:
        """What the pipeline sees in a photo. It is kept for as long as the finder and its code stay the same."""
        finder = [file for file in model_files(self.args.model) if file.parent.name == "finder"]
        version = digest(finder, f"{code_digest('vision')} {self.args.backend} {self.args.dtype} {labels}")
        if not (path := self.args.cache / f"found-{version}/{key}.json").exists():
            with atomic_path(path) as draft, cached_sights(self.args.cache.with_name("sights")):
                draft.write_text(json.dumps(scene_to_dict(self.game.reader.read(given, labels=labels))))
        return scene_from_dict(json.loads(path.read_text()))

    def _named(self, trial: Trial, photos: Path, labels: list[str]) -> Trial:
        bare = tuple(replace(item, label="", supercategory="") for item in trial.scene.objects)
        given = scene_to_dict(PhotoFolder(photos).attach(replace(trial.scene, objects=bare)))
        return trial._replace(seen=self._read(given, f"boxes-{trial.scene.file_name}", labels))

    def _detected(self, trial: Trial, photos: Path, labels: list[str] | None = None) -> Trial:
        scene, path = trial.scene, PhotoFolder(photos).get(trial.scene.file_name, trial.scene.image_id)
        seen = self._read(path, path.name, labels)
        box = Box(
            *np.multiply(scene.objects[trial.target].box, [seen.width / scene.width, seen.height / scene.height] * 2)
        )
        correct = [n for n, item in enumerate(seen.objects) if overlap(item.box, box) >= LEAST_OVERLAP]
        return trial._replace(seen=seen, correct=correct)

    def _row(
        self,
        name: str,
        trials: Callable[[], list[Trial]],
        photos: Path | None,
        protocol: dict[str, Any],
        **options: int,
    ) -> None:
        config = self.game.model.config
        stated = {key: getattr(config, key, None) for key in ("max_questions", "num_candidates", "confidence")}
        stated = {"objects": "annotated", "answerer": "vqa", **stated, **options} if photos else {"max_questions": 0}
        protocol = {"data": self.scenes} | stated | protocol
        self._record(name, lambda: (protocol, _figures(self._play(trials(), photos, **options))))

    def _record(self, name: str, measure: Callable[[], Measurement], kind: str = "game") -> None:
        args = self.args
        settings = {key: value for key, value in vars(args).items() if key not in ("rows", "show")}

        def with_settings() -> Measurement:
            protocol, metrics = measure()
            return {key: settings[key] for key in ("model", "split", "limit", "dtype", "backend")} | protocol, metrics

        path = args.output / f"{name}.json"
        self.figures[name] = measured(path, kind, [args.model], settings, with_settings, anew=args.show)

    def _play(self, trials: list[Trial], photos: Path | None, **options: int) -> list[dict[str, Any]]:
        """Each game's last move, with its `history` and whether it was `won`. Without `photos`, nobody answers."""
        categories = {item.label: item.supercategory for trial in trials for item in trial.scene.objects}
        answerer = photos and VqaAnswerer(photos, categories, self.args.cache / "vqa.jsonl", dtype=fast_dtype())
        endings = []
        for trial in progress(trials[: self.args.limit], "Playing"):
            scene, history = scene_to_dict(trial.seen), []
            move = {"status": "not_found", "guess": None, "belief": [0], "missing": 1}
            while (
                scene["objects"]
                and (move := self.game(scene, history, hint=trial.hint, **options))["question"]
                and answerer
            ):
                [answer] = answerer.answer([trial.scene], [move["question"]], [trial.target])
                history.append({"question": move["question"], "answer": answer})
            won = move["guess"] in trial.correct
            endings.append(move | {"scene": None, "history": history, "won": won, "has_target": bool(trial.correct)})
            if self.args.show and not won:
                about = trial.scene.image_id, trial.hint, trial.scene.objects[trial.target].label, move["status"]
                print(*about, *(" ".join(turn.values()) for turn in history), sep=" | ")
        return endings


def _with_photos(path: Path, photos: Path) -> list[Scene]:
    scenes = (scene for scene in map(Scene.from_row, read_scenes(path)) if scene.objects)
    return [scene for scene, _ in photographed(scenes, photos).values()]


def _drawn(scenes: Sequence[Scene], each: int, least: float = 0) -> list[Trial]:
    """The targets of `askwell evaluate game`: up to `each` in a scene, of those that cover `least` of the photo."""
    trials = []
    for scene in scenes:
        areas = [item.box.width * item.box.height / (scene.width * scene.height) for item in scene.objects]
        targets = [n for n, area in enumerate(areas) if area >= least]
        random.Random(f"0 {scene.image_id}").shuffle(targets)
        trials += [Trial(scene, n, scene, [n]) for n in targets[:each]]
    return trials


def _figures(endings: Sequence[dict[str, Any]]) -> dict[str, Any]:
    asked = [turn["question"] for ending in endings for turn in ending["history"]]
    shares = {
        "success": [ending["won"] for ending in endings],
        "not_claimed": [ending["status"] != "found" for ending in endings],
        "wrongly_claimed": [ending["status"] == "found" and not ending["won"] for ending in endings],
        "high_ordinals": [bool(HIGH_ORDINAL.search(question)) for question in asked],
        "target_found": [ending["has_target"] for ending in endings],
    }
    confidences = [max(ending["belief"]) * (1 - ending["missing"]) for ending in endings]
    figures = {"games": len(endings), "mean_questions": len(asked) / len(endings)}
    for name, hits in shares.items():
        figures |= {name: sum(hits) / max(len(hits), 1), f"{name}_interval": wilson_interval(sum(hits), len(hits))}
    return figures | {"ece": calibration_error(confidences, shares["success"])}


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("rows", nargs="*", default=ROWS, help=", ".join(ROWS))
    parser.add_argument("--model", default="game-vision")
    parser.add_argument("--split", choices=["valid", "test"], default="test")
    parser.add_argument("--data", type=Path, default=Path("data"))
    parser.add_argument("--cache", type=Path, default=Path("runs/cache/appearance"))
    parser.add_argument("--output", type=Path, default=Path("results/game/vision"))
    parser.add_argument("--dtype", default=str(fast_dtype()).removeprefix("torch."))
    parser.add_argument("--backend", choices=["torch", "int8"], default="torch")
    parser.add_argument("--show", action="store_true", help="Print the lost games.")
    parser.add_argument("--limit", type=int, help="Play only the first so many games of each row.")
    parser.add_argument("--targets", type=int, default=2, help="The most games on one COCO photo, from pixels.")
    parser.add_argument("--missing", type=int, default=200, help="How many scenes lose their target.")
    parser.add_argument("--outside", type=int, default=100, help="About how many games each outside set gives.")
    parser.add_argument("--annotated", type=int, default=2500, help="How many scenes are played without pixels.")
    if unknown := set((args := parser.parse_args(arguments)).rows) - set(ROWS):
        parser.error(f"there is no row {unknown.pop()}; choose from {', '.join(ROWS)}")
    table = VisionTable(args)
    for row in args.rows:
        getattr(table, row)()
    keys = [key for key in SHOWN if any(key in figures for figures in table.figures.values())]
    lines = [
        {"row": name, "games": x.get("games", ""), "questions": with_interval(x.get("mean_questions"), None, 1, 2)}
        | {key: with_interval(x.get(key), x.get(f"{key}_interval")) for key in keys}
        for name, x in table.figures.items()
    ]
    print_table(lines, markdown=True)


if __name__ == "__main__":
    main()
