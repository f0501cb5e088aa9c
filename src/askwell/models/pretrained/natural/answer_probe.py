"""Linear heads on how the frozen base reads one question and its answer."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import torch
from huggingface_hub.dataclasses import strict
from torch import Tensor, nn
from transformers.utils import ModelOutput, can_return_tuple

from askwell.core.errors import InputError
from askwell.core.writer import Exchange
from askwell.models.base import AskwellConfig, AskwellModel
from askwell.models.pretrained.natural.language_model import LanguageModel
from askwell.models.pretrained.natural.passes import read_states
from askwell.models.pretrained.natural.prompts import Prompt, turn_text

SECTIONS = ("gentle", "wistful", "fond", "adult", "child")
WHO = ("nobody", "he", "she")
"""What a listener would call the one person or animal that an answer is about."""
_SETTING = Prompt("A kind listener asks someone about their photos and memories.\n")


@strict
class AnswerProbeConfig(AskwellConfig):
    """What it picks from, and what it reads. It reads the base without the adapter, so that can be trained further.

    Args:
        repertoire: Written follow-ups by section: `gentle` ones are safe after a loss, `wistful` ones suit nothing
            else, `fond` ones suit the living and the dead, and the others are for an `adult` or a `child`. One that
            says he, him or his is asked of a woman too.
        layers: After which of the base's layers it takes the states, of which each has `feature_size` numbers.
    """

    model_type = "askwell_answer_probe"

    repertoire: dict[str, list[str]] = field(default_factory=lambda: {"gentle": ["What was that like for you?"]})
    layers: list[int] = field(default_factory=lambda: [-1])
    feature_size: int = 576

    def __post_init__(self, **kwargs: Any) -> None:
        super().__post_init__(**kwargs)
        if unknown := set(self.repertoire) - set(SECTIONS):
            raise InputError(f"AnswerProbeConfig: the repertoire's sections are {SECTIONS}, not {min(unknown)!r}")

    @property
    def entries(self) -> list[tuple[str, str]]:
        """Each logit's section and question."""
        return [(section, text) for section in SECTIONS for text in self.repertoire.get(section, ())]

    @property
    def adult_count(self) -> int:
        """How many of the entries are for adults. Those for children follow them."""
        return sum(section != "child" for section, _ in self.entries)


@dataclass
class AnswerProbeOutput(ModelOutput):
    """`logits` [B, entries] for the next question, `who_logits` [B, 3], and `sorrow_logits` [B, 2]: none, or one."""

    logits: Tensor | None = None
    who_logits: Tensor | None = None
    sorrow_logits: Tensor | None = None


class AnswerProbeModel(AskwellModel):
    """Says which written follow-up suits an answer, whom the answer is about, and whether it tells of a sorrow."""

    config_class = AnswerProbeConfig
    config: AnswerProbeConfig
    main_input_name = "states"
    uses_processor = False

    def __init__(self, config: AnswerProbeConfig) -> None:
        super().__init__(config)
        size = 2 * len(config.layers) * config.feature_size
        self.standardise = nn.BatchNorm1d(size, affine=False)
        self.picks, self.who, self.sorrow = (nn.Linear(size, count) for count in (len(config.entries), len(WHO), 2))
        self.post_init()

    @can_return_tuple
    def forward(self, states: Tensor) -> AnswerProbeOutput:
        """The logits for what `turn_states` gives."""
        states = self.standardise(states.to(self.device, self.dtype))
        return AnswerProbeOutput(self.picks(states).float(), self.who(states).float(), self.sorrow(states).float())

    def replace_child_section(self, questions: Sequence[str], head: nn.Linear) -> None:
        """Give children these `questions`, and pick among them with `head`."""
        kept, old = self.config.adult_count, self.picks.state_dict()
        self.config.repertoire = self.config.repertoire | {"child": list(questions)}
        self.picks = nn.Linear(head.in_features, kept + len(questions))
        self.picks.load_state_dict({key: torch.cat([old[key][:kept], new]) for key, new in head.state_dict().items()})


@torch.no_grad()
def turn_states(base: LanguageModel, turns: Sequence[Exchange], layers: Sequence[int]) -> Tensor:
    """[turns, 2 * layers * H] on the CPU: for each layer, the state that awaits the next question, and the mean one."""
    group = [(_SETTING, base.text_ids(turn_text(turn))) for turn in turns]
    found = read_states(base, base.frozen, group, layers)
    return torch.stack([torch.stack([states[-1], states.mean(0)], 1).flatten() for states in found]).cpu()
