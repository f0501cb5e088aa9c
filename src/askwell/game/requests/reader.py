"""Says which box a request or a later description means, and what the finder should look for. See docs/requests.md."""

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
_PARSE_CACHE_SIZE = 4096
_MIN_FIT, _GOOD_FIT = 0.45, 0.85
_MOST_NAMES = 12
"""A word that fits more kinds than this, such as "animal", is no help to the finder."""
_NEW_NAMES = 2
_LONGEST_NAME = 40
_OTHER_LABEL, _FIT_FLOOR = 0.3, 0.02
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
        self.parse = lru_cache(_PARSE_CACHE_SIZE)(self._parse)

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

        `joint` [M, L + 1] is the current belief over boxes and labels. Its rows are the scene's objects, then stand-ins
        for an undetected one. Its columns are `labels`, then any other label. An opening request replaces the belief
        over boxes. A later description multiplies it, so "the left one" is judged among the likely boxes.
        """
        count, boxes = len(scene.objects), joint.sum(-1).clamp(min=_TINY)
        if not (request := self.parse(text)):
            return None
        before = torch.cat([boxes[:count], boxes[count:].sum(0, keepdim=True)])
        ranked = self._rank(request, scene, None if is_request else before[:-1])
        each = ranked.logits[0].softmax(-1) / before if is_request else ranked.log_likelihoods[0].softmax(-1)
        fits = pad(self.label_fits(text, labels), (0, 1), value=_OTHER_LABEL).to(joint) + _FIT_FLOOR
        per_box = each[torch.arange(len(joint), device=each.device).clamp(max=count)].clamp(min=_TINY)
        # Normalised within each box, the labels' fit moves belief between labels, and not between boxes.
        return (per_box / (joint / boxes[:, None] @ fits).clamp(min=_FIT_FLOOR))[:, None] * fits

    def prompt(self, meant: Description) -> Prompt:
        """What the finder should look for: the target's phrase, the nouns that fit, and its own name if none does."""
        if self.finder is None or not (meant.name or meant.use):
            return Prompt(meant.phrase)
        nouns = self.finder.nouns.labels
        fits = self.cues.lexicon.fits(meant, nouns)
        names = [nouns[index] for index in (fits >= _MIN_FIT).nonzero()[:, 0].tolist()]
        names = list(dict.fromkeys([*names, *self._new_names(meant, has_noun=bool(fits.max() > _GOOD_FIT))]))
        return Prompt(meant.phrase, tuple(names) if len(names) <= _MOST_NAMES else ())

    def _new_names(self, meant: Description, has_noun: bool) -> list[str]:
        lexicon = self.cues.lexicon
        if not meant.name:
            strengths, kinds = lexicon.kinds_for(meant.use).topk(_NEW_NAMES)
            return [lexicon.config.kinds[kind] for kind in kinds[strengths >= _MIN_FIT].tolist()]
        is_person = lexicon.fits(meant, ["person"])[0] >= _MIN_FIT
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
