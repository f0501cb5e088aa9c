"""The one rule about words: a photo doesn't say whether someone is a he or a she."""

import re

from askwell.core.writer import DialogueState

_NEUTRAL = {
    "man|woman|guy|lady|gentleman|dude": "person",
    "men|women|guys|ladies|gentlemen": "people",
    "boy|girl": "child",
    "boys|girls": "children",
}
_GENDERS = (
    re.compile(r"\b(he|him|his|himself|man|men|guys?|boys?|gentlem[ae]n|dude)\b", re.IGNORECASE),
    re.compile(r"\b(she|her|hers|herself|wom[ae]n|lady|ladies|girls?)\b", re.IGNORECASE),
)
_RELATIVES = (
    re.compile(
        r"\b(\w*father|dad\w*|grand[pd]a\w*|papa|brother|(grand)?son|husband|uncle|nephew|boyfriend|mr)s?\b",
        re.IGNORECASE,
    ),
    re.compile(
        r"\b(\w*mother|m[aou]m\w?y?|gran(ny|dma)?|nana?|sister|\w*daughter|wife|aunt\w*|niece|girlfriend|mrs)s?\b",
        re.IGNORECASE,
    ),
)


def said_in(state: DialogueState) -> str:
    """All the words that have passed between the caller, the person and the asker."""
    return " ".join([state.about, state.context, *(text for turn in state.history for text in turn)])


def guesses_gender(question: str, said: str = "") -> bool:
    """Whether `question` has a gendered word of a gender that the user hasn't `said`, even as "my aunt"."""
    return any(
        words.search(question) and not (words.search(said) or relatives.search(said))
        for words, relatives in zip(_GENDERS, _RELATIVES, strict=True)
    )


def of_a_woman(question: str) -> str:
    """`question` with "she" for "he" and so on."""
    return re.sub(r"\b(him|his)\b", "her", re.sub(r"\bhe\b", "she", question))


def neutral(question: str) -> str:
    """`question` with "person" for "man" and so on. Pronouns stay, since their verbs would have to change."""
    for gendered, word in _NEUTRAL.items():
        question = re.sub(rf"\b({gendered})\b", word, question)
    return question
