"""A Questioner that is a LoRA adapter on a pretrained language or vision-language model."""

from collections.abc import Mapping, Sequence
from dataclasses import field, replace
from itertools import groupby
from pathlib import Path
from threading import RLock
from typing import Any

import torch
from huggingface_hub.dataclasses import strict
from PIL.Image import Image, Resampling
from torch import Tensor, nn
from torch.nn.functional import cross_entropy
from transformers import initialization as init
from transformers.modeling_outputs import CausalLMOutput
from transformers.utils import can_return_tuple

from askwell.core.records import ANSWERS, Scene, Turn
from askwell.core.rollout import Rollout, TokenScores
from askwell.core.tokens import PAD, SPECIAL_TOKENS
from askwell.core.writer import DialogueState
from askwell.models._kernels.hardware import cpu_has_bf16
from askwell.models._kernels.prepared_weights import compute_dtype
from askwell.models.base import AskwellConfig, AskwellModel
from askwell.models.building import build_config
from askwell.models.frozen.access import using_hub_options
from askwell.models.pretrained.natural import decoding
from askwell.models.pretrained.natural.base_reader import BaseReader
from askwell.models.pretrained.natural.descriptions import Describer, is_blank, labels_of, sentence_of
from askwell.models.pretrained.natural.language_model import LanguageModel, describe_base
from askwell.models.pretrained.natural.passes import predict
from askwell.models.pretrained.natural.prompts import DescribedState, ImageMessage, Prompt

_SHIFT = len(SPECIAL_TOKENS)
"""A rollout reserves its lowest ids, so the base's ids are moved up by this much there."""
_LOCK = RLock()


