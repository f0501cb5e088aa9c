"""A conversation in another language: a chat model translates, so that askwell can listen and judge in English."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import replace
from functools import lru_cache
from itertools import islice

from pydantic import BaseModel, Field

from askwell.core.writer import DialogueState, Exchange, Proposal
from askwell.natural.asker import Asker, Question
from askwell.natural.chat.writer import LISTENERS, ChatWriter
from askwell.natural.listening.reader import Reader, Reading
from askwell.writers.chat.prompting import ask, quoted, read_json, user_message

_REMEMBERED = 2048
_TO_ENGLISH = "Translate what this person said into English, leaving nothing out. Render an idiom by its meaning."
_FROM_ENGLISH = (
    "Translate this into gentle, natural {language}, as it is said to {listener}. "
    '"Them" stands for whoever the listener has spoken of, so assume no gender and no number. It may be their '
    'child, so rather leave the word out than say "that person".'
)


class _Translation(BaseModel):
    translation: str = Field(min_length=1, max_length=8000)


class TranslatingAsker:
    """Lets an `Asker` whose writer is a chat model ask in each state's `language`."""

    def __init__(self, asker: Asker, writer: ChatWriter) -> None:
        self._asker, self._writer = copy(asker), writer
        self._asker.reader = _ReaderOfTranslations(asker.reader)
        self._translate = lru_cache(_REMEMBERED)(self._translation)

    def ask(self, state: DialogueState, count: int) -> list[Question]:
        """At most `count` questions, best first."""
        history = tuple(Exchange(*map(self._english, turn)) for turn in state.history)
        english = replace(state, history=history, context=self._english(state.context))
        originals = dict(zip(_texts_of(english), _texts_of(state), strict=True))
        asker = copy(self._asker)
        asker.writer = _EnglishProposals(self._writer, originals, self._english)
        [found] = asker.ask([replace(english, about=self._english(state.about))], count + len(history))

        task = _FROM_ENGLISH.format(language=state.language, listener=LISTENERS[state.audience])
        results = (
            replace(
                each,
                question=originals.get(each.question) or self._translate(task, each.question),
                lead_in=each.lead_in and self._translate(task, each.lead_in),
            )
            for each in found
        )
        # A checked wording comes back from two translations in other words, so the asker takes it for a new one.
        asked = {turn.question for turn in state.history}
        new = (each for each in results if each.question not in asked or len(found) == 1)
        return list(islice(new, count))

    def _english(self, text: str) -> str:
        return text and self._translate(_TO_ENGLISH, text)

    def _translation(self, task: str, text: str) -> str:
        prompt = f'{task} Don\'t answer it.\n{quoted(text)}\nReply with JSON alone: {{"translation": "..."}}'
        schema = _Translation.model_json_schema()
        reply = ask(self._writer.chat, user_message(prompt), lambda said: read_json(said, _Translation), schema)
        return " ".join(reply.translation.split())


class _EnglishProposals:
    """Shows the writer the person's own words, and the judges its questions' English. It adds those to `originals`."""

    def __init__(self, writer: ChatWriter, originals: dict[str, str], english: Callable[[str], str]) -> None:
        self._writer, self._originals, self._english = writer, originals, english

    def propose(self, states: Sequence[DialogueState], count: int) -> list[list[Proposal]]:
        [state] = states
        history = tuple(Exchange(*(self._originals.get(text, text) for text in turn)) for turn in state.history)
        own_words = replace(state, history=history, context=self._originals.get(state.context, state.context))
        has_talk = bool(state.history or state.context)  # Without any, there is nothing to check a question against.
        written = {
            each.english or (self._english(each.question) if has_talk else each.question): each.question
            for each in self._writer.write(own_words, count)
        }
        self._originals |= written
        return [[Proposal(english) for english in written]]


class _ReaderOfTranslations:
    """A translation that still looks foreign, as a string of names may, gets the care of an unclear answer."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader

    def read(self, turns: Sequence[Exchange]) -> list[Reading]:
        return [
            Reading("unclear", True) if each.kind == "other_language" else each for each in self._reader.read(turns)
        ]


def _texts_of(state: DialogueState) -> list[str]:
    return [state.context, *(text for turn in state.history for text in turn)]
