"""The games that an evaluation plays: which scenes, which targets, and what the player sees of them."""

import logging
import random
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import torch
from PIL.Image import Image

from askwell.core.errors import InputError
from askwell.core.files import AnyPath, progress
from askwell.core.records import Box, Game, Scene, Status
from askwell.data.games import read_games
from askwell.data.image_index import ImageIndex
from askwell.data.orientation import upright_scene
from askwell.data.photos import find_photos, load_photo, load_with_orientation
from askwell.data.report import Report
from askwell.data.scenes import read_scenes, scenes_for
from askwell.game.targets import read_targets
from askwell.models.checkpoint import Checkpoint
from askwell.vision.detections import DetectionCache
from askwell.vision.detector import DEFAULT_THRESHOLD, Detector, overlap
from askwell.vision.features import FeatureCache
from askwell.vision.finder import FINDER
from askwell.vision.scene_reader import SceneReader
from askwell.writers.proposals import QuestionKind

T = TypeVar("T")
Played = TypeVar("Played", "GameSetup", Game)

LEAST_OVERLAP = 0.5
"""The intersection over union from which a detection counts as the target."""
LEAST_AREA = 0.01
"""The share of the photo that a target must cover, from pixels."""

logger = logging.getLogger(__name__)


class GameSetup(NamedTuple):
    """A game to play. Answers are about `scene.objects[target]`; the player guesses among `seen.objects`.

    Attributes:
        correct: The indices of the seen objects that count as the target.
        request: What the person says first.
        description: Their answer to "which one?".
        kinds: The kinds of question that may be asked, in place of the strategy's.
    """

    game_id: str
    scene: Scene
    target: int
    seen: Scene
    correct: tuple[int, ...]
    request: str = ""
    description: str = ""
    kinds: Sequence[QuestionKind] | None = None
    photo: AnyPath | None = None

    def with_pixels(self) -> "GameSetup":
        """The same game with the `photo` as the image of both scenes, if there is one."""
        if self.photo is None:
            return self
        image = load_photo(self.photo)
        return self._replace(scene=replace(self.scene, image=image), seen=replace(self.seen, image=image))


@dataclass(frozen=True)
class CaseSettings:
    """Where the games come from. Give `scenes` or `games`.

    Attributes:
        scenes: Annotated scenes, in which targets are drawn at random.
        games: Recorded games, whose targets are played again. Their dialogues are not used.
        targets: With `scenes`: a stored list of targets to play instead of random ones.
        status: With `games`: which of them to play. All by default.
        games_per_scene: How many different random targets each scene gives, at most.
        limit: Play only the first so many games.
        seed: Of the random targets.
        features: A feature cache, for the backbone view. Scenes that it lacks are left out.
        detections: A detection cache: play from pixels. Scenes that it lacks are left out.
        photos: A folder of photos to run the detector on, instead of `detections`.
        threshold: The score above which a detection is kept. By default the model's own.
    """

    scenes: AnyPath | None = None
    games: AnyPath | None = None
    targets: AnyPath | None = None
    status: tuple[Status, ...] | None = None
    games_per_scene: int = 1
    limit: int | None = None
    seed: int = 0
    features: AnyPath | None = None
    detections: AnyPath | None = None
    photos: AnyPath | None = None
    threshold: float | None = None

    def __post_init__(self) -> None:
        rules = {
            "give scenes or games": bool(self.scenes or self.games),
            "targets go with scenes, not with games": not (self.targets and self.games),
            "status goes with games": bool(self.games or not self.status),
            "games_per_scene is for random targets": self.games_per_scene == 1 or not (self.games or self.targets),
            "give detections or photos, not both": not (self.detections and self.photos),
            "threshold goes with detections or photos": self.threshold is None or self.from_pixels,
            "games_per_scene must be at least 1": self.games_per_scene >= 1,
            "limit must be at least 1": self.limit is None or self.limit >= 1,
        }
        if broken := [rule for rule, holds in rules.items() if not holds]:
            raise InputError(broken[0])

    @property
    def from_pixels(self) -> bool:
        """Whether the player sees detected objects."""
        return bool(self.detections or self.photos)


class GameSet(NamedTuple):
    """Games to play, their settings, and the descriptions of the detector and backbone that they went through."""

    cases: list[GameSetup]
    settings: CaseSettings
    detector: dict[str, Any] | None
    backbone: dict[str, Any] | None


