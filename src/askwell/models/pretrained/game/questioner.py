"""The Questioner of `game-vision`, which scores candidate questions by their form and by how they split the belief."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from transformers import initialization as init
from transformers.utils import ModelOutput, can_return_tuple

from askwell.models.base import AskwellModel
from askwell.models.pretrained.game.configuration import VisionQuestionerConfig

OPTION_CUES, GAME_CUES = 6, {"form": 6, "topic": 10}


@dataclass
class ChoiceOutput(ModelOutput):
    """`logits` [B, K] of the questions, and the `hidden` state [B, size] of the game."""

    logits: Tensor | None = None
    hidden: Tensor | None = None


class VisionQuestionerModel(AskwellModel):
    """Scores each question by its form and by the objects that it points at, never by a label's identity."""

    config_class = VisionQuestionerConfig
    config: VisionQuestionerConfig
    main_input_name = "forms"
    is_questioner = True

    def __init__(self, config: VisionQuestionerConfig) -> None:
        super().__init__(config)
        size = config.hidden_size
        self.forms = nn.Embedding(len(config.forms or [""]), size)
        self.option = nn.Linear(OPTION_CUES, size)
        self.game = nn.Sequential(nn.Linear(GAME_CUES[config.chooses], size), nn.GELU(), nn.Linear(size, size))
        self.score = nn.Sequential(nn.GELU(), nn.Linear(size, size), nn.GELU(), nn.Linear(size, 1))
        self.post_init()

    @can_return_tuple
    def forward(
        self, forms: Tensor, options: Tensor, game: Tensor, mask: Tensor, prior: Tensor | None = None
    ) -> ChoiceOutput:
        """Score K questions in each of B games.

        Args:
            forms: [B, K], indices into the config's `forms`.
            options: [B, K, 6], how much of the belief each question points at, and how clearly.
            game: [B, `GAME_CUES`], how far the game has come.
            mask: [B, K], the questions that may be asked.
            prior: [B, K], logits to which its own are added.
        """
        hidden = self.game(game.to(self.dtype))
        rows = mask.nonzero()[:, 0]
        asked = 0.3 * self.forms(forms[mask]) + self.option(options[mask].to(hidden.dtype))
        scores = self.score(asked + hidden[rows])[:, 0]
        logits = torch.full(mask.shape, -torch.inf, device=mask.device).masked_scatter(mask, 3 * scores.float())
        return ChoiceOutput(logits=logits if prior is None else logits + prior, hidden=hidden)

    def _init_weights(self, module: nn.Module) -> None:
        """One that chooses topics begins with the planner's choices."""
        super()._init_weights(module)
        if self.config.chooses == "topic" and isinstance(module, nn.Linear) and module.out_features == 1:
            init.zeros_(module.weight)
