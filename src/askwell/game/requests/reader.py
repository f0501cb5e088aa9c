"""Reads a request or a later description, and says which box it means and what the finder should look for."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any, Self

import torch
from torch import Tensor
from torch.nn.functional import pad

from askwell.core.records import Scene
from askwell.game.requests.cues import Cues
from askwell.game.requests.lexicon import Lexicon
from askwell.game.requests.parsing import PARSER, Description, Request, request_of
from askwell.models.checkpoint import Checkpoint
from askwell.models.finder.modeling import FinderModel
from askwell.models.pretrained.game.oracle import VisionOracleModel
from askwell.models.pretrained.game.precision import in_float32
from askwell.models.pretrained.requests.parser import RequestParserModel
from askwell.models.pretrained.requests.ranker import RankerInputs, RequestRankerModel
from askwell.vision.finder import FINDER, Finder
from askwell.vision.focus import Prompt

RANKER = "request_ranker"
"""The role of a `RequestRankerModel` in a checkpoint."""
_REMEMBERED = 4096
_FITTING = 0.45
_MOST_NAMES = 12
"""A word that fits more kinds than this, such as "animal", is no help to the finder."""
_NEW_NAMES = 2
_LONGEST_NAME = 40
_OTHER_LABEL, _LOOSE = 0.3, 0.02
"""How well a label that the scene lacks fits any name; and the least that any label does."""
_TINY = 1e-20


class RequestReader:
    """The parser and the ranker of a checkpoint, with its Oracle's colours and its finder's image-text model."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        self.parser = in_float32(checkpoint.get(PARSER, RequestParserModel)).eval()
        self.ranker = in_float32(checkpoint.get(RANKER, RequestRankerModel))
        self._oracle = in_float32(checkpoint.get("oracle", VisionOracleModel))
        placement = {"device": self.ranker.device, "dtype": checkpoint.frozen_dtype or torch.float32}
        self.finder = Finder(checkpoint.get(FINDER, FinderModel), **placement) if FINDER in checkpoint.models else None
        self.parse = lru_cache(_REMEMBERED)(self._parse)

    @classmethod
    def of(cls, checkpoint: Checkpoint) -> Self | None:
        """The checkpoint's reader, if it has one."""
        return cls(checkpoint) if RANKER in checkpoint.models else None

    @cached_property
    def cues(self) -> Cues:
        """Makes the ranker's inputs."""
        return Cues(Lexicon(self.ranker), self.finder, self._colours)

    def belief(self, text: str, scene: Scene) -> Tensor | None:
        """[N + 1]: the probability of each object after an opening request, and last, that it means none of them.

        It is None for a text that describes nothing, such as "help me".
        """
        return self._rank(request, scene, None).logits[0].softmax(-1) if (request := self.parse(text)) else None

    def label_fits(self, text: str, labels: Sequence[str]) -> Tensor:
        """[L]: from 0 to 1, how well the thing meant can have each label. All fit where no kind is named."""
        request, lexicon = self.parse(text), self.cues.lexicon
        if not labels:
            return torch.ones(0)
        fits, denied = lexicon.fits(request.meant, labels), request.excluded
        if denied.name and denied == Description(denied.name, phrase=denied.name) and not request.meant.name:
            fits = fits * (1 - lexicon.fits(denied, labels))
        return fits

    def weights(self, text: str, scene: Scene, labels: Sequence[str], joint: Tensor, is_request: bool) -> Tensor | None:
        """What to multiply a player's belief by, or None if the text describes nothing.

        `joint` [M, L + 1] has the scene's objects, then boxes that stand for a missing one; and `labels`, then others.
        It says among which objects "the left one" is leftmost. A request's own belief takes the place of its prior.
        """
        count, boxes = len(scene.objects), joint.sum(-1).clamp(min=_TINY)
        if not (request := self.parse(text)):
            return None
        before = torch.cat([boxes[:count], boxes[count:].sum(0, keepdim=True)])
        ranked = self._rank(request, scene, None if is_request else before[:-1])
        each = ranked.logits[0].softmax(-1) / before if is_request else ranked.log_likelihoods[0].softmax(-1)
        fits = pad(self.label_fits(text, labels), (0, 1), value=_OTHER_LABEL).to(joint) + _LOOSE
        per_box = each[torch.arange(len(joint), device=each.device).clamp(max=count)].clamp(min=_TINY)
        return (per_box / (joint / boxes[:, None] @ fits).clamp(min=_LOOSE))[:, None] * fits

    def prompt(self, meant: Description) -> Prompt:
        """What the finder should look for: the thing meant alone, under the nouns that fit it or else its own name."""
        if self.finder is None or not (meant.name or meant.use):
            return Prompt(meant.phrase)
        nouns = self.finder.nouns.labels
        fits = self.cues.lexicon.fits(meant, nouns)
        names = [nouns[index] for index in (fits >= _FITTING).nonzero()[:, 0].tolist()]
        names = list(dict.fromkeys([*names, *self._new_names(meant, has_noun=bool(fits.max() > 0.85))]))
        return Prompt(meant.phrase, tuple(names) if len(names) <= _MOST_NAMES else ())

    def _new_names(self, meant: Description, has_noun: bool) -> list[str]:
        lexicon = self.cues.lexicon
        if not meant.name:
            strengths, kinds = lexicon.kinds_for(meant.use).topk(_NEW_NAMES)
            return [lexicon.config.kinds[kind] for kind in kinds[strengths >= _FITTING].tolist()]
        is_person = lexicon.fits(meant, ["person"])[0] >= _FITTING
        return [] if has_noun or is_person or len(meant.name) > _LONGEST_NAME else [meant.name]

    def _parse(self, text: str) -> Request:
        with torch.autocast(self.parser.device.type, enabled=False):
            return request_of(self.parser.tag(text))

    @torch.no_grad()
    def _rank(self, request: Request, scene: Scene, belief: Tensor | None) -> Any:
        inputs = RankerInputs(*(each[None].to(self.ranker.device) for each in self.cues(request, scene, belief)))
        return self.ranker(inputs, return_dict=True)

    @torch.no_grad()
    def _colours(self, appearances: Tensor) -> Tensor:
        looks = self._oracle.looks
        return looks.colours(looks.centred(appearances.to(self._oracle.device))).cpu()
