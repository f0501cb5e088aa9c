"""Measure `game-vision`: play every row of its table, write a result file for each, and print them.

    python training/game/vision_table.py [ROW...] [--split valid] [--model FOLDER] [--limit N]

Games are simulated. The annotations answer what they settle, and BLIP-VQA answers the rest on the target's crop.
"""

import argparse
import hashlib
import json
import random
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from safetensors.torch import save

from askwell.core.files import atomic_path, progress
from askwell.core.records import Scene
from askwell.data.expressions import read_expressions
from askwell.data.photo_folder import PhotoFolder
from askwell.data.scene_dicts import scene_from_dict, scene_to_dict
from askwell.data.scenes import categories_of, read_scenes
from askwell.game import VqaAnswerer
from askwell.game.dialogue import mistake
from askwell.game.english.lexicon import ORDINALS
from askwell.game.evaluation.cases import LEAST_AREA, LEAST_OVERLAP
from askwell.game.evaluation.recorded import evaluate_oracle, recorded_games
from askwell.game.moves import Move, Position
from askwell.game.visual.player import VisualPlayer
from askwell.metrics.results import write_result
from askwell.metrics.statistics import bootstrap_interval, wilson_interval
from askwell.models._kernels.hardware import fast_dtype
from askwell.models.checkpoint import Checkpoint
from askwell.vision.appearances import photographed, with_appearance
from askwell.vision.detector import overlap
from askwell.vision.scene_reader import SceneReader
from askwell.writers.forms import KINDS

OUTSIDE = ("aquarium", "groceries", "chess")
SOURCES = ("refcoco", "refcoco+", "refcocog")
HIGH_ORDINAL = re.compile(rf"\bthe ({'|'.join(ORDINALS[2:])})\b")
DTYPE = fast_dtype()


class Case(NamedTuple):
    """Answers are about `scene.objects[target]`. The player sees `seen`, in which the `correct` objects win."""

    scene: Scene
    target: int
    seen: Scene
    correct: Sequence[int]
    hint: str = ""


class Played(NamedTuple):
    """A finished game, with each question and its kind."""

    case: Case
    move: Move
    asked: list[tuple[str, str]]
    answered: Sequence[str] = ()

    @property
    def won(self) -> bool:
        return bool(self.move.belief) and int(np.argmax(self.move.belief)) in self.case.correct


