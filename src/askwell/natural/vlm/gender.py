"""The one rule about words: a photo doesn't say whether someone is a he or a she."""

import re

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


def guesses_gender(question: str, said: str = "") -> bool:
    """Whether `question` has a gendered word of a gender that the user hasn't `said`."""
    return any(words.search(question) and not words.search(said) for words in _GENDERS)


def neutral(question: str) -> str:
    """`question` with "person" for "man" and so on. Pronouns stay, since their verbs would have to change."""
    for gendered, word in _NEUTRAL.items():
        question = re.sub(rf"\b({gendered})\b", word, question)
    return question
