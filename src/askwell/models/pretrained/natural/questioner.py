"""A Questioner that is a LoRA adapter on a pretrained language model."""

from collections.abc import Sequence
from dataclasses import field
from itertools import groupby
from threading import Lock
from typing import Any

import torch
from huggingface_hub.dataclasses import strict
from torch import Tensor, nn
from torch.nn.functional import cross_entropy
from transformers import initialization as init
from transformers.modeling_outputs import CausalLMOutput
from transformers.utils import can_return_tuple

from askwell.core.records import Scene, Turn
from askwell.core.rollout import Rollout, TokenScores
from askwell.core.tokens import PAD, SPECIAL_TOKENS
from askwell.models.base import AskwellConfig, AskwellModel
from askwell.models.frozen.access import using_hub_options
from askwell.models.pretrained.natural import decoding
from askwell.models.pretrained.natural.language_model import LanguageModel
from askwell.models.pretrained.natural.passes import predict
from askwell.models.pretrained.natural.prompts import Exchange, Prompt

_SHIFT = len(SPECIAL_TOKENS)
"""A rollout reserves its lowest ids, so the base's ids are moved up by this much there."""
_LOADING = Lock()


@strict
class AdapterQuestionerConfig(AskwellConfig):
    """Which model is adapted, and how.

    Args:
        base_model: The Hub id or folder of a causal language model, or of an image-text-to-text model.
        layers: How many of its last layers are adapted; by default, all.
        image_options: Settings for the processor of a base that sees images.
        remembered_turns: How many of the latest turns of a conversation are in the prompt.
        targets: Each adapted layer as `name inputs outputs`. Like `state_size` and `sees_images`, it follows from the
            base.
        selection: How questions are chosen, as the `vlm_selection` stage sets it.
    """

    model_type = "askwell_adapter_questioner"

    base_model: str = "HuggingFaceTB/SmolLM2-135M-Instruct"
    base_revision: str | None = None
    layers: int | None = None
    rank: int = 16
    alpha: int = 32
    image_options: dict[str, Any] = field(default_factory=dict)
    max_question_length: int = 20
    remembered_turns: int = 1
    targets: list[str] = field(default_factory=list)
    state_size: int = 576
    sees_images: bool = False
    selection: dict[str, Any] = field(default_factory=dict)


class _Up(nn.Linear):
    """LoRA's second matrix. It starts at zero, so a new adapter changes nothing."""


