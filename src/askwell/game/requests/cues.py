"""Turns a parsed request and a scene into the ranker's inputs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from askwell.core.records import Scene, SceneObject
from askwell.game.english.nouns import words_of
from askwell.game.requests.colours import BASIC_COLOUR
from askwell.game.requests.lexicon import Lexicon
from askwell.game.requests.parsing import Description, Request
from askwell.models.pretrained.game.reader import COLOURS
from askwell.models.pretrained.requests.parser import DIRECTIONS, RELATIONS
from askwell.models.pretrained.requests.ranker import NUM_KIND_CUES, NUM_LOOK_CUES, SAID, RankerInputs
from askwell.vision.boxes import corners_of
from askwell.vision.finder import Finder

_SHARPNESS = 60
"""Turns the image-text model's cosines into logits."""
_LEAST_PRESENCE = 1e-3
_LINKS = 7
"""The first label cues are strengths of links, which span orders of magnitude."""


@dataclass(frozen=True)
class Cues:
    """`finder` embeds phrases as appearances, and `colours` gives the logit of each of `COLOURS` for appearances."""

    lexicon: Lexicon
    finder: Finder | None
    colours: Callable[[Tensor], Tensor]

    def __call__(self, request: Request, scene: Scene, belief: Tensor | None = None) -> RankerInputs:
        """`belief` [N] is that before a later description, and None for the request that opens a game."""
        items, two = scene.objects, (request.meant, request.excluded)
        four = [*two, *(each.landmark or Description() for each in two)]
        kinds, looks = zip(*(self._about(each, items) for each in four), strict=True)
        presence = torch.tensor([1.0 if item.score is None else item.score for item in items]).clamp(_LEAST_PRESENCE, 1)
        return RankerInputs(
            said=torch.tensor([self._said(each) for each in four], dtype=torch.float32),
            directions=torch.tensor([[*(DIRECTIONS.index(d) + 1 for d in each.directions), 0, 0][:2] for each in four]),
            ordinals=torch.tensor([each.ordinal for each in four]),
            relations=torch.tensor([RELATIONS.index(each.relation or RELATIONS[0]) for each in two]),
            is_first=torch.tensor(belief is None),
            kind_cues=torch.stack(kinds, dim=1),
            look_cues=torch.stack(looks, dim=1),
            corners=corners_of(scene),
            presence=presence,
            detected=torch.tensor([item.score is not None for item in items]),
            belief=presence if belief is None else belief.float().cpu().clamp(min=1e-9),
        )

    def _said(self, description: Description) -> list[bool]:
        said = {
            "named": description.name,
            "use": description.use,
            "look": description.phrase != description.name,
            "colour": _colours_in(description),
            "long_look": len(description.look.split()) > 2,
            "known": self.lexicon.knows(description.name),
            "placed": description.directions,
            "related": description.landmark,
        }
        return [bool(said[name]) for name in SAID]

    def _about(self, description: Description, items: Sequence[SceneObject]) -> tuple[Tensor, Tensor]:
        """The kind cues: the lexicon's, weighted by each box's names; the fit in full, against the scene's best, and
        the chance of no name at all; and four from pixels.
        """
        if not description:
            return torch.zeros(len(items), NUM_KIND_CUES), torch.zeros(len(items), NUM_LOOK_CUES)
        chances = [names_of(item) for item in items]
        labels = sorted({name for names in chances for name in names}) or ["object"]
        names = torch.tensor([[each.get(label, 0.0) for label in labels] for each in chances])
        own = names @ self.lexicon.cues(description, labels)
        links = _spread(own[:, :_LINKS])
        whole = [2 * own[:, 0], links[:, 0] - links[:, 0].max(), 2 * (1 - names.sum(-1))]
        seen, looks = self._from_pixels(description, items)
        return torch.cat([links, 2 * own[:, _LINKS:], torch.stack(whole, dim=-1), seen], dim=-1), looks

    def _from_pixels(self, description: Description, items: Sequence[SceneObject]) -> tuple[Tensor, Tensor]:
        """For the kind: that there are pixels, how much the box looks like any noun that fits, and like the phrase,
        against its best noun and the best box. For the look: the phrase against the fitting nouns and against all, how
        like the phrase it is at all, and its colour.
        """
        seen = torch.tensor([item.appearance is not None for item in items])
        if self.finder is None or not seen.any():
            return torch.zeros(len(items), 4), torch.zeros(len(items), NUM_LOOK_CUES)
        nouns, blank = self.finder.nouns, np.zeros(self.finder.config.appearance_size, dtype=np.float32)
        appearances = torch.from_numpy(np.stack([blank if i.appearance is None else i.appearance for i in items]))
        as_nouns, fits = _SHARPNESS * appearances @ nouns.appearances.T, self.lexicon.fits(description, nouns.labels)
        as_fitting, as_any = (as_nouns + (fits + 1e-4).log()).logsumexp(-1), as_nouns.logsumexp(-1)
        likeness, colour = as_fitting, torch.zeros(len(items))
        if description.phrase:
            likeness = _SHARPNESS * appearances @ self.finder.appearance_of(description.phrase)
        if named := _colours_in(description):
            colour = self.colours(appearances)[:, named].mean(-1) / 1.5 + 1
        best = likeness[seen].max()
        kind = [seen.float(), (as_fitting - as_any) / 2 + 1, (likeness - as_any) / 2 + 1, (likeness - best) / 2 + 1]
        look = [likeness - as_fitting, likeness - as_any + 2, likeness / 2 - 3, colour]
        has_look = bool(description.phrase)
        return torch.stack(kind, -1) * seen[:, None], torch.stack(look, -1) * seen[:, None] * has_look


def names_of(item: SceneObject) -> dict[str, float]:
    """The probability of each name. A label that isn't the likeliest name was set by a person, and is sure."""
    names = dict(item.names) if item.names and item.names[0][0] == item.label else {item.label: 1.0}
    total = max(sum(names.values()), 1)
    return {name: chance / total for name, chance in names.items() if name}


def _colours_in(description: Description) -> list[int]:
    return sorted({COLOURS.index(BASIC_COLOUR[word]) for word in words_of(description.look) if word in BASIC_COLOUR})


def _spread(strengths: Tensor) -> Tensor:
    """0 for 0 and 2 for 1, and even in the logarithm from 0.01 up."""
    return (100 * strengths).log1p() / 2.3
