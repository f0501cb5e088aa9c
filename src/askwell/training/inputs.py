"""Paths in a recipe that say how they are read, so that a wrong file is found before any stage runs."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator

from askwell.data.games import read_games
from askwell.data.labelled import read_labelled
from askwell.data.photos import find_photos
from askwell.data.questions import read_questions
from askwell.data.report import Report
from askwell.data.scenes import read_scenes
from askwell.training.packaged import find_recipe
from askwell.training.settings import Location
from askwell.vision.detections import DetectionCache
from askwell.vision.features import FeatureCache


@dataclass(frozen=True)
class ReadBy:
    """Marks a `Location` with a function that raises an `InputError` if the file is of no use."""

    read: Callable[[Path], object]


def _or_packaged(path: Path) -> Path:
    """`path`, or else the file of that name among the packaged recipes."""
    packaged = find_recipe("natural-vlm/own-photos").parents[2] / path
    return packaged if not path.exists() and packaged.is_file() else path


PackagedFile = Annotated[Location, AfterValidator(_or_packaged)]
ScenesFile = Annotated[Location, ReadBy(read_scenes)]
GamesFile = Annotated[Location, ReadBy(read_games)]
QuestionsFile = Annotated[Location, ReadBy(read_questions)]
LabelledFile = Annotated[Location, ReadBy(lambda path: read_labelled(path, Report(format="labelled-questions")))]
PhotoFolder = Annotated[Location, ReadBy(find_photos)]
FeaturesFile = Annotated[Location, ReadBy(FeatureCache.load)]
DetectionsFile = Annotated[Location, ReadBy(DetectionCache.load)]
