"""Games that open with a written request, on the boxes that a checkpoint finds in the photo."""

import random
from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from pydantic import PositiveInt

from askwell.core.files import progress
from askwell.game.english.reading import Reader
from askwell.game.evaluation.cases import GameSetup
from askwell.game.player import Player
from askwell.game.requests.cases import read_cases
from askwell.game.requests.person import PLAIN_WORDINGS, SimulatedPerson
from askwell.models._kernels.hardware import fast_dtype
from askwell.training.inputs import PhotoFolder, ScenesFile
from askwell.training.run import Run
from askwell.training.settings import Destination, Location, Settings
from askwell.vision import cached_sights
from askwell.vision.scene_reader import SceneReader


class RequestGame(NamedTuple):
    """A game, and the person who knows the truth about its target."""

    setup: GameSetup
    person: SimulatedPerson


class Requests(Settings):
    """A `file` of requests as `askwell evaluate requests` reads it, with their annotated `scenes` and their `photos`.

    Args:
        split: Only the requests of this split are used.
        most_photos: Only those on so many photos, the ones with the most requests.
        cache: A folder that keeps what the finder's frozen models see.
    """

    file: Location
    scenes: ScenesFile
    photos: PhotoFolder
    split: str | None = None
    most_photos: PositiveInt | None = None
    cache: Destination | None = None

    def games(self, player: Player, run: Run) -> list[RequestGame]:
        """One for each request in whose photo anything is found."""
        cases = read_cases(self.file, self.scenes, self.photos, self.split)
        kept = dict(Counter(case.scene.image_id for case in cases).most_common(self.most_photos))
        finder = SceneReader(run.checkpoint, device=run.accelerator.device, dtype=fast_dtype())
        reader = Reader({item.label: item.supercategory for case in cases for item in case.scene.objects})
        games = []
        for case in progress([case for case in cases if case.scene.image_id in kept], "Finding objects"):
            with cached_sights(self.cache):
                seen = finder.read(case.photo, hint=player.guesser.finder_prompt(case.request))
            if seen.objects:
                correct = tuple(index for index, is_hit in enumerate(case.hits(seen)) if is_hit)
                scene = replace(case.scene)  # The answerer tells the games on one photo apart by their scenes.
                setup = GameSetup(scene.image_id, scene, case.target, seen, correct, case.request, case.more)
                games.append(RequestGame(setup, SimulatedPerson(case, reader, PLAIN_WORDINGS, random.Random(0))))
        return games
