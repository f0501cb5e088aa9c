"""The ranker's examples: written requests, people's descriptions and simulated requests, on given and found boxes."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import NamedTuple

import torch
from torch import Tensor

from askwell.core.files import progress
from askwell.core.records import Scene
from askwell.data.photos import load_photo
from askwell.game.requests.cases import RequestCase
from askwell.game.requests.cues import Cues
from askwell.game.requests.lexicon import Lexicon
from askwell.game.requests.parsing import Request
from askwell.game.requests.reader import RequestReader
from askwell.game.requests.training.simulation import Requester, relabelled
from askwell.models.pretrained.requests.ranker import RankerInputs
from askwell.vision.finder import Finder

_RELABELLED, _UNKNOWN, _LATER = 0.4, 0.2, 0.15
"""The shares of the simulated requests with other labels, with half of the lexicon hidden, and that follow a name."""


class Example(NamedTuple):
    """`hits` [N] marks the boxes that are right, if any is. `source` names the kind of example."""

    inputs: RankerInputs
    hits: Tensor
    source: str


class ExampleMaker:
    """Makes examples with the reader's own parser, lexicon and finder. Some lose their target, unless it is `exact`."""

    def __init__(self, reader: RequestReader, finder: Finder, random: Random, exact: bool = False) -> None:
        self.reader, self.finder, self.random = reader, finder, random
        self.missing = 0 if exact else reader.ranker.config.missing
        self._seen: dict[Path, Scene] = {}

    def without_pixels(self, cases: Sequence[RequestCase], source: str) -> Iterator[Example]:
        """On the annotated labels and boxes."""
        for case in progress(cases, f"Reading {source}"):
            yield from self._both(case, case.scene, source)

    def with_pixels(self, cases: Sequence[RequestCase], source: str) -> Iterator[Example]:
        """On the annotated boxes and their appearance."""
        for case in progress(cases, f"Reading {source}"):
            yield from self._both(case, self._with_appearance(case), source)

    def from_pixels(self, cases: Sequence[RequestCase], source: str) -> Iterator[Example]:
        """On the boxes that the finder gives for the request."""
        for case in progress(cases, f"Finding {source}"):
            if (found := self._found(case, self.reader.parse(case.request))).objects:
                yield from self._both(case, found, source)

    def simulated(self, scenes: Sequence[Scene]) -> Iterator[Example]:
        """One request for each scene, without pixels."""
        links = self.reader.ranker.links.cpu()
        kept = torch.tensor([self.random.random() < 0.5 for _ in self.reader.ranker.config.terms])
        ignorant = replace(self.reader.cues, lexicon=Lexicon(self.reader.ranker, links[kept[links[:, 0]]]))
        for scene in progress(scenes, "Simulating requests"):
            scene = relabelled(scene, self.random) if self.random.random() < _RELABELLED else scene
            target, requester = self._any_target(scene), Requester(scene, self.random)
            hits = [index == target for index in range(len(scene.objects))]
            cues = ignorant if self.random.random() < _UNKNOWN else self.reader.cues
            if self.random.random() < _LATER:
                alike = torch.tensor([item.label == scene.objects[target].label for item in scene.objects])
                yield from self._example(cues, requester.later(target), scene, hits, "simulated", alike + 0.003)
            else:
                yield from self._example(cues, requester.request(target), scene, hits, "simulated")

    def simulated_on_photos(self, cases: Sequence[RequestCase], count: int, find: bool) -> Iterator[Example]:
        """`count` requests for any objects of the cases' photos, on the annotated boxes or on those it can `find`."""
        for _ in progress(range(count if cases else 0), "Simulating requests on photos"):
            case = self.random.choice(cases)
            case = replace(case, target=self._any_target(case.scene))
            request = Requester(case.scene, self.random, exact_names=True).request(case.target)
            if (scene := self._found(case, request) if find else self._with_appearance(case)).objects:
                source = "simulated_found" if find else "simulated_pixels"
                yield from self._example(self.reader.cues, request, scene, case.hits(scene), source)

    def _any_target(self, scene: Scene) -> int:
        """A label first, so that a crowd isn't asked for more often than the one fork."""
        label = self.random.choice(sorted({item.label for item in scene.objects}))
        if self.random.random() < 0.4:
            return self.random.randrange(len(scene.objects))
        return self.random.choice([index for index, item in enumerate(scene.objects) if item.label == label])

    def _both(self, case: RequestCase, scene: Scene, source: str) -> Iterator[Example]:
        """The request, and for an unclear one, the answer to "which one?" among the boxes that its name leaves."""
        request, cues, hits = self.reader.parse(case.request), self.reader.cues, case.hits(scene)
        yield from self._example(cues, request, scene, hits, source)
        if case.more and not case.clear and any(hits):
            inputs = cues(request, scene)
            belief = inputs.presence * (inputs.kind_cues[:, 0, 0] * 2.3).exp()
            yield from self._example(cues, self.reader.parse(case.more), scene, hits, f"{source}_more", belief)

    def _example(
        self, cues: Cues, request: Request, scene: Scene, hits: list[bool], source: str, belief: Tensor | None = None
    ) -> Iterator[Example]:
        if not request:
            return
        is_given = scene.objects[0].score is None
        if is_given and len(hits) > 1 and self.random.random() < self.missing:
            kept = [index for index, hit in enumerate(hits) if not hit]
            scene, hits = replace(scene, objects=tuple(scene.objects[index] for index in kept)), [False] * len(kept)
            belief = None if belief is None else belief[kept]
        yield Example(cues(request, scene, belief), torch.tensor(hits), source)

    def _found(self, case: RequestCase, request: Request) -> Scene:
        return self.finder(load_photo(case.photo), hint=self.reader.prompt(request.meant))

    def _with_appearance(self, case: RequestCase) -> Scene:
        if case.photo not in self._seen:
            seen = self.finder.embedder(replace(case.scene, image=load_photo(case.photo)))
            self._seen[case.photo] = replace(seen, image=None)
        return self._seen[case.photo]


def of_busiest_photos(cases: Iterable[RequestCase], count: int) -> list[RequestCase]:
    """The cases of the `count` photos that have most, which give most examples for the cost of looking."""
    cases = list(cases)
    photos = {photo for photo, _ in Counter(case.photo for case in cases).most_common(count)}
    return [case for case in cases if case.photo in photos]
