"""A judge of questions: a small head on a frozen model's states. D1, D2, the fit judge and the screen are one each."""

from collections.abc import Callable, Sequence
from dataclasses import field
from itertools import combinations
from typing import Any

import torch
from huggingface_hub.dataclasses import strict
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, gelu, normalize, pad
from torch.nn.utils.rnn import pad_sequence
from transformers import initialization as init
from transformers.modeling_outputs import SequenceClassifierOutput
from transformers.utils import can_return_tuple

from askwell.core.errors import InputError
from askwell.models._kernels.prepared_weights import compute_dtype
from askwell.models.base import AskwellConfig, AskwellModel
from askwell.models.frozen.text_encoder import TEXT_ENCODER, Encoded, TextEncoder
from askwell.models.pretrained.natural.prompts import DescribedState

PARTS = 5
"""Of a prompt: the description, what else is known, the topic, the last question and the last answer."""
_AT_ONCE = 256
_KIND_SCALE = 10
"""Lets the kinds, which start near zero, keep pace with the layers."""


@strict
class TextJudgeConfig(AskwellConfig):
    """The encoder, and the head on it.

    Args:
        reads_prompt: Whether it sees what the Questioner was told, or the question alone.
        base_layers: If it isn't 0, the head is linear, on so many layers of the Questioner's frozen base and not on
            the encoder. The base reads the question after the whole prompt, with the pixels if that has them.
        kinds: Only in a checkpoint that knows a photo by a namer's words: words of one kind of thing, each kind as
            `word, word, ...`. The judge has learned what is asked of each kind.
        gamma: The exponent of the focal loss; 0 gives cross-entropy.
    """

    model_type = "askwell_text_judge"

    encoder: str = TEXT_ENCODER["id"]
    encoder_revision: str | None = None
    feature_size: int = 384
    hidden_size: int = 96
    reads_prompt: bool = False
    base_layers: int = 0
    kinds: list[str] = field(default_factory=list)
    dropout: float | int = 0.1
    gamma: float | int = 0

    def __post_init__(self, **kwargs: Any) -> None:
        super().__post_init__(**kwargs)
        if self.base_layers and self.reads_prompt:
            raise InputError("TextJudgeConfig: the base reads the prompt already, so give base_layers or reads_prompt")


