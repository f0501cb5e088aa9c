"""One plain wording for each question that boxes settle, chosen to have a single literal reading."""

from askwell.game.english.lexicon import ORDINALS, SUPERLATIVES
from askwell.writers.forms import spoken

REGION_QUESTIONS = (
    "is it on the left?",
    "is it on the right?",
    "is it in the top half?",
    "is it in the bottom half?",
    "is it in the left third?",
    "is it in the right third?",
    "is it in the top third?",
    "is it in the bottom third?",
)
EXTREMES = tuple(word for word in SUPERLATIVES if word not in ("closest", "farthest"))
OBSCURE_SUPERCATEGORIES = frozenset({"", "outdoor", "indoor", "accessory", "sports", "kitchen"})
LAST_ORDINAL = 5

_WITHOUT_ARTICLE = frozenset({"skis", "scissors", "broccoli", "food", "furniture", "electronic"})


def category_question(name: str) -> str:
    """Such as "is it an animal?"."""
    name = spoken(name)
    article = "" if name in _WITHOUT_ARTICLE else "an " if name.startswith(tuple("aeiou")) else "a "
    return f"is it {article}{name}?"


def rank_questions(name: str, count: int) -> list[str]:
    """The questions that single out one of `count` objects called `name`."""
    name = spoken(name)
    ordinals = ORDINALS[1 : min(count - 1, LAST_ORDINAL)]
    return [f"is it the {extreme} {name}?" for extreme in EXTREMES] + [
        f"is it the {ordinal} {name} from the {side}?" for ordinal in ordinals for side in ("left", "right")
    ]


def relation_questions(name: str) -> list[str]:
    """The questions that place an object against the only one called `name`."""
    return [f"is it {relation} the {spoken(name)}?" for relation in ("left of", "right of")]
