"""Make a study's folder from the transcripts or predictions of some systems."""

import json
import random
import re
import uuid
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, TypeVar

from askwell.app.photos import to_jpeg
from askwell.app.studies.study import STUDY_VERSION, Item, Kind, Study, photo_path
from askwell.core.errors import InputError
from askwell.core.files import AnyPath, atomic_path, progress
from askwell.core.records import Scene
from askwell.data.photo_folder import PhotoFolder
from askwell.data.photos import load_photo
from askwell.data.predictions import read_predictions
from askwell.data.questions import read_questions
from askwell.data.scene_dicts import scene_to_dict
from askwell.game.evaluation.transcripts import read_transcripts

Key = TypeVar("Key", str, tuple[str, str])
PEOPLE = "people"


def create_guessing_study(
    folder: AnyPath, systems: Mapping[str, AnyPath], photos: AnyPath | None = None, size: int = 50, seed: int = 0
) -> Study:
    """Draw `size` games, on different images, that every system played. Without `photos`, boxes are shown alone.

    Games whose target the detector missed are left out, since nobody could click it.
    """
    _check_new(folder)
    games = {
        system: {(game.scene.image_id, game.target_id): game for game in read_transcripts(path) if game.correct}
        for system, path in systems.items()
    }
    first, album = next(iter(games.values())), PhotoFolder(photos) if photos else None
    shared = _shared(games, seed, lambda key: album is None or album.find_scene(first[key].scene) is not None)
    keys = list({image_id: (image_id, target) for image_id, target in shared}.values())[:size]
    items, jpegs = [], []
    for subject, key in enumerate(progress(keys, "Copying photos")):
        for system, played in games.items():
            scene = played[key].scene if album is None else album.attach(played[key].scene)
            shown, (target, *others) = _outlines(scene), played[key].correct
            history = [turn._asdict() for turn in played[key].turns]
            items.append(
                Item(subject, key[0], [system], scene=shown, history=history, target=target, also_correct=others)
            )
        if scene.image is not None:
            jpegs.append(to_jpeg(scene.image))
    return _save(folder, "guessing", list(games), items, jpegs, seed)


def create_rating_study(
    folder: AnyPath,
    systems: Mapping[str, AnyPath],
    photos: AnyPath,
    people: AnyPath | None = None,
    size: int = 50,
    seed: int = 0,
) -> Study:
    """Draw `size` photos that every system asked about. `people` is a table from which one more question is drawn."""
    _check_new(folder)
    questions = {system: read_predictions(path) for system, path in systems.items()}
    if people is not None:
        if PEOPLE in questions:
            raise InputError(f"a system can't be named {PEOPLE!r} beside people's own questions")
        choice = random.Random(seed).choice
        questions[PEOPLE] = {row["image_id"]: choice(row["questions"]) for row in read_questions(people)}
    album = PhotoFolder(photos)
    image_ids = _shared(questions, seed, lambda image_id: album.find(image_id) is not None)[:size]
    items, jpegs = [], []
    for subject, image_id in enumerate(progress(image_ids, "Copying photos")):
        authors = defaultdict(list)
        for system, asked in questions.items():
            authors[_uniform(asked[image_id])].append(system)
        items += [Item(subject, image_id, names, question) for question, names in authors.items()]
        jpegs.append(to_jpeg(load_photo(album.get(image_id))))
    if not any(item.question for item in items):
        raise InputError(f"{', '.join(questions)}: every question is empty, so there is nothing to rate")
    return _save(folder, "rating", list(questions), items, jpegs, seed)


def _outlines(scene: Scene) -> dict[str, Any]:
    """What a participant is shown of a scene. Scores or embeddings would tell them which system saw it."""
    whole = scene_to_dict(scene)
    objects = [{"label": item.get("label") or "", "box": item["box"]} for item in whole["objects"]]
    return {"width": whole["width"], "height": whole["height"], "objects": objects}


def _uniform(question: str) -> str:
    """The question in one style of case, spacing and final mark, any of which could tell a rater who wrote it.

    One without a letter or a digit is empty.
    """
    text = re.sub(r" (?=[,']|n't)", "", " ".join(question.lower().split())).rstrip(" ?.!") + "?"
    return text if any(map(str.isalnum, text)) else ""


def _shared(systems: Mapping[str, Mapping[Key, object]], seed: int, has_photo: Callable[[Key], bool]) -> list[Key]:
    """The keys that all systems have, shuffled."""
    first, *others = systems.values()
    shared = sorted(set(first).intersection(*others))
    if not shared:
        raise InputError(f"{', '.join(systems)}: the files have nothing in common; evaluate all on the same data")
    if not (keys := list(filter(has_photo, shared))):
        raise InputError(f"the folder of photos has none of the {len(shared):,} images that the systems share")
    random.Random(seed).shuffle(keys)
    return keys


def _check_new(folder: AnyPath) -> None:
    path = Path(folder).expanduser()
    if path.is_file() or (path.is_dir() and any(path.iterdir())):
        raise InputError(f"{folder}: already exists; a new study needs a new folder, so that no response is lost")


def _save(
    folder: AnyPath, kind: Kind, systems: list[str], items: Sequence[Item], jpegs: Sequence[bytes], seed: int
) -> Study:
    document = {"format_version": STUDY_VERSION, "id": uuid.uuid4().hex, "kind": kind, "systems": systems, "seed": seed}
    document |= {"has_photos": bool(jpegs), "items": list(map(asdict, items))}
    with atomic_path(folder) as draft:
        photo_path(draft, 0).parent.mkdir(parents=True)
        for subject, jpeg in enumerate(jpegs):
            photo_path(draft, subject).write_bytes(jpeg)
        (draft / "study.json").write_text(json.dumps(document), encoding="utf-8")
    return Study.load(folder)
