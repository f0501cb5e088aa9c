"""p(answer | question, object), for many questions and objects at once."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from askwell.core.batches import Batch, SceneBatch
from askwell.core.records import ANSWERS
from askwell.models._kernels.fixed_shapes import linear
from askwell.models.recurrent.lstm import WordLSTM
from askwell.models.recurrent.objects import ObjectEncoder, sides
from askwell.models.recurrent.oracle.configuration import ListenerConfig

_MOST_PAIRS, _MOST_PAIRS_ON_GPU = 2**14, 2**22
"""Of a question and an object, in one pass. Fresh memory for more costs more than their arithmetic."""


@dataclass
class SeenObjects(Batch):
    """The part of the work that no question changes, for n objects of each scene of N."""

    objects: Tensor  # [B, n, mlp_size]
    scenes: SceneBatch
    sides: Tensor | None  # [B, n, N, 2]: from -1 to 1, whether each is right of and above each object of the scene


class AnswerNetwork(nn.Module):
    """An MLP over the question's last LSTM state, the object's category and its box.

    The first layer is split into a question's part and an object's, so each is computed once for all pairs.
    """

    def __init__(self, config: ListenerConfig) -> None:
        super().__init__()
        size = config.mlp_size
        self.lstm = WordLSTM(config.vocab_size, config.embedding_size, config.hidden_size)
        self.objects = ObjectEncoder(
            config.num_categories, config.category_size, size, 0, config.position_bins, config.relations
        )
        self.from_question = nn.Linear(config.hidden_size, size)
        self.from_object = nn.Linear(self.objects.size, size, bias=False)
        self.gate = nn.Linear(config.hidden_size, size) if config.gated else None
        self.landmark = nn.Linear(config.hidden_size, config.num_categories) if config.relations else None
        self.from_landmark = nn.Linear(2, size, bias=False) if config.relations else None
        second = [nn.Linear(size, size), nn.ReLU()] if config.gated else []
        self.head = nn.Sequential(*second, nn.Linear(size, len(ANSWERS)))

    def see(self, scenes: SceneBatch, chosen: Tensor | None = None) -> SeenObjects:
        """Encode every object, or only the one `chosen` [B] in each scene."""
        side = None
        if self.landmark is not None:
            side = 2 * sides(scenes.spatial)[..., :2] - 1
            side = side if chosen is None else side.take_along_dim(chosen[:, None, None, None], dim=1)
        return SeenObjects(linear(self.from_object, self.objects(scenes, chosen)), scenes, side)

    def forward(self, seen: SeenObjects, questions: Tensor) -> Tensor:
        """Logits [B, K, n, 3] of the answers to `questions` [B, K, L] for each of the seen objects."""
        asked = self.lstm.encode(questions)
        pairs = _MOST_PAIRS if asked.is_cpu else _MOST_PAIRS_ON_GPU
        at_once = max(pairs // max(seen.objects.shape[:2].numel(), 1), 1)
        if asked.shape[1] <= at_once:
            return self._answer(seen, asked)
        return torch.cat([self._answer(seen, some) for some in asked.split(at_once, dim=1)], dim=1)

    def _answer(self, seen: SeenObjects, asked: Tensor) -> Tensor:
        objects = seen.objects[:, None]
        if self.landmark is not None and self.from_landmark is not None and seen.sides is not None:
            named = 3 * self.landmark(asked).take_along_dim(seen.scenes.categories[:, None], dim=2)  # [B, K, N]
            attention = named.masked_fill(~seen.scenes.object_mask[:, None], -torch.inf).softmax(-1)
            objects = objects + self.from_landmark(torch.einsum("bkm,bnms->bkns", attention, seen.sides.to(attention)))
        if self.gate is not None:
            objects = objects * (1 + 2 * self.gate(asked)[:, :, None])
        return self.head((linear(self.from_question, asked)[:, :, None] + objects).relu_()).float()