def load_cases(settings: CaseSettings, checkpoint: Checkpoint | None = None) -> GameSet:
    """Read the games to play. Objects in photos are found as the pipeline of `checkpoint` would find them."""
    cases = _recorded(settings) if settings.games else _drawn(settings)
    used = backbone = None
    if settings.from_pixels:
        detector = dict((checkpoint and checkpoint.processor.detector) or {"threshold": DEFAULT_THRESHOLD})
        if settings.threshold is not None:
            detector["threshold"] = settings.threshold
        cases = (case for case in cases if _is_large(case.scene, case.target))
        if settings.detections:
            detections = DetectionCache.load(Path(settings.detections)).above(detector["threshold"])
            used, cases = detections.detector, (_detected(*pair) for pair in with_entries(cases, detections))
        elif checkpoint:
            reader = SceneReader(checkpoint, None, settings.threshold, device=torch.device("cpu"), dtype=torch.float32)
            used = {"id": FINDER} if reader.finder else getattr(reader.detector, "description", None)
            cases = _from_photos(cases, settings.photos or "", partial(reader.read, features=False))
        else:
            model = Detector(**detector)
            used, cases = model.description, _from_photos(cases, settings.photos or "", model)
    if settings.features:
        features = FeatureCache.load(Path(settings.features))
        backbone, pairs = features.backbone, with_entries(cases, features)
        cases = (case._replace(seen=replace(case.seen, features=vector)) for case, vector in pairs)
    if not (chosen := list(progress(islice(cases, settings.limit), "Preparing games"))):
        needs = [name for name in ("targets", "features", "detections", "photos") if getattr(settings, name)]
        raise InputError(
            f"{settings.games or settings.scenes}: no game to play"
            + "".join(f"; a scene must be in {getattr(settings, name)}" for name in needs)
        )
    return GameSet(chosen, settings, used, backbone)


def _case(game_id: str, scene: Scene, target: int) -> GameSetup:
    return GameSetup(game_id, scene, target, scene, (target,))


def _recorded(settings: CaseSettings) -> Iterator[GameSetup]:
    games = map(Game.from_row, read_games(settings.games or "", settings.status))
    return (_case(game.game_id, game.scene, game.target) for game in games)


def _drawn(settings: CaseSettings) -> Iterator[GameSetup]:
    """The stored targets, or random ones. A scene's random targets don't depend on the other scenes."""
    stored = read_targets(settings.targets) if settings.targets else None
    images = {image_id for image_id, _ in stored or ()}
    source, played = settings.scenes or "", 0
    dataset = scenes_for(source, "evaluation") if stored is None else read_scenes(source)
    if stored is not None:
        rows = [row for row, image_id in enumerate(dataset.data.column("image_id").to_pylist()) if image_id in images]
        dataset = dataset.select(rows, keep_in_memory=True)
    for scene in map(Scene.from_row, dataset):
        if stored is not None:
            targets = [index for index, item in enumerate(scene.objects) if (scene.image_id, item.id) in stored]
        else:
            targets = [
                index for index in range(len(scene.objects)) if not settings.from_pixels or _is_large(scene, index)
            ]
            random.Random(f"{settings.seed} {scene.image_id}").shuffle(targets)
            del targets[settings.games_per_scene :]
        played += len(targets)
        yield from (_case(f"{scene.image_id}-{scene.objects[index].id}", scene, index) for index in targets)
    if stored and played < len(stored):
        logger.warning("%s: %d of its targets are not in %s", settings.targets, len(stored) - played, settings.scenes)


def _is_large(scene: Scene, index: int) -> bool:
    box = scene.objects[index].box
    return box.width * box.height >= LEAST_AREA * scene.width * scene.height


def with_entries(games: Iterable[Played], by_image: Mapping[str, T]) -> Iterator[tuple[Played, T]]:
    """Pair each game with the entry for its photo, found by file name or else by id. Others are left out."""
    names = list(by_image)
    index = ImageIndex((name, name) for name in names)
    for game in games:
        found = (index.find(name) for name in (game.scene.file_name, game.scene.image_id) if name)
        if (position := next((position for position in found if position is not None), None)) is not None:
            yield game, by_image[names[position]]


def _from_photos(
    cases: Iterable[GameSetup], folder: AnyPath, detector: Callable[[Image], Scene]
) -> Iterator[GameSetup]:
    @cache
    def detect(path: AnyPath) -> tuple[Scene, int]:
        photo, orientation = load_with_orientation(path)
        return replace(detector(photo), image=None), orientation

    report = Report(format="photos")
    for case, path in with_entries(cases, find_photos(folder)):
        found, orientation = detect(path)
        upright = upright_scene(case.scene, int(found.width), int(found.height), orientation, report, str(path))
        yield _detected(case._replace(scene=upright, photo=path), found)
    report.log(str(folder))


def _detected(case: GameSetup, found: Scene) -> GameSetup:
    """Show the player `found`, stretched to the annotations' size, since a photo may have been scaled or squashed."""
    across, down = case.scene.width / found.width, case.scene.height / found.height
    objects = tuple(replace(item, box=_stretched(item.box, across, down)) for item in found.objects)
    target = case.scene.objects[case.target].box
    return case._replace(
        seen=replace(case.scene, objects=objects), correct=_overlapping([o.box for o in objects], target)
    )


def _stretched(box: Box, across: float, down: float) -> Box:
    return Box(box.x * across, box.y * down, box.width * across, box.height * down)


def _overlapping(boxes: Sequence[Box], target: Box) -> tuple[int, ...]:
    ranked = sorted((-overlap(box, target), index) for index, box in enumerate(boxes))
    return tuple(index for negated, index in ranked if -negated >= LEAST_OVERLAP)
