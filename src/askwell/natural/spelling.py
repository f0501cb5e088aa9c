"""Turns the Questioner's lower-case words into a sentence as a person would type it."""

import re

_SPELLINGS = """
    I TV TVs DVD PC BBQ ATM USA UK NYC DJ SUV RV ATV UPS MLB NBA NFL iPhone iPad iPod MacBook Wii Xbox Nintendo Harley
    Christmas Halloween Thanksgiving Easter Monday Tuesday Wednesday Thursday Friday Saturday Sunday
    January February April June July August September October November December
    Africa African America American Asia Asian Europe European Australia Britain British Canada Chinese England English
    France French Germany German India Indian Italy Italian Japan Japanese Mexico Mexican Russia Russian Spain Spanish
    London Paris Chicago California Florida Hawaii Texas Olympics Wimbledon
    Alaska Broadway Eiffel York Taj Mahal Mardi Gras Honda Mac Rolex
    Ben Chaplin Charlie Elvis John Mickey Mike Obama Oprah Patrick Santa Taylor
"""
_PROPER = {word.lower(): word for word in _SPELLINGS.split()} | {"whats": "what's"}


def as_typed(question: str) -> str:
    """`what's on the tv ?` becomes `What's on the TV?`."""
    text = re.sub(r"\w+", lambda word: _PROPER.get(word[0], word[0]), question.strip(" ,?"))
    return f"{text[:1].upper()}{text[1:]}?"
