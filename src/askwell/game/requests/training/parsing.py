"""Teach the request parser the role of each word, from requests that a grammar writes."""

from collections.abc import Sequence
from random import Random
from typing import Any, Literal

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from askwell.game.requests.parsing import PARSER
from askwell.game.requests.training.wording import draw_request
from askwell.models.building import build_config
from askwell.models.pretrained.requests.parser import RequestParserModel
from askwell.models.pretrained.text_classifier import frozen_bert
from askwell.training.loop import fit
from askwell.training.plan import Plan
from askwell.training.run import Run
from askwell.training.settings import ModelSettings
from askwell.training.stage import TrainingStage
from askwell.training.task import Logs, Task, outcomes_of

_EPOCH = 100_000


class RequestParsingStage(TrainingStage):
    """Train the request parser. Every request is newly drawn, and an epoch is 100,000 of them.

    Args:
        config: Makes a new parser. Without it, training goes on from the checkpoint's.
    """

    kind: Literal["request_parsing"]
    config: ModelSettings | None = None

    def check(self, plan: Plan) -> None:
        plan.model(PARSER, RequestParserModel, self.config)

    def perform(self, run: Run) -> dict[str, Any]:
        derived = {}
        if self.config is not None:
            wanted = build_config(RequestParserModel, self.config.read())
            encoder = frozen_bert(wanted.encoder, wanted.encoder_revision, run.accelerator.device, run.precision)
            sizes = encoder.model.config
            derived = {
                "encoder_revision": encoder.revision,
                "feature_size": sizes.hidden_size,
                "intermediate_size": sizes.intermediate_size,
                "adapted_layers": min(wanted.adapted_layers, sizes.num_hidden_layers),
            }
        parser = run.model(PARSER, RequestParserModel, self.config, **derived)
        return fit(_Tagging(parser, self.validation_size), self, run)


class _Tagging(Task):
    criterion, train_size = "loss", _EPOCH

    def __init__(self, parser: RequestParserModel, validation_size: int) -> None:
        super().__init__()
        self.parser, self.validation_size = parser, validation_size

    def forward(self, rows: list[int], step: int) -> tuple[Tensor, Logs]:
        losses, right = self._losses(len(rows), Random(int(torch.randint(2**31, ()))))
        return losses.mean(), {"accuracy": right.float().mean()}

    @torch.no_grad()
    def evaluate(self, rows: list[int]) -> Sequence[Any]:
        losses, right = self._losses(len(rows), Random(f"validation {rows[0]}"))
        return outcomes_of(loss=losses, accuracy=right)

    def _losses(self, count: int, random: Random) -> tuple[Tensor, Tensor]:
        """For each of `count` new requests: the loss, summed over its words, and whether all their tags are right."""
        parser, requests = self.parser, [draw_request(random) for _ in range(count)]
        windows = [parser.windows("", " ".join(word.text for word in words))[0] for words in requests]
        lengths = [len(set(window.words)) for window in windows]
        words = [word for each, length in zip(requests, lengths, strict=True) for word in each[:length]]
        role_logits, flag_logits = parser.word_logits(windows)
        roles = torch.tensor([parser.config.labels.index(word.role) for word in words], device=parser.device)
        flags = flag_logits.new_tensor([(word.of_landmark, word.excluded) for word in words])
        flag_losses = binary_cross_entropy_with_logits(flag_logits, flags, reduction="none").sum(-1)
        # Role 0 is no role, and such a word's flags aren't scored.
        losses = cross_entropy(role_logits, roles, reduction="none") + flag_losses * (roles > 0)
        right = (role_logits.argmax(-1) == roles) & (((flag_logits > 0) == flags).all(-1) | (roles == 0))
        return (
            torch.stack([each.sum() for each in losses.split(lengths)]),
            torch.stack([each.all() for each in right.split(lengths)]),
        )