@dataclass
class Table:
    """Each public method that yields is a row, or a few."""

    args: argparse.Namespace

    def __post_init__(self) -> None:
        self.checkpoint, self.data, self.split = Checkpoint.load(self.args.model), self.args.data, self.args.split
        self.checkpoint.frozen_dtype = torch.int8 if self.args.backend == "int8" else getattr(torch, self.args.dtype)
        self.player = VisualPlayer(self.checkpoint)

    def hints(self) -> Iterator[tuple[str, dict[str, Any], dict[str, Any]]]:
        folder = self.data / "referring"
        scenes = self._seen(
            _with_photos(folder / "coco_objects.json.gz", folder / "photos"), folder / "photos", "referring"
        )
        places = {(s.image_id, item.id): (s, n) for s in scenes for n, item in enumerate(s.objects)}
        rows = read_expressions(folder / "expressions.jsonl.gz", self.split, SOURCES)
        found = [(*places[row.image_id, row.object_id], row.text) for row in rows]
        cases = [Case(scene, n, scene, [n], text) for scene, n, text in found]
        self.player.grounder.describe([case.hint for case in cases[: self.args.limit]])
        protocol = {"data": folder / "expressions.jsonl.gz", "sources": SOURCES}
        yield "hint-alone", *self._row(cases, None, protocol | {"max_questions": 0})
        yield "hint-and-3", *self._row(cases, folder / "photos", protocol, max_questions=3)

    def pixels(self) -> Iterator[tuple[str, dict[str, Any], dict[str, Any]]]:
        path, photos = self.data / f"scenes/{self.split}.json.gz", self.data / "photos"
        cases = self._detected(_with_photos(path, photos), photos, None, self.args.targets, LEAST_AREA)
        yield "coco-pixels", *self._row(cases, photos, {"data": path, "objects": "detected"})

    def outside(self) -> Iterator[tuple[str, dict[str, Any], dict[str, Any]]]:
        yield from self._outside("boxes")

    def outside_pixels(self) -> Iterator[tuple[str, dict[str, Any], dict[str, Any]]]:
        yield from self._outside("pixels")

    def missing(self) -> Iterator[tuple[str, dict[str, Any], dict[str, Any]]]:
        path, photos = self.data / f"scenes/{self.split}.json.gz", self.data / "photos"
        some = [scene for scene in _with_photos(path, photos) if len(scene.objects) > 1][: self.args.missing]
        there = _drawn(self._seen(some, photos, self.split), 1)
        gone = [
            case._replace(seen=replace(s, objects=s.objects[:n] + s.objects[n + 1 :]), correct=[])
            for case in there
            for s, n in [(case.scene, case.target)]
        ]
        yield "target-there", *self._row(there, photos, {"data": path})
        yield "target-removed", *self._row(gone, photos, {"data": path, "objects": "annotated, less the target"})

    def annotated(self) -> Iterator[tuple[str, dict[str, Any], dict[str, Any]]]:
        protocol = {"data": self.data / f"scenes/{self.split}.json.gz", "answerer": "scripted"}
        yield (
            "annotated-5",
            *self._row(self._annotated[: self.args.annotated], self.data / "photos", protocol, max_questions=5),
        )

    def reinforce(self) -> Iterator[tuple[str, dict[str, Any], dict[str, Any]]]:
        """The Questioner before and after REINFORCE, on the same games against the answerer that it trained with."""
        protocol = {"data": self.data / f"scenes/{self.split}.json.gz", "answerer": "scripted, noisy"}
        final, start = self.player.questioner, Checkpoint.load(self.args.supervised).models["questioner"]
        for planning, candidates in (("alone", 0), ("planning", None)):
            wins = []
            for stage, self.player.questioner in (("supervised", start), ("reinforce", final)):
                changes = {"max_questions": 5, "num_candidates": candidates}
                games = self._play(self._annotated[: self.args.noisy], self.data / "photos", True, **changes)
                wins.append(np.array([game.won for game in games], dtype=float))
                metrics = _measure(games)
                if stage == "reinforce":
                    metrics |= {
                        "gain": (wins[1] - wins[0]).mean(),
                        "gain_interval": bootstrap_interval(wins[1] - wins[0]),
                    }
                named = {"model": f"{self.args.model}, {stage}"} if stage == "supervised" else {}
                yield f"{stage}-{planning}", protocol | asdict(self.player.strategy_with(**changes)) | named, metrics

    def oracle(self) -> Iterator[tuple[str, dict[str, Any], dict[str, Any]]]:
        path = self.data / "guesswhat/human_games.jsonl"
        yield (
            "oracle-human",
            {"games": path, "kind": "oracle"},
            evaluate_oracle(self.checkpoint, recorded_games(path, None)),
        )

    @cached_property
    def _annotated(self) -> list[Case]:
        return _drawn(list(map(Scene.from_row, read_scenes(self.data / f"scenes/{self.split}.json.gz"))), 1)

    @cached_property
    def _reader(self) -> SceneReader:
        return SceneReader(self.checkpoint, device=torch.device("cpu"), dtype=self.player.grounder.dtype)

    def _outside(self, view: str) -> Iterator[tuple[str, dict[str, Any], dict[str, Any]]]:
        wins = []
        for name in OUTSIDE:
            path, photos = self.data / f"outside/{name}/{self.split}.json", self.data / f"outside/{name}/photos"
            scenes, labels = _with_photos(path, photos), sorted(categories_of(read_scenes(path)))
            each = -(-self.args.outside // len(scenes))
            if view == "pixels":
                cases = self._detected(scenes, photos, labels, each, 0)
            else:
                drawn = progress(_drawn(scenes, each)[: self.args.limit], "Naming boxes")
                cases = [case._replace(seen=self._named(case.scene, photos, labels)) for case in drawn]
            objects = "detected, labels given" if view == "pixels" else "annotated boxes without labels, labels given"
            yield f"{name}-{view}", *self._row(cases, photos, {"data": path, "objects": objects})
            wins.append(np.array([game.won for game in self.last]))
        rng = np.random.default_rng(0)
        means = np.mean([rng.choice(won, (1000, len(won))).mean(1) for won in wins], axis=0)
        mean = {"games": sum(map(len, wins)), "success": np.mean([won.mean() for won in wins])}
        protocol = {"data": self.data / "outside", "objects": objects, "mean_of": OUTSIDE, "answerer": "vqa"}
        yield f"outside-{view}", protocol, mean | {"success_interval": np.quantile(means, [0.025, 0.975]).tolist()}

    def _seen(self, scenes: list[Scene], photos: Path, name: str) -> list[Scene]:
        model = self.player.grounder.named("image_text_model")
        return with_appearance(scenes, photos, self.args.cache / f"{name}.safetensors", model, dtype=DTYPE)

    def _read(self, given: Any, key: str, labels: Any) -> Scene:
        """What the finder makes of a photo is kept, for these weights in this precision."""
        weights = hashlib.sha256(save(self._reader.finder.model.state_dict())).hexdigest()[:12]
        path = self.args.cache / f"found-{weights}-{self.args.backend}-{self.args.dtype}" / f"{key}.json"
        if not path.exists():
            with atomic_path(path) as draft:
                draft.write_text(json.dumps(scene_to_dict(self._reader.read(given, labels=labels))))
        return scene_from_dict(json.loads(path.read_text()))

    def _named(self, scene: Scene, photos: Path, labels: Sequence[str]) -> Scene:
        bare = replace(scene, objects=tuple(replace(item, label="", supercategory="") for item in scene.objects))
        return self._read(scene_to_dict(PhotoFolder(photos).attach(bare)), f"boxes-{scene.file_name}", labels)

    def _detected(self, scenes: list[Scene], photos: Path, labels: Any, each: int, least: float) -> list[Case]:
        album, cases = PhotoFolder(photos), []
        for case in progress(_drawn(scenes, each, least)[: self.args.limit], "Finding objects"):
            scene, box = case.scene, case.scene.objects[case.target].box
            seen = self._read(path := album.get(scene.file_name, scene.image_id), path.name, labels)
            scaled = type(box)(*np.multiply(box, [seen.width / scene.width, seen.height / scene.height] * 2))
            correct = [n for n, item in enumerate(seen.objects) if overlap(item.box, scaled) >= LEAST_OVERLAP]
            cases.append(case._replace(seen=seen, correct=correct))
        return cases

    def _row(self, cases: list[Case], photos: Path | None, protocol: dict[str, Any], **changes: Any) -> Any:
        self.last = self._play(cases, photos, False, **changes)
        if self.args.show:
            for game in (game for game in self.last if not game.won):
                _show(game)
        stated = {"objects": "annotated", "answerer": "vqa", **asdict(self.player.strategy_with(**changes))}
        return (stated if photos else {}) | protocol, _measure(self.last)

    def _play(self, cases: list[Case], photos: Path | None, noisy: bool, **changes: Any) -> list[Played]:
        """Without `photos`, no question is asked. A `noisy` answerer has the n/a and the slips of training."""
        strategy, games = self.player.strategy_with(**changes), []
        categories = {item.label: item.supercategory for case in cases for item in case.scene.objects}
        answerer = VqaAnswerer(photos, categories, self.args.cache / "vqa.jsonl", dtype=DTYPE) if photos else None
        for number, case in enumerate(progress(cases[: self.args.limit], "Playing")):
            if not case.seen.objects:
                games.append(Played(case, Move(None, [], 1.0, "not_found"), []))
                continue
            search, asked, rng = self.player.search(Position(case.seen, hint=case.hint)), [], random.Random(number)
            answered = []
            while (move := self.player.move(search, strategy)).question and answerer:
                kind = list(KINDS)[search.options.kinds[search.options.texts.index(move.question)]]
                answer = answerer.answer([case.scene], [move.question], [case.target])[0]
                slip, refusal = random.Random(rng.random()), rng.random()
                if noisy:
                    answer = mistake(answer, KINDS[kind].slips + 0.03, slip) if refusal < KINDS[kind].ease else "n/a"
                search.hear(move.question, answer)
                asked.append((move.question, kind))
                answered.append(f"{move.question} {answer}")
            games.append(Played(case, move, asked, answered))
        return games


def _with_photos(path: Path, photos: Path) -> list[Scene]:
    scenes = (scene for scene in map(Scene.from_row, read_scenes(path)) if scene.objects)
    return [scene for scene, _ in photographed(scenes, photos).values()]


def _drawn(scenes: Sequence[Scene], each: int, least: float = 0) -> list[Case]:
    """The targets of `askwell evaluate game`: up to `each` in a scene, of those that cover `least` of the photo."""
    cases = []
    for scene in scenes:
        areas = [item.box.width * item.box.height / (scene.width * scene.height) for item in scene.objects]
        targets = [n for n, area in enumerate(areas) if area >= least]
        random.Random(f"0 {scene.image_id}").shuffle(targets)
        cases += [Case(scene, n, scene, [n]) for n in targets[:each]]
    return cases


def _show(game: Played) -> None:
    case, target = game.case, game.case.scene.objects[game.case.target]
    seen = [
        (case.seen.objects[n].names or case.seen.objects[n].label, case.seen.objects[n].score) for n in case.correct
    ]
    print(case.scene.image_id, repr(case.hint), target.label, seen, game.move.status, *game.answered, sep=" | ")


def _share(name: str, hits: Sequence[bool]) -> dict[str, Any]:
    return {name: sum(hits) / max(len(hits), 1), f"{name}_interval": wilson_interval(sum(hits), len(hits))}


def _measure(games: Sequence[Played]) -> dict[str, Any]:
    asked = [turn for game in games for turn in game.asked]
    sureness = np.array([max(game.move.belief, default=0) * (1 - game.move.missing) for game in games])
    errors, bins = sureness - [game.won for game in games], (10 * sureness).clip(max=9).astype(int)
    return {
        "games": len(games),
        **_share("success", [game.won for game in games]),
        **_share("not_claimed", [game.move.status != "found" for game in games]),
        **_share("wrongly_claimed", [game.move.status == "found" and not game.won for game in games]),
        **_share("high_ordinals", [bool(HIGH_ORDINAL.search(question)) for question, _ in asked]),
        "target_found": np.mean([bool(game.case.correct) for game in games]),
        "ece": np.abs(np.bincount(bins, errors)).sum() / len(games),
        "mean_questions": len(asked) / len(games),
        "kinds": {kind: sum(turn[1] == kind for turn in asked) for kind in KINDS},
    }


ROWS = ("hints", "pixels", "outside", "outside_pixels", "missing", "annotated", "reinforce", "oracle")


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("rows", nargs="*", default=ROWS, help=", ".join(ROWS))
    parser.add_argument("--model", default="game-vision")
    parser.add_argument("--supervised", default="runs/game/vision/training/imitation/result")
    parser.add_argument("--split", choices=["valid", "test"], default="test")
    parser.add_argument("--data", type=Path, default=Path("data"))
    parser.add_argument("--cache", type=Path, default=Path("runs/cache/appearance"))
    parser.add_argument("--output", type=Path, default=Path("results/game/vision"))
    parser.add_argument("--dtype", default=str(DTYPE).removeprefix("torch."), help="Of the frozen models.")
    parser.add_argument("--backend", choices=["torch", "int8"], default="torch")
    parser.add_argument("--show", action="store_true", help="Print the lost games.")
    parser.add_argument("--limit", type=int, help="Play only the first so many games of each row.")
    parser.add_argument("--targets", type=int, default=2, help="The most games on one COCO photo, from pixels.")
    parser.add_argument("--missing", type=int, default=200, help="How many scenes lose their target.")
    parser.add_argument("--outside", type=int, default=100, help="About how many games each outside set gives.")
    parser.add_argument("--annotated", type=int, default=2500, help="How many scenes are played without pixels.")
    parser.add_argument("--noisy", type=int, default=1000, help="How many games compare the two Questioners.")
    table = Table(args := parser.parse_args(arguments))
    for row in args.rows:
        measure: Callable[[], Any] = getattr(table, row)
        for name, protocol, metrics in measure():
            protocol = {"model": args.model, "split": args.split, "limit": args.limit} | protocol
            protocol |= {"dtype": args.dtype, "backend": args.backend}
            write_result(args.output / f"{name}.json", protocol.pop("kind", "game"), protocol, metrics)
            shown = (f"{key} {value:.3f}" for key, value in metrics.items() if isinstance(value, float))
            print(f"{name} ({metrics['games']}): {', '.join(shown)}", metrics.get("kinds", ""), flush=True)


if __name__ == "__main__":
    main()
