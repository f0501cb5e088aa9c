"""The question forms as a writer: each form is filled with an object's label, and a small network ranks them."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from math import inf
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from askwell.core.errors import InputError
from askwell.core.labels import plain
from askwell.core.writer import DialogueState
from askwell.models.pretrained.game.questioner import VisionQuestionerModel
from askwell.models.pretrained.game.reader import COLOURS
from askwell.writers.proposals import GameProposal

_LEAST_LOG_PROB = -8.0


class Topic(NamedTuple):
    """How a person, who sees the photo and not our boxes, answers questions on one topic. The rates are estimates.

    Attributes:
        ease: The chance of a yes or a no.
        slips: The chance that it isn't the one that the boxes imply.
    """

    ease: float
    slips: float


TOPICS = {
    "kind": Topic(1.0, 0.01),
    "group": Topic(0.9, 0.03),
    "colour": Topic(1.0, 0.01),
    "side": Topic(0.8, 0.02),
    "zone": Topic(0.6, 0.04),
    "depth": Topic(0.55, 0.08),
    "extreme": Topic(0.9, 0.03),
    "landmark": Topic(0.8, 0.04),
    "second": Topic(0.65, 0.05),
    "third": Topic(0.4, 0.1),
}


@dataclass(frozen=True)
class Form:
    """A question in which `{name}` stands for a label, and `{a}` for a label with its article.

    Attributes:
        fewest: With `most`: how many sure objects must have that label.
        people: Whether it may be asked only about people (True), or only about things (False).
    """

    text: str
    topic: str
    fewest: float = 0
    most: float = inf
    people: bool | None = None

    @property
    def points(self) -> bool:
        """Whether it needs a label."""
        return "{" in self.text

    @lru_cache(maxsize=1 << 15)  # noqa: B019
    def filled(self, label: str) -> str:
        """The question about `label`."""
        name = spoken(label)
        return self.text.format(name=name, a=with_article(name))


def _each(template: str, fillers: str, topic: str, **conditions: float) -> list[Form]:
    return [Form(template.replace("_", filler), topic, **conditions) for filler in fillers.split(", ")]  # type: ignore[arg-type]


FORMS = (
    Form("is it {a}?", "kind"),
    *_each("is it _?", "an animal, a vehicle", "group"),
    *_each("is it _?", ", ".join(COLOURS), "colour", people=False),
    *_each("is the person wearing _?", ", ".join(COLOURS), "colour", people=True),
    *_each("is it on the _?", "left, right", "side"),
    *_each("is it in the _ half of the photo?", "top, bottom", "zone"),
    *_each("is it on the far _?", "left, right", "zone"),
    *_each("is it at the very _?", "top, bottom", "zone"),
    *_each("is it in the _ third of the photo?", "left, right, top, bottom", "zone"),
    *_each("is it in the _ of the photo?", "top left, top right, bottom left, bottom right", "zone"),
    Form("is it in the middle of the photo?", "depth"),
    *_each("is it in the _?", "foreground, background", "depth"),
    *_each("is it the {name} on the _?", "left, right", "extreme", fewest=2, most=2),
    Form("is it the {name} in the middle?", "extreme", fewest=3, most=3),
    *_each("is it the _ {name}?", "leftmost, rightmost", "extreme", fewest=3),
    *_each("is it the _ {name}?", "highest, lowest, biggest, smallest", "extreme", fewest=2),
    Form("is it the closest {name}?", "depth", fewest=2),
    *_each("is it _ the {name}?", "to the left of, to the right of, above, below", "landmark", fewest=1, most=1),
    *_each("is it the second {name} from the _?", "left, right", "second", fewest=4),
    *_each("is it the third {name} from the _?", "left, right", "third", fewest=5),
)

PLAIN_NOUN = "zebra"
"""A noun that means nothing else, and says nothing of a place or a look."""


@lru_cache(maxsize=4096)
def questions_about(label: str) -> dict[str, Form]:
    """Each question that points at `label`, and its form."""
    return {form.filled(label): form for form in FORMS if form.points}


_UNCOUNTED_WORDS = (
    "broccoli food furniture bread butter cheese milk rice pasta water juice coffee tea wine beer meat beef pork "
    "ham bacon flour sugar salt oil lettuce spinach corn garlic celery asparagus cereal soup yogurt yoghurt honey "
    "jam cream chocolate paper soap shampoo toothpaste tape glue grass luggage clothing equipment money jewelry "
    "jewellery cutlery silverware sauce ketchup mustard vinegar popcorn sushi spaghetti salmon tuna tofu ginger "
    "parsley"
)
_UNCOUNTED = frozenset(_UNCOUNTED_WORDS.split())
_VOWEL_LETTERS = ("a", "e", "i", "o", "u", "hour", "honest", "heir", "x ", "8", "11", "18", "mp3", "suv", "lcd", "led ")
_CONSONANT_SOUNDS = ("uni", "use", "usb", "ute", "uti", "uri", "uku", "ufo", "eu", "ewe", "one ", "u ")
_SINGULAR_ENDS = ("ss", "us", "tennis", "iris", "axis", "lens", "canvas", "atlas", "thermos", "rhinoceros")


def with_article(name: str) -> str:
    """Such as "an umbrella", "a unicycle", "rice" or "the scissors"."""
    head = name.partition(" of ")[0].rpartition(" ")[2]
    if head in _UNCOUNTED:
        return name
    if head in ("people", "men", "women", "children") or (head.endswith("s") and not head.endswith(_SINGULAR_ENDS)):
        return f"the {name}"
    start = f"{name} "
    return f"{'an' if start.startswith(_VOWEL_LETTERS) and not start.startswith(_CONSONANT_SOUNDS) else 'a'} {name}"


def spoken(name: str) -> str:
    """A label as a question has it: "a Hex_Bolt" is "hex bolt"."""
    return " ".join(re.findall(r"[^\W_]+", plain(name)))


@dataclass(frozen=True)
class QuestionFeatures:
    """What the Questioner sees of K candidates at one turn.

    Attributes:
        questions: The candidates. None stands for ending the game.
        forms: The name of each one's form.
        topics: Each one's topic.
        unranked: Further questions, of kinds that this Questioner has no form for.
    """

    questions: Sequence[GameProposal | None]
    forms: Sequence[str]
    topics: Sequence[str]
    options: Tensor  # [K, option_size]
    game: Tensor  # [game_size]
    prior: Tensor  # [K]: the logits that the Questioner adds its own to
    gains: Tensor  # [K]: each one's information, were it answered without fail
    unranked: Sequence[GameProposal] = field(default_factory=tuple)


@dataclass(frozen=True)
class FormWriter:
    """Proposes the Questioner's likeliest candidates, and none where it would rather end the game.

    Attributes:
        features_of: Gives the candidates of each state, or None where nothing is worth asking.
        decoder: With `sampling`, a single question is drawn.
    """

    questioner: VisionQuestionerModel
    features_of: Callable[[Sequence[DialogueState]], Sequence[QuestionFeatures | None]]
    decoder: str = "greedy"

    @torch.no_grad()
    def propose(self, states: Sequence[DialogueState], count: int) -> list[list[GameProposal]]:
        """The `count` likeliest questions of each state."""
        return [self._propose(features, count) if features else [] for features in self.features_of(states)]

    def inputs(self, turns: Sequence[QuestionFeatures]) -> dict[str, Tensor]:
        """The arguments of the Questioner's `forward` for a batch of turns."""
        known = {name: index for index, name in enumerate(self.questioner.config.forms or [])}
        if unknown := [name for turn in turns for name in turn.forms if name not in known]:
            raise InputError(f"the Questioner hasn't learned to ask {unknown[0]!r}")
        forms = [turn.game.new_tensor([known[name] for name in turn.forms], dtype=torch.long) for turn in turns]
        columns = {"forms": forms, "mask": [torch.ones_like(each, dtype=torch.bool) for each in forms]}
        columns |= {name: [getattr(turn, name) for turn in turns] for name in ("options", "game", "prior")}
        return {name: pad_sequence(column, batch_first=True) for name, column in columns.items()}

    def _propose(self, features: QuestionFeatures, count: int) -> list[GameProposal]:
        if not features.questions:
            return list(features.unranked)
        log_probs = self.questioner(**self.inputs([features])).logits[0].log_softmax(-1)
        is_drawn = count == 1 and self.decoder == "sampling"
        rows = log_probs.exp().multinomial(1) if is_drawn else log_probs.topk(min(count, len(log_probs))).indices
        ranked = [(features.questions[row], max(float(log_probs[row]), _LEAST_LOG_PROB)) for row in rows.tolist()]
        if ranked[0][0] is None:
            return []
        return [*(replace(each, log_prob=log_prob) for each, log_prob in ranked if each), *features.unranked]