@strict
class AdapterQuestionerConfig(AskwellConfig):
    """Which model is adapted, and how.

    Args:
        base_model: The Hub id or folder of a causal language model, or of an image-text-to-text model.
        layers: How many of its last layers are adapted; by default, all.
        prefers_bfloat16: Run the base in bfloat16 in place of float32 on a CPU that has those instructions.
        prefers_int8: A pipeline that is given no `dtype` runs the base in int8, on a CPU that can.
        image_size: A photo is resized to a square of this side before the base's processor gets it.
        image_options: Settings for that processor.
        instruction: What the base is told with a photo. Its reply, of at most `description_length` tokens, is the
            description that the questions follow.
        remembered_turns: How many of the latest turns of a conversation are in the prompt.
        targets: Each adapted layer as `name inputs outputs`. Like `state_size` and `sees_images`, it follows from the
            base.
        selection: How questions are chosen, as the `selection` stage sets it.
    """

    model_type = "askwell_adapter_questioner"

    base_model: str = "HuggingFaceTB/SmolLM2-135M-Instruct"
    base_revision: str | None = None
    layers: int | None = None
    rank: int = 16
    alpha: int = 32
    prefers_bfloat16: bool = False
    prefers_int8: bool = False
    image_size: int | None = None
    image_options: dict[str, Any] = field(default_factory=dict)
    instruction: str = "Describe this photo in one sentence."
    description_length: int = 24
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

    Attributes:
        base_dtype: The base's precision, which may be `torch.int8`. By default it is the adapter's, or autocast's.
    """

    config_class = AdapterQuestionerConfig
    config: AdapterQuestionerConfig
    is_questioner = True

    def __init__(self, config: AdapterQuestionerConfig) -> None:
        super().__init__(config)
        sizes = [map(int, target.split()[1:]) for target in config.targets]
        self.adapter = nn.ModuleList(
            nn.Sequential(nn.Linear(inputs, config.rank, bias=False), _Up(config.rank, outputs, bias=False))
            for inputs, outputs in sizes
        )
        self.base_dtype: torch.dtype | None = None
        self._loaded: dict[tuple[torch.device, torch.dtype], Describer] = {}
        self._readers: dict[int, BaseReader] = {}
        self.post_init()

    def __getstate__(self) -> dict[str, Any]:
        """A copy puts its own adapter on the shared base."""
        return super().__getstate__() | {"_loaded": {}, "_readers": {}}

    def _init_weights(self, module: nn.Module) -> None:
        if isinstance(module, _Up):
            init.zeros_(module.weight)
        elif isinstance(module, nn.Linear):
            init.normal_(module.weight, std=(3 * module.in_features) ** -0.5)

    @property
    def base(self) -> LanguageModel:
        """The adapted model, on the adapter's device."""
        return self.describer.base

    @property
    def describer(self) -> Describer:
        """Has the frozen base say what is in photos."""
        dtype = self.base_dtype or compute_dtype(next(self.parameters()))
        if dtype == torch.float32 and self.config.prefers_bfloat16 and self.device.type == "cpu" and cpu_has_bf16():
            dtype = torch.bfloat16
        with _LOCK, torch.inference_mode(False), using_hub_options(self.hub_options):
            if (key := (self.device, dtype)) not in self._loaded:
                self._loaded = {key: Describer(LanguageModel(self.config, self.adapter, *key))}
            return self._loaded[key]

    def read(self, states: Sequence[DialogueState], questions: Sequence[str], layers: int) -> list[Tensor]:
        """What the frozen base's first `layers` layers make of each question, [2 * H]."""
        base = self.base
        with _LOCK:
            if layers not in self._readers or self._readers[layers].base is not base:
                self._readers[layers] = BaseReader(base, layers)
        return self._readers[layers].read(self.prompts(states), questions)

    @property
    def state_size(self) -> int:
        """The width of the base's last states."""
        return self.config.state_size

    @property
    def endings(self) -> tuple[str, ...]:
        """The texts at which a drawn question ends."""
        return ("?",)

    @can_return_tuple
    def forward(
        self, input_ids: Tensor, attention_mask: Tensor | None = None, labels: Tensor | None = None, **inputs: Any
    ) -> CausalLMOutput:
        """The adapted model's logits for the base's own tokens, and with `labels` their mean cross-entropy."""
        output = self.base.model(input_ids=input_ids, attention_mask=attention_mask, labels=labels, **inputs)
        return CausalLMOutput(loss=output.loss, logits=output.logits)

    def message(self, image: Image) -> ImageMessage:
        """The chat message that shows `image` to the base."""
        if side := self.config.image_size:
            image = image.resize((side, side), Resampling.LANCZOS, reducing_gap=3)
        return ImageMessage(image, self.config.instruction)

    def described(self, states: Sequence[DialogueState], cache: Path | None = None) -> list[DescribedState]:
        """The states with the base's sentence about each photo. Without pixels, a scene's labels stand in for it."""
        found = [x if isinstance(x, DescribedState) else DescribedState(**vars(x)) for x in states]
        messages = {}
        for row, state in enumerate(found):
            image = state.scene.image if self.config.sees_images else None
            if not state.seen and (image is None or is_blank(image)):
                found[row] = replace(state, seen=labels_of(state.scene))
            elif not state.seen and image is not None:
                messages[row] = self.message(image)
        descriptions = self.describer.describe(list(messages.values()), cache) if messages else []
        for row, (text, sureness, message) in zip(messages, descriptions, strict=True):
            found[row] = replace(found[row], seen=(sentence_of(text),), message=message, sureness=sureness)
        return found

    def prompts(self, states: Sequence[DialogueState]) -> list[Prompt]:
        """What it reads before each state's question."""
        return [state.prompt(self.config.remembered_turns) for state in self.described(states)]

    def token_losses(self, groups: Sequence[Sequence[tuple[Prompt, str]]]) -> Sequence[Tensor]:
        """For each question, -log p of its tokens. The prompts of a group begin alike, and are read together."""
        base = self.base
        encoded = [[(prompt, base.question_ids(question)) for prompt, question in group] for group in groups]
        questions = [ids for group in encoded for _, ids in group]
        tokens = torch.tensor([token for ids in questions for token in ids], device=self.device)
        return cross_entropy(predict(base, encoded).logits, tokens, reduction="none").split(list(map(len, questions)))

    def candidates(self, prompts: Sequence[Prompt], width: int, depth: int) -> list[dict[str, float]]:
        """For each prompt, the whole questions that `decoding.search` finds, with their log-probabilities."""
        base = self.base
        found = [
            {base.text_of(x.tokens): x.log_prob for x in each} for each in decoding.search(base, prompts, width, depth)
        ]
        return [{text: each[text] for text in each if text.find("?") == len(text) - 1 > 0} for each in found]

    def draw(self, prompts: Sequence[Prompt], count: int = 1, greedy: bool = False) -> Tensor:
        """`count` questions [n * count, L] for each prompt in turn, in a rollout's ids."""
        return self.as_rollout([x.tokens for x in decoding.sample(self.base, prompts, count, greedy, self.endings)])

    def as_rollout(self, questions: Sequence[Sequence[int]]) -> Tensor:
        """The base's token ids of some questions, as a rollout's [n, L]."""
        rows = [torch.tensor(tokens, device=self.device) + _SHIFT for tokens in questions]
        return nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=PAD)

    def roll_out(self, scenes: Sequence[Scene], histories: Sequence[Sequence[Turn]]) -> Tensor:
        """Draw a question [B, L] about each scene."""
        return self.draw(
            self.prompts([DialogueState(x, tuple(past)) for x, past in zip(scenes, histories, strict=True)])
        )

    def decode(self, questions: Tensor) -> list[str]:
        """The text of each row of `questions` [n, L]."""
        return [self.base.text_of(_unshifted(row)) for row in questions.tolist()]

    def score(self, rollout: Rollout) -> TokenScores:
        """log pi(A_t | S_t) of each token, with gradients. Neighbours with one photo or prompt share it.

        A rollout that has `prompts`, one for each episode, is scored after those.
        """
        rows = map(_unshifted, rollout.questions.flatten(0, 1).tolist())
        prompts = getattr(rollout, "prompts", None) or self.prompts(_states_in(rollout))
        asked = ((prompt, ids) for prompt, ids in zip(prompts, rows, strict=True) if ids)
        groups = groupby(asked, key=lambda pair: pair[0].message or pair[0])
        logits, hidden = predict(self.base, [list(group) for _, group in groups])
        mask, log_probs = rollout.token_mask, logits.log_softmax(-1)
        chosen = log_probs.gather(1, rollout.questions[mask][:, None] - _SHIFT)[:, 0]
        entropy = -(log_probs.exp() * log_probs).sum(-1).mean()
        return TokenScores(chosen.new_zeros(mask.shape).masked_scatter(mask, chosen), entropy, hidden.float())


def base_fields(model_class: type[AdapterQuestionerModel], settings: Mapping[str, Any]) -> dict[str, Any]:
    """The fields of a new adapter's config that follow from its base."""
    wanted = build_config(model_class, settings)
    return describe_base(wanted.base_model, wanted.base_revision, wanted.layers)


def _states_in(rollout: Rollout) -> list[DialogueState]:
    """The state before each turn of each episode."""
    states = []
    for scene, texts, answers in zip(rollout.scenes, rollout.texts, rollout.answers.tolist(), strict=True):
        turns = [Turn(text, ANSWERS[answer]) for text, answer in zip(texts[:-1], answers, strict=False) if text]
        states += [DialogueState(scene, tuple(turns[:number])) for number in range(len(texts))]
    return states


def _unshifted(row: list[int]) -> list[int]:
    return [token - _SHIFT for token in row if token >= _SHIFT]
