"""Transcripts of played games, and their JSON Lines files."""

import gzip
import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NotRequired

from pydantic import FiniteFloat, NonNegativeInt, TypeAdapter
from typing_extensions import TypedDict

from askwell.core.errors import InputError
from askwell.core.files import AnyPath, atomic_path
from askwell.core.records import FORMAT_VERSION, Scene, Turn
from askwell.data.histories import parse_history
from askwell.data.lines import read_records
from askwell.data.scene_dicts import scene_from_dict, scene_to_dict


@dataclass(frozen=True)
class Transcript:
    """One played game.

    Attributes:
        system: The player's name.
        scene: The objects that the player saw, annotated or detected.
        target_id: The id of the annotated target.
        correct: The indices of the objects that count as the target, best first. Detections may hold none, or several.
        beliefs: A probability for each object, before the first turn and after every turn.
        informative: For each turn, whether the answerer would have told some objects apart by the question.
    """

    system: str
    game_id: str
    scene: Scene
    target_id: str
    correct: tuple[int, ...]
    turns: tuple[Turn, ...]
    beliefs: list[list[float]]
    informative: tuple[bool, ...] = ()

    @property
    def target(self) -> int | None:
        """The target's index in the scene, unless the detector missed it."""
        return self.correct[0] if self.correct else None

    @property
    def guess(self) -> int | None:
        """The likeliest object at the end, unless the scene has none."""
        return self.guess_after(len(self.turns))

    @property
    def success(self) -> bool:
        """Whether the guess counts as the target."""
        return self.guess in self.correct

    def guess_after(self, questions: int) -> int | None:
        """The likeliest object after that many questions, or at the end of a shorter game."""
        belief = self.beliefs[min(questions, len(self.turns))]
        return belief.index(max(belief)) if belief else None


class _Line(TypedDict):
    format_version: int
    system: str
    game_id: str
    scene: dict[str, Any]
    target_id: str
    correct: list[NonNegativeInt]
    turns: list[dict[str, Any]]
    beliefs: list[list[FiniteFloat]]
    informative: NotRequired[list[bool]]


_LINE = TypeAdapter(_Line)


def write_transcripts(transcripts: Iterable[Transcript], path: AnyPath) -> None:
    """Write one game a line, gzipped if `path` ends in .gz."""
    with atomic_path(path) as draft, (gzip.open if draft.suffix == ".gz" else open)(draft, "wt") as file:
        file.writelines(json.dumps(_to_line(transcript)) + "\n" for transcript in transcripts)


def read_transcripts(path: AnyPath) -> list[Transcript]:
    """The games that `write_transcripts` wrote."""
    transcripts = []
    for place, line in read_records(path, _LINE):
        try:
            transcripts.append(_from_line(line))
        except InputError as error:
            raise InputError(f"{place}: {error}") from None
    return transcripts


def _to_line(transcript: Transcript) -> dict[str, Any]:
    return {
        "format_version": FORMAT_VERSION,
        "system": transcript.system,
        "game_id": transcript.game_id,
        "image_id": transcript.scene.image_id,
        "file_name": transcript.scene.file_name,
        "scene": scene_to_dict(transcript.scene),
        "target_id": transcript.target_id,
        "target": transcript.target,
        "correct": transcript.correct,
        "turns": [turn._asdict() for turn in transcript.turns],
        "informative": transcript.informative,
        "beliefs": transcript.beliefs,
        "guess": transcript.guess,
        "success": transcript.success,
    }


def _from_line(line: _Line) -> Transcript:
    scene = scene_from_dict(line["scene"] | {"image": None})
    turns, beliefs, count = parse_history(line["turns"]), line["beliefs"], len(scene.objects)
    if len(beliefs) != len(turns) + 1 or any(len(belief) != count for belief in beliefs):
        raise InputError(f"beliefs should be {len(turns) + 1} lists of {count} probabilities")
    if any(index >= count for index in line["correct"]):
        raise InputError(f"correct should hold indices of the {count} objects")
    correct, informative = tuple(line["correct"]), tuple(line.get("informative", ()))
    return Transcript(line["system"], line["game_id"], scene, line["target_id"], correct, turns, beliefs, informative)