class TextJudgeModel(AskwellModel):
    """Gives a question one logit. It holds the head alone.

    Attributes:
        read: The Questioner's method of that name, for a judge that has `base_layers`.
    """

    config_class = TextJudgeConfig
    config: TextJudgeConfig
    main_input_name = "states"

    def __init__(self, config: TextJudgeConfig) -> None:
        super().__init__(config)
        self.read: Callable[[Sequence[DescribedState], Sequence[str], int], list[Tensor]] | None = None
        self.dropout = nn.Dropout(config.dropout)
        if config.base_layers:
            self.standardise = nn.BatchNorm1d(2 * config.feature_size, affine=False)
            self.probe = nn.Linear(2 * config.feature_size, 1)
        else:
            self._add_phrase_head(config)
        self.post_init()

    def _init_weights(self, module: nn.Module) -> None:
        super()._init_weights(module)
        if module is getattr(self, "probe", None):
            init.zeros_(self.probe.weight)

    def _add_phrase_head(self, config: TextJudgeConfig) -> None:
        size = config.hidden_size
        self.token = nn.Linear(config.feature_size, size)
        if config.reads_prompt:
            self.match = nn.Linear(3 * PARTS, size)
            self.context = nn.Linear(config.feature_size, size)
            self.kinds = nn.Embedding(len(config.kinds) + 1, 2 * size)
        self._kind_of = {word: kind for kind, words in enumerate(config.kinds, 1) for word in words.split(", ")}
        self.phrase = nn.Linear(3 * size, size)
        self.verdict = nn.Sequential(nn.Linear(2 * size, size), nn.GELU(), nn.Linear(size, 1))

    @can_return_tuple
    def forward(
        self,
        states: Tensor,
        attention_mask: Tensor | None = None,
        matches: Tensor | None = None,
        context: Tensor | None = None,
        kinds: Tensor | None = None,
        labels: Tensor | None = None,
    ) -> SequenceClassifierOutput:
        """Logits [B] from what `inputs` gives. The loss is the mean of -(1 - p)^gamma log p of the true `labels`."""
        if attention_mask is None:
            logits = self.probe(self.dropout(self.standardise(states.to(self.dtype))))[:, 0].float()
        else:
            logits = self._from_phrases(states, attention_mask, matches, context, kinds)
        if labels is None:
            return SequenceClassifierOutput(logits=logits)
        losses = binary_cross_entropy_with_logits(logits, labels.float(), reduction="none")
        loss = ((1 - (-losses).exp()).clamp(min=1e-6) ** self.config.gamma * losses).mean()
        return SequenceClassifierOutput(loss=loss, logits=logits)

    def _from_phrases(
        self, states: Tensor, real: Tensor, matches: Tensor | None, context: Tensor | None, kinds: Tensor | None
    ) -> Tensor:
        mask = real[..., None].to(self.dtype)
        tokens = self.token(self.dropout(states.to(self.dtype)))
        if matches is not None and context is not None:
            gate = 1 + self.context(self.dropout(context.to(self.dtype)))[:, None]
            tokens = tokens * gate + 4 * self.match(matches.to(self.dtype))
        tokens = pad(gelu(tokens) * mask, (0, 0, 1, 1))
        phrases = self.phrase(torch.cat([tokens[:, :-2], tokens[:, 1:-1], tokens[:, 2:]], -1)).relu() * mask
        pooled = torch.cat([phrases.amax(1), phrases.sum(1) / mask.sum(1)], -1)
        if kinds is not None:  # A user's label may be of no known kind, so some are hidden in training.
            known = torch.rand(len(kinds), device=kinds.device) >= self.config.dropout if self.training else 1
            pooled = pooled * (1 + _KIND_SCALE * self.kinds(kinds * known))
        return self.verdict(pooled)[:, 0].float()

    @property
    def encoder(self) -> TextEncoder:
        """The encoder, which all judges share. It runs in the head's precision, or in that of autocast."""
        dtype = compute_dtype(next(self.parameters()))
        with torch.inference_mode(False):
            return TextEncoder.shared(
                self.config.encoder, self.config.encoder_revision, device=self.device, dtype=dtype, **self.hub_options
            )

    def inputs(self, questions: Sequence[str], prompts: Sequence[DescribedState] = ()) -> dict[str, Tensor]:
        """The arguments of `forward`. Each question has its own prompt, if the judge reads those."""
        if self.config.base_layers:
            return {"states": torch.stack(self._base_states(questions, prompts)).to(self.device)}
        encoder = self.encoder
        ids, states, mask = _padded(encoder.encode(questions))
        inputs = {"states": states, "attention_mask": mask}
        if self.config.reads_prompt:
            with torch.autocast("cpu", enabled=False):  # It can't join tensors of half precision.
                inputs |= _matched(encoder, ids, states, prompts)
            inputs["kinds"] = torch.tensor(list(map(self._kind_asked_about, questions, prompts)))
        return {name: value.to(self.device) for name, value in inputs.items()}

    def read_ahead(self, questions: Sequence[str], prompts: Sequence[DescribedState]) -> None:
        """Have the frozen model read them in large batches now. It remembers them."""
        if self.config.base_layers:
            self._base_states(questions, prompts)
        else:
            told = (text for prompt in prompts for _, text in texts_in(prompt)) if self.config.reads_prompt else ()
            self.encoder.encode([*questions, *told])

    def _base_states(self, questions: Sequence[str], prompts: Sequence[DescribedState]) -> list[Tensor]:
        if self.read is None:
            raise InputError("This judge reads through its Questioner's base, so load the whole checkpoint.")
        return self.read(prompts, questions, self.config.base_layers)

    def _kind_asked_about(self, question: str, prompt: DescribedState) -> int:
        """The kind of the prompt's word that the question names, or 0."""
        topic = prompt.about.lower().split()
        words = [
            *prompt.seen,
            *(" ".join(topic[start:end]) for start, end in combinations(range(len(topic[:8]) + 1), 2)),
        ]
        named = [word for word in words if word in self._kind_of and word.removesuffix("s") in question.lower()]
        return self._kind_of[max(named, key=len)] if named else 0

    @torch.no_grad()
    def judge(self, questions: Sequence[str], prompts: Sequence[DescribedState] = ()) -> Tensor:
        """The probability [n], on the CPU, that each question is of the kind that the judge was taught to like."""
        self.read_ahead(questions, prompts)
        cuts = [slice(start, start + _AT_ONCE) for start in range(0, len(questions), _AT_ONCE)]
        logits = [self(**self.inputs(questions[cut], prompts[cut]), return_dict=True).logits.cpu() for cut in cuts]
        return torch.cat([torch.empty(0), *logits]).sigmoid()


def texts_in(prompt: DescribedState) -> list[tuple[int, str]]:
    """The texts of a prompt, each after the number of its part."""
    known = [*prompt.seen, prompt.context, f"asking a {prompt.audience}" if prompt.audience else ""]
    last = [text for turn in prompt.recent_turns(1) for text in turn]
    parts = [*((min(place, 1), text) for place, text in enumerate(known)), *enumerate([prompt.about, *last], 2)]
    return [(part, text) for part, text in parts if text] or [(0, "photo")]


def _padded(readings: Sequence[Encoded]) -> tuple[Tensor, Tensor, Tensor]:
    ids = pad_sequence([reading.ids for reading in readings], batch_first=True, padding_value=-1)
    return ids, pad_sequence([reading.states for reading in readings], batch_first=True).float(), ids >= 0


def _matched(encoder: TextEncoder, ids: Tensor, states: Tensor, prompts: Sequence[DescribedState]) -> dict[str, Tensor]:
    """For each token and each part of the prompt: is the part there, is the token in it, and how near does it come?

    Unlike the states, these mean the same for a noun that the judge has never met.
    """
    texts = [texts_in(prompt) for prompt in prompts]
    readings = iter(encoder.encode([text for each in texts for _, text in each]))
    joined, numbers = [], []
    for each in texts:
        read = [next(readings) for _ in each]
        joined.append(Encoded(*map(torch.cat, zip(*read, strict=True))))
        numbers.append(torch.cat([torch.full_like(x.ids, part) for (part, _), x in zip(each, read, strict=True)]))
    their_ids, their_states, mask = _padded(joined)
    in_part = pad_sequence(numbers, batch_first=True, padding_value=-1)[:, None, :, None] == torch.arange(PARTS)
    near = (normalize(states, dim=-1) @ normalize(their_states, dim=-1).mT).float()  # [B, T, C]
    same = (ids[..., None] == their_ids[:, None]).float()
    found = [(values[..., None] * in_part).amax(2) for values in (torch.ones_like(near), same, near)]
    return {"matches": torch.cat(found, -1), "context": their_states.sum(1) / mask.sum(1, keepdim=True)}
