"""Has a chat model write candidate questions about a photo."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, Field, StringConstraints, model_validator

from askwell.core.records import Scene, SceneObject
from askwell.core.writer import DialogueState, Proposal
from askwell.vision.marks import with_numbered_boxes
from askwell.writers.chat.prompting import (
    Chat,
    ask,
    has_letters,
    jpeg_base64,
    json_values,
    quoted,
    read_json,
    user_message,
)

MAX_CANDIDATES = 24
RULES = """Each question is one short, warm sentence about something particular, and invites more than a yes or a no.
Assume nothing that you can't see and weren't told, such as who someone is. Ask nothing that has been asked or told.
Use no word that gives someone's gender, such as "she" or "boy", until the person has.
Never ask about a death, an illness, or anyone's race, religion, age or body."""
AUDIENCES = {
    None: "The person owns the photo. Ask what a friend would who is shown it: nothing that the photo itself answers.",
    "child": "The person is a young child, and the picture isn't theirs. In simple words, ask them to describe, "
    "count, explain or predict.",
}
LISTENERS = {None: "an adult, politely", "child": "a child"}
"""Questions and translated wordings must agree on this, where a language has a polite and a familiar "you"."""
_LIST_MARK = re.compile(r"^\s*(?:\d+[.):]|[-*•])\s+")
_QUESTION_MARKS = ("?", "\uff1f", "\u061f", "\u037e")
Sentence = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=2, max_length=300), AfterValidator(has_letters)
]


class Candidate(BaseModel):
    """A question. One in another language should come with its `english`, which askwell's judges read."""

    question: Sentence
    english: Sentence | None = None

    @model_validator(mode="after")
    def _is_translated(self) -> Self:
        if self.english and self.question.endswith(_QUESTION_MARKS) and not self.english.endswith("?"):
            raise ValueError("`english` should be the same question in English")
        return self


class _Questions(BaseModel):
    questions: list[Sentence] = Field(min_length=1, max_length=MAX_CANDIDATES)


class _Translated(BaseModel):
    questions: list[Candidate] = Field(min_length=1, max_length=MAX_CANDIDATES)


class ChatWriter:
    """A `Writer` that makes one call for each state."""

    def __init__(self, chat: Chat) -> None:
        self.chat = chat

    def propose(self, states: Sequence[DialogueState], count: int) -> list[list[Proposal]]:
        """Candidates in each state's language."""
        return [[Proposal(each.question) for each in self.write(state, count)] for state in states]

    def write(self, state: DialogueState, count: int) -> list[Candidate]:
        """About `count` candidates, the model's favourite first."""
        message = user_message(_prompt(state, min(count, MAX_CANDIDATES)), _photo_of(state))
        return ask(self.chat, message, _read, (_Translated if state.language else _Questions).model_json_schema())


def _prompt(state: DialogueState, count: int) -> str:
    lines = ["You are talking with a person about a photo.", AUDIENCES[state.audience]]
    if state.scene.image is None:
        labels = Counter(item.label for item in state.scene.objects if item.label)
        lines.append(f"You can't see it, but it holds these things, with their numbers: {dict(labels.most_common(30))}")
    if state.context:
        lines.append(f"You already know: {quoted(state.context)}")
    for turn in state.history:
        answer = f"They said: {quoted(turn.answer)}" if turn.answer else "They didn't want to go into that."
        lines += [f"You asked: {quoted(turn.question)}", answer]
    if state.about_box and state.scene.image is not None:
        lines.append("Ask about the thing in the box marked 1. Name the thing, since the person sees no box.")
    elif state.about:
        lines.append(f"Ask about this: {quoted(state.about)}")
    if state.history and state.history[-1].answer:
        lines.append("Follow up on what they said last. Where they differ from the photo, they are right.")
    language = f" Write in {state.language}, as to {LISTENERS[state.audience]}." if state.language else ""
    lines += [RULES, f"Write {count} different questions that you could ask next, the best first.{language}"]
    lines.append("Any of them may be asked, so leave out those that would suit any photo, even if fewer are left.")
    item = '{"question": "...", "english": "its translation"}' if state.language else '"..."'
    return "\n".join([*lines, f'Reply with JSON alone: {{"questions": [{item}, ...]}}'])


def _photo_of(state: DialogueState) -> str | None:
    scene: Scene = state.scene
    if scene.image is None:
        return None
    if state.about_box is None:
        return jpeg_base64(scene.image)
    return jpeg_base64(with_numbered_boxes(replace(scene, objects=(SceneObject("", state.about_box),))))


def _read(text: str) -> list[Candidate]:
    """Small models often give a plain list in place of JSON, and that is taken too."""
    items = _json_items(text) or _listed_questions(text)
    if not items:
        return read_json(text, _Translated).questions
    rows = [item if isinstance(item, dict) else {"question": item} for item in items[:MAX_CANDIDATES]]
    if not (rows := [row for row in rows if any(map(str.isalpha, str(row.get("question"))))]):
        raise ValueError("it holds no question")
    found = _Translated.model_validate({"questions": rows}).questions
    return [each.model_copy(update={"question": " ".join(each.question.split())}) for each in found]


def _json_items(text: str) -> list[Any]:
    lists = [value.get("questions") if isinstance(value, dict) else value for value in json_values(text)]
    usable = [each for each in lists if isinstance(each, list) and all(isinstance(x, str | dict) for x in each)]
    return usable[-1] if usable else []


def _listed_questions(text: str) -> list[str]:
    """The questions of a list, or those of a reply that holds nothing else, as a refusal or reasoning would."""
    lines = [line for line in text.splitlines() if line.strip()]
    listed = [_LIST_MARK.sub("", line) for line in lines if _LIST_MARK.match(line)]
    bare = [line.strip(' "*') for line in listed or lines]
    questions = [line for line in bare if line.endswith(_QUESTION_MARKS) and not re.search(r"[a-z]{4}[.!] ", line)]
    return questions if listed or len(questions) == len(lines) else []
