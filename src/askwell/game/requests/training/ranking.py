"""Teach the request ranker which box a parsed request means, and when it means none."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, Literal

import torch
from pydantic import Field, NonNegativeInt
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from askwell.core.errors import InputError
from askwell.core.records import Scene
from askwell.data.appearance import to_codes
from askwell.data.expressions import read_expressions
from askwell.data.scenes import read_scenes, scenes_for
from askwell.game.requests.cases import RequestCase, read_cases
from askwell.game.requests.lexicon import LOOSE_NAME, NAME, USE
from askwell.game.requests.parsing import PARSER
from askwell.game.requests.reader import RANKER, RequestReader
from askwell.game.requests.training.examples import Example, ExampleMaker, of_busiest_photos
from askwell.game.requests.training.knowledge import bare_use, thing_kinds
from askwell.models._kernels.hardware import fast_dtype
from askwell.models.checkpoint import Checkpoint
from askwell.models.frozen.text_encoder import TEXT_ENCODER, TextEncoder
from askwell.models.pretrained.requests.ranker import RankerInputs, RequestRankerModel
from askwell.training.inputs import PackagedFile, PhotoFolder, ScenesFile
from askwell.training.loop import fit
from askwell.training.plan import Plan
from askwell.training.run import Run
from askwell.training.settings import Destination, Location, ModelSettings, Settings
from askwell.training.stage import TrainingStage
from askwell.training.task import Logs, Task
from askwell.vision.appearances import photographed
from askwell.vision.finder import FINDER
from askwell.vision.sights import cached_sights

_PER_BOX = RankerInputs._fields.index("kind_cues")
"""The inputs from here on have a row for each box."""


class Referring(Settings):
    """People's descriptions, of which the rows with `train` or `valid` as their split are used.

    Args:
        seen_photos: The descriptions of so many training photos are used, with and without pixels.
        without: Rows with one of these as their `source` are left out.
    """

    file: Location
    scenes: ScenesFile
    photos: PhotoFolder
    seen_photos: NonNegativeInt = 1000
    without: Sequence[str] = ()

    def cases(self, split: str) -> list[RequestCase]:
        """The descriptions of annotated objects that have a photo."""
        found = photographed(map(Scene.from_row, read_scenes(self.scenes)), self.photos)
        places = {(key, item.id): n for key, (scene, _) in found.items() for n, item in enumerate(scene.objects)}
        return [
            RequestCase(*found[row.image_id], places[row.image_id, row.object_id], row.text)
            for row in read_expressions(self.file, split)
            if row.object_id and (row.image_id, row.object_id) in places and row.source not in self.without
        ]


class RequestRankingStage(TrainingStage):
    """Train a new request ranker, with the lexicon of `kinds.txt`. The checkpoint has a parser, a finder and an Oracle.

    Args:
        requests: Written requests, as `askwell evaluate requests` reads them, with `train` and `valid` splits.
        more_requests: Further such files. All their training photos are looked at.
        train: The annotated scenes of the training requests. Requests are also simulated on them.
        sights: A folder that keeps what the frozen models see.
        seen_photos: So many photos of the training requests are looked at.
        searched_photos: On so many of them the finder looks for its own boxes.
        simulated: How many requests are simulated without pixels, with pixels, and on found boxes.
        repeats: How often each source of examples comes in an epoch, if not once.
    """

    kind: Literal["request_ranking"]
    config: ModelSettings = ModelSettings()
    requests: Location
    more_requests: list[PackagedFile] = Field(default_factory=list)
    train: ScenesFile
    valid: ScenesFile
    photos: PhotoFolder
    referring: Referring | None = None
    sights: Destination | None = None
    seen_photos: NonNegativeInt = 1000
    searched_photos: NonNegativeInt = 1000
    simulated: tuple[NonNegativeInt, NonNegativeInt, NonNegativeInt] = (6000, 1000, 400)
    repeats: dict[str, NonNegativeInt] = Field(default_factory=dict)

    def check(self, plan: Plan) -> None:
        for role in (PARSER, FINDER, "oracle"):
            plan.needs(role)
        plan.model(RANKER, RequestRankerModel, self.config)

    def perform(self, run: Run) -> dict[str, Any]:
        ranker = self._new_ranker(run)
        held = run.checkpoint
        reader = RequestReader(Checkpoint(held.processor, held.models, held.source, fast_dtype()))
        with cached_sights(self.sights):
            train, valid = self.examples(reader, Random(run.seed_for("examples")))
        repeated = [example for example in train for _ in range(self.repeats.get(example.source, 1))]
        return fit(_Ranking(ranker, repeated, valid), self, run) | {"examples": len(train)}

    def examples(self, reader: RequestReader, random: Random) -> tuple[list[Example], list[Example]]:
        """The training and the validation examples."""
        if (finder := reader.finder) is None:
            raise InputError("the request ranker needs a checkpoint with a finder")
        maker, exact = ExampleMaker(reader, finder, random), ExampleMaker(reader, finder, random, exact=True)
        cases = read_cases(self.requests, self.train, self.photos, "train")
        seen, searched = (of_busiest_photos(cases, count) for count in (self.seen_photos, self.searched_photos))
        table = scenes_for(self.train, "training")
        rows = table.select(random.choices(range(len(table)), k=self.simulated[0]))
        train = [
            *maker.simulated([scene for scene in map(Scene.from_row, rows) if scene.objects]),
            *maker.without_pixels(cases, "requests"),
            *maker.with_pixels(seen, "requests_pixels"),
            *maker.from_pixels(searched, "requests_found"),
            *maker.simulated_on_photos(seen, self.simulated[1], find=False),
            *maker.simulated_on_photos(searched, self.simulated[2], find=True),
        ]
        cases = read_cases(self.requests, self.valid, self.photos, "valid")
        valid = [*exact.with_pixels(cases, "requests_pixels"), *exact.from_pixels(cases, "requests_found")]
        for file in self.more_requests:
            train += maker.with_pixels(read_cases(file, self.train, self.photos, "train"), "requests_pixels")
            valid += exact.with_pixels(read_cases(file, self.valid, self.photos, "valid"), file.stem)
        if self.referring:
            cases = of_busiest_photos(self.referring.cases("train"), self.referring.seen_photos)
            train += maker.without_pixels(cases, "referring")
            train += maker.with_pixels(cases, "referring_pixels")
            valid += exact.with_pixels(self.referring.cases("valid"), "referring_pixels")
        return train, valid

    def _new_ranker(self, run: Run) -> RequestRankerModel:
        kinds = thing_kinds()
        linked = [
            (term, kind, link)
            for kind, each in enumerate(kinds)
            for link, terms in ((NAME, each.names), (LOOSE_NAME, each.loose_names), (USE, map(bare_use, each.uses)))
            for term in terms
        ]
        rows = {term: row for row, term in enumerate(dict.fromkeys(term for term, _, _ in linked))}
        encoder = TextEncoder.shared(**self.config.read().get("text_encoder", TEXT_ENCODER))
        vectors = encoder.meanings(list(rows))
        lexicon = {"terms": list(rows), "kinds": [kind.names[0] for kind in kinds], "num_links": len(linked)}
        sizes = {"text_encoder": encoder.description, "text_size": vectors.shape[1]}
        ranker = run.model(RANKER, RequestRankerModel, self.config, **lexicon, **sizes)
        ranker.term_vectors.copy_(torch.from_numpy(to_codes(vectors.numpy())))
        ranker.links.copy_(torch.tensor([(rows[term], kind, link) for term, kind, link in linked]))
        return ranker


class _Ranking(Task):
    """Minus the log of the belief in the right boxes, or in "none of them" where no box is right."""

    criterion = "loss"

    def __init__(self, ranker: RequestRankerModel, train: list[Example], valid: list[Example]) -> None:
        super().__init__()
        self.ranker, self.sets = ranker, (train, valid)
        self.train_size, self.validation_size = len(train), len(valid)

    def forward(self, rows: list[int], step: int) -> tuple[Tensor, Logs]:
        losses, right = self._judged([self.sets[0][row] for row in rows])
        return losses.mean(), {"accuracy": right.float().mean()}

    @torch.no_grad()
    def evaluate(self, rows: list[int]) -> Sequence[Any]:
        examples = [self.sets[1][row] for row in rows]
        losses, right = self._judged(examples)
        return list(zip((each.source for each in examples), losses.tolist(), right.tolist(), strict=True))

    def summarise(self, outcomes: Sequence[Any]) -> Mapping[str, float]:
        """The mean loss, and the accuracy on each source."""
        columns = defaultdict(list)
        for source, loss, is_right in outcomes:
            columns["loss"].append(loss)
            columns[source].append(is_right)
        return {name: sum(values) / len(values) for name, values in columns.items()}

    def _judged(self, examples: Sequence[Example]) -> tuple[Tensor, Tensor]:
        """Each example's loss, and whether its likeliest box is right."""
        device, columns = self.ranker.device, list(zip(*(each.inputs for each in examples), strict=True))
        padded = [*map(torch.stack, columns[:_PER_BOX]), *(pad_sequence([*x], True) for x in columns[_PER_BOX:])]
        boxes = pad_sequence([each.hits for each in examples], True).to(device)
        with torch.autocast(device.type, enabled=False):
            logits = self.ranker(RankerInputs(*(each.to(device) for each in padded)), return_dict=True).logits
        hits = torch.cat([boxes, ~boxes.any(-1, keepdim=True)], dim=-1)
        losses = logits.logsumexp(-1) - logits.masked_fill(~hits, -torch.inf).logsumexp(-1)
        return losses, boxes.take_along_dim(logits[:, :-1].argmax(-1, keepdim=True), dim=-1)[:, 0]
