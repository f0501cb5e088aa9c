"""Varies a written answer as speech would: other people, hesitations, rambling, and no punctuation."""

import re
from collections.abc import Sequence
from random import Random

_RELATIVES = (
    "brother husband dad father son uncle grandad grandpa grandfather nephew boyfriend stepdad papa",
    "sister wife mum mom mother daughter aunt auntie gran grandma nana grandmother niece girlfriend mama",
)
_PETS = "dog cat puppy kitten rabbit hamster horse parrot terrier"
_NAMES = "Tom Arthur Margaret Priya Luis Mei Kofi Anna Jean Omar Rosa Bill Max Bella Grandad Mum Dad Nana"
_OPENINGS = ("oh", "well", "um", "erm", "ah", "oh well", "you see", "honestly", "hmm", "so", "look", "oh dear")
_ENDINGS = ("dear", "love", "you know", "I'm afraid", "really", "honestly", "you see")
_MOST_WORDS = 44
"""So that a rambling answer fits in one window of the classifier."""


def reworded(text: str, random: Random) -> str:
    """`text` about another relative of the same gender, or another pet, and now and then with a filler word."""
    for kinds in map(str.split, (*_RELATIVES, _PETS)):
        if random.random() < 0.5 and (found := re.search(rf"\b({'|'.join(kinds)})\b", text, re.IGNORECASE)):
            text = re.sub(rf"\b{found[0]}\b", random.choice(kinds), text)
    if random.random() < 0.12:
        text = f"{random.choice(_OPENINGS)}, {text}"
    if random.random() < 0.06:
        text = f"{text.rstrip('.')}, {random.choice(_ENDINGS)}"
    return text


def amid(text: str, talk: Sequence[str], random: Random, at_end: bool = False) -> str:
    """`text` in a stretch of other `talk`, which may start and end in mid-sentence, as a window of speech does."""
    room = random.randint(0, max(_MOST_WORDS - len(text.split()), 0))
    before = room if at_end else random.choice([0, room, random.randint(0, room)])
    first, last = (random.choice([" and ", ". ", " "]).join(random.sample(talk, 4)).split() for _ in range(2))
    return " ".join([*first[max(len(first) - before, 0) :], text, *last[: room - before]])


def joined(first: str, second: str, random: Random) -> str | None:
    """Both texts in either order, or None if they wouldn't fit in one window."""
    both = " ".join(random.sample([first, second], 2))
    return both if len(both.split()) <= _MOST_WORDS else None


def unpunctuated(text: str, random: Random) -> str:
    """`text` as a speech recogniser or a hurried typist leaves it."""
    marks = r"[.,!?;:]" if random.random() < 0.7 else r"[.,!?;:']"
    return " ".join(re.sub(marks, "", text).split()) or text


def with_other_people(question: str, random: Random) -> str:
    """`question` with a name, a relative or a pet in place of its first "he" or "she", half of the time."""
    if random.random() < 0.5:
        return question
    relatives = " ".join([*_RELATIVES, "friend baby cousin dog cat"]).split()
    person = random.choice([random.choice(_NAMES.split()), f"your {random.choice(relatives)}", "this person"])
    return re.sub(r"\b(he|she)\b", person, question, count=1)
