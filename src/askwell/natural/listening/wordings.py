"""The checked wordings that stand in for a writer's questions, and the choice among them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import yaml

from askwell.core.writer import DialogueState

_RELATIVE = re.compile(
    r"\b(?:my|our) ((?:step|grand)?(?:mother|father|son|daughter|dad|mum|mom)|grand(?:ma|pa|ad)|gran|nan|brother"
    r"|sister|husband|wife|uncle|aunt|cousin|niece|nephew|friend|dog|cat)(?![\w'\u2019-]| in law)",
    re.IGNORECASE,
)
_THEM, _HIM_OR_HER = re.compile(r"\bthem\b"), re.compile(r"\b(him|her)\b")
_NOUN_PHRASE = re.compile(r"(the|this|that|these|those|your|my|our)( [\w'\u2019-]+){1,4}", re.IGNORECASE)
_NAME = re.compile(r"[A-Z]\w+( [A-Z]\w+)*(['\u2019]s( [\w-]+){1,2})?")


@dataclass(frozen=True)
class Wordings:
    """What may be said in one situation, such as `death`. `wordings.yaml` has the English ones."""

    lead_ins: Sequence[str] = ()
    questions: Sequence[str] = ()
    child_questions: Sequence[str] = ()

    def lead_in(self, earlier_uses: int) -> str | None:
        """The lead-ins take turns."""
        return self.lead_ins[earlier_uses % len(self.lead_ins)] if self.lead_ins else None

    def questions_for(self, state: DialogueState, topic: str = "", pronoun: str = "them") -> list[str]:
        """The questions that haven't been asked yet; or, when all have, the one that was asked longest ago.

        `pronoun` takes the place of "them".
        """
        asked = [_HIM_OR_HER.sub("them", turn.question) for turn in state.history]
        suited = self.child_questions if state.audience == "child" and self.child_questions else self.questions
        last_asked = {
            text: max(
                (number for number, before in enumerate(asked) if _HIM_OR_HER.sub("them", text) in before), default=-1
            )
            for text in (each.replace("{topic}", topic) for each in suited)
        }
        earliest = min(last_asked.values())
        return [_THEM.sub(pronoun, text) for text, number in last_asked.items() if number == earliest]


@cache
def english_wordings() -> Mapping[str, Wordings]:
    """The packaged wordings, by situation."""
    situations = yaml.safe_load(Path(__file__).with_name("wordings.yaml").read_bytes())
    return {name: Wordings(**lists) for name, lists in situations.items()}


def topic_of(about: str, answer: str) -> str:
    """Words that can follow "tell me more about": the caller's topic, or else a relative whom `answer` names.

    A topic that may be no noun phrase is put in quotation marks. Without either, it is empty.
    """
    if about := about.strip(" .?!"):
        if not _NOUN_PHRASE.fullmatch(about):
            return about if _NAME.fullmatch(about) else f'"{about}"'
        first, _, rest = about.partition(" ")
        return f"{'your' if first.lower() in ('my', 'our') else first.lower()} {rest}"
    return f"your {found[1].lower()}" if (found := _RELATIVE.search(answer)) else ""
