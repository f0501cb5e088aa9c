"""A description as yes/no questions that the recurrent models understand."""

from collections.abc import Iterator
from functools import lru_cache

from askwell.core.records import Scene, Turn
from askwell.game.english import lexicon
from askwell.game.english.nouns import words_of
from askwell.game.english.reading import MAX_WORDS, Reader, Reading, longest_question
from askwell.game.english.wording import REGION_QUESTIONS, category_question
from askwell.models.processor import AskwellProcessor
from askwell.writers.forms import spoken

_FILLER_WORDS = lexicon.word_set("is it s i mean want pass give me please")
_REGIONS = dict(zip(("left", "right", "top", "bottom"), REGION_QUESTIONS, strict=False))


def hint_turns(hint: str, scene: Scene, processor: AskwellProcessor) -> list[Turn]:
    """The hint's kind and place, as questions that got a yes. This Oracle can't judge colours or looks."""
    read = _reader(tuple(zip(processor.categories, processor.supercategories, strict=True))).read
    words = [word for word in words_of(hint) if word not in _FILLER_WORDS][:MAX_WORDS]
    if (question := longest_question(words, read)) and (reading := read(question)):
        return [Turn(text, "yes") for text in _plain_questions(reading, scene)]
    return []


def _plain_questions(reading: Reading, scene: Scene) -> Iterator[str]:
    """Questions for the hint's category, superlative and region, worded as in the players' training."""
    present = sorted({item.label for item in scene.objects} & (reading.labels or set()))
    names = present or sorted(reading.labels or ())
    if len(names) == 1:
        yield category_question(names[0])
    if reading.rank and not reading.rank.position:
        extreme = next(word for word, side in lexicon.SUPERLATIVES.items() if side == reading.rank.side)
        yield f"is it the {extreme} {spoken(names[0]) if len(names) == 1 else 'one'}?"
    yield from (_REGIONS[side] for region in reading.regions for side in region.split() if side in _REGIONS)


@lru_cache(maxsize=4)
def _reader(categories: tuple[tuple[str, str], ...]) -> Reader:
    return Reader(dict(categories))