class AdapterQuestionerModel(AskwellModel):
    """Holds the adapter alone, and loads its base when it is first needed. It is an `askwell.Policy`.

    As a policy, it is told the labels of a scene's objects, in their order.
    """

    config_class = AdapterQuestionerConfig
    config: AdapterQuestionerConfig
    uses_processor = False

    def __init__(self, config: AdapterQuestionerConfig) -> None:
        super().__init__(config)
        sizes = [map(int, target.split()[1:]) for target in config.targets]
        self.adapter = nn.ModuleList(
            nn.Sequential(nn.Linear(inputs, config.rank, bias=False), _Up(config.rank, outputs, bias=False))
            for inputs, outputs in sizes
        )
        self._bases: dict[bool, LanguageModel] = {}
        self.post_init()

    def _init_weights(self, module: nn.Module) -> None:
        if isinstance(module, _Up):
            init.zeros_(module.weight)
        elif isinstance(module, nn.Linear):
            init.normal_(module.weight, std=(3 * module.in_features) ** -0.5)

    @property
    def base(self) -> LanguageModel:
        """The adapted model, on the adapter's device, and in its precision or that of autocast."""
        kind = self.device.type
        return self._base_in(torch.get_autocast_dtype(kind) if torch.is_autocast_enabled(kind) else self.dtype)

    def _base_in(self, dtype: torch.dtype, shared: bool = False) -> LanguageModel:
        with _LOADING:
            base = self._bases.get(shared)
            if base is None or (base.device, base.dtype) != (self.device, dtype):
                with torch.inference_mode(False), using_hub_options(self.hub_options):
                    base = self._bases[shared] = LanguageModel(self.config, self.adapter, self.device, dtype, shared)
            return base

    @property
    def state_size(self) -> int:
        """The width of the base's last states."""
        return self.config.state_size

    @can_return_tuple
    def forward(
        self, input_ids: Tensor, attention_mask: Tensor | None = None, labels: Tensor | None = None, **inputs: Any
    ) -> CausalLMOutput:
        """The adapted model's logits for the base's own tokens, and with `labels` their mean cross-entropy."""
        output = self.base.model(input_ids=input_ids, attention_mask=attention_mask, labels=labels, **inputs)
        return CausalLMOutput(loss=output.loss, logits=output.logits)

    def token_losses(self, lessons: Sequence[tuple[Prompt, Sequence[str]]]) -> Tensor:
        """-log p of each token [n] of the questions that follow each prompt."""
        base = self.base
        groups = [(prompt, [base.question_ids(text) for text in questions]) for prompt, questions in lessons]
        tokens = [token for _, questions in groups for question in questions for token in question]
        return cross_entropy(predict(base, groups).logits, torch.tensor(tokens, device=self.device), reduction="none")

    def candidates(
        self, prompt: Prompt, width: int, depth: int, dtype: torch.dtype | None = None
    ) -> dict[str, decoding.Draft]:
        """The whole questions that `decoding.search` finds, by their text. With a `dtype`, the base is a shared one."""
        base = self._base_in(dtype, shared=True) if dtype else self.base
        found = {base.text_of(draft.tokens): draft for draft in decoding.search(base, prompt, width, depth)}
        return {text: draft for text, draft in found.items() if text.find("?") == len(text) - 1 > 0}

    def roll_out(self, scenes: Sequence[Scene], histories: Sequence[Sequence[Turn]]) -> Tensor:
        """Draw a question [B, L] about each scene."""
        drafts = decoding.sample(self.base, list(map(prompt_of, scenes, histories)))
        rows = [torch.tensor(draft.tokens, device=self.device) + _SHIFT for draft in drafts]
        return nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=PAD)

    def decode(self, questions: Tensor) -> list[str]:
        """The text of each row of `questions` [n, L]."""
        return [self.base.text_of(_unshifted(row)) for row in questions.tolist()]

    def score(self, rollout: Rollout) -> TokenScores:
        """log pi(A_t | S_t) of each token, with gradients. Neighbouring episodes of one scene share their prompt."""
        asked = []
        for scene, turns, histories in zip(rollout.scenes, rollout.questions.tolist(), _pasts(rollout), strict=True):
            asked += [(prompt_of(scene, past), _unshifted(row)) for row, past in zip(turns, histories, strict=True)]
        runs = groupby((pair for pair in asked if pair[1]), key=lambda pair: (pair[0], id(pair[0].image)))
        logits, hidden = predict(self.base, [(prompt, [ids for _, ids in run]) for (prompt, _), run in runs])
        mask, log_probs = rollout.token_mask, logits.log_softmax(-1)
        chosen = log_probs.gather(1, rollout.questions[mask][:, None] - _SHIFT)[:, 0]
        entropy = -(log_probs.exp() * log_probs).sum(-1).mean()
        return TokenScores(chosen.new_zeros(mask.shape).masked_scatter(mask, chosen), entropy, hidden.float())


class AdapterOff:
    """The Questioner's base model as a `Scorer`: the reference of a KL term, which needs no second copy."""

    def __init__(self, questioner: AdapterQuestionerModel) -> None:
        self._questioner, self.state_size = questioner, questioner.state_size

    def score(self, rollout: Rollout) -> TokenScores:
        """log pi_ref(A_t | S_t) of each token."""
        with self._questioner.base.adapter_off(), torch.no_grad():
            return self._questioner.score(rollout)


def prompt_of(scene: Scene, history: Sequence[Turn] = ()) -> Prompt:
    """What the Questioner is told of a scene."""
    words = tuple(dict.fromkeys(item.label for item in scene.objects))
    return Prompt(words, history=tuple(Exchange(*turn) for turn in history), image=scene.image)


def _pasts(rollout: Rollout) -> list[list[Sequence[Turn]]]:
    """[B][J]: what had been said before each turn. Only a game's rollout has histories."""
    histories = getattr(rollout, "histories", None) or [()] * len(rollout.questions)
    return [[history[:turn] for turn in range(rollout.questions.shape[1])] for history in histories]


def _unshifted(row: list[int]) -> list[int]:
    return [token - _SHIFT for token in row if token >= _SHIFT]
