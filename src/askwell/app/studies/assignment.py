"""Which item a participant sees next."""

import random
from collections.abc import Container, Mapping

from askwell.app.studies.study import Study


def latin_square(study: Study, participant: int) -> list[list[int]]:
    """The participant's screens in an order of their own, each with its items by preference.

    The first choices form a Latin square: each participant sees the systems equally often, and S participants in a
    row see all dialogues of S systems.
    """
    screens = []
    for index, items in enumerate(study.screens):
        first = (index + participant) % len(items)
        screens.append(items[first:] + items[:first])
    random.Random(f"{study.seed}/{participant}").shuffle(screens)
    return screens


def next_item(
    study: Study,
    participant: int,
    answered: Container[int],
    seen: Container[int],
    votes: Mapping[int, int],
    opened: Mapping[int, int],
) -> int | None:
    """The item for the participant's first screen without a response, or None when they are done.

    Someone who has `seen` an item of that screen keeps it. Otherwise it is the item with the fewest `votes`, so
    people who stop early leave no hole. Among those it is one that nobody has open, or that was `opened` longest ago,
    so people who respond at the same time get different ones. The Latin square settles the rest.
    """
    for items in latin_square(study, participant):
        if not any(item in answered for item in items):
            return min(items, key=lambda item: (item not in seen, votes.get(item, 0), opened.get(item, 0)))
    return None
