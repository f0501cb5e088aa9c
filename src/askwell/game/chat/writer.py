"""A chat model as the game's writer. One call reads what the person said and proposes the next questions."""

import base64
import hashlib
import json
from collections.abc import Sequence
from dataclasses import fields, replace

from PIL.Image import Image
from pydantic import BaseModel, Field, TypeAdapter

from askwell.core.errors import InputError
from askwell.core.records import ANSWERS
from askwell.core.writer import DialogueState
from askwell.data.fields import validate
from askwell.data.photos import load_photo
from askwell.game.chat.belief import ChatProposal, ChatState, by_index, posterior
from askwell.game.chat.forms import Advice, Notes, Reply, schema_of
from askwell.game.chat.prompts import advice_prompt, has_chances, request_prompt
from askwell.game.replies import Reading
from askwell.game.state import AnsweredQuestion, GameState, Strategy
from askwell.vision.marks import with_numbered_boxes
from askwell.writers.chat.prompting import PHOTO_SIDE, Chat, ask, jpeg_base64, read_json, user_message

_NOTES = TypeAdapter(Notes)
_CROWD = 20
"""From this many boxes on, their numbers hide small things, so the plain photo is sent too."""


class _Thing(BaseModel):
    thing: str = Field(max_length=200)


class ChatWriter:
    """A `Writer` for a player whose guesser is a `ChatGuesser`. It keeps its notes in a state's `memory`.

    `note` is a sentence to add to its prompts.
    """

    def __init__(self, chat: Chat, note: str = "") -> None:
        self.chat, self.note = chat, note

    def thing_meant(self, hint: str) -> str:
        """A few English words for what a request in any language is about. There may be none."""
        message = user_message(request_prompt(hint))
        return ask(self.chat, message, lambda text: read_json(text, _Thing), _Thing.model_json_schema()).thing.strip(
            " ."
        )

    def read(self, state: GameState) -> tuple[ChatState, list[Reading]]:
        """The state with its request and replies read. If that takes a call, the call also brings the proposals."""
        notes = _notes_of(state)
        if notes.objects != (objects := _digest(state)):
            if notes.objects:  # The caller has edited the boxes, so nothing that was said by their numbers holds.
                turns = tuple(replace(turn, asked=replace(turn.asked, yes=None)) for turn in state.turns)
                state = replace(state, turns=turns, memory={})
            notes = Notes(photo=notes.photo, objects=objects)
        if state.scene.image is not None:
            notes.photo = jpeg_base64(state.scene.image)
        keys = [_key(turn) for turn in state.turns]
        notes.replies = {key: notes.replies[key] for key in keys if key in notes.replies}
        notes.requests = {hint: fit for hint, fit in notes.requests.items() if hint == state.hint}
        unread = [n for n, turn in enumerate(state.turns, 1) if not _is_plain(turn) and _key(turn) not in notes.replies]
        wanted = ["request"] * bool(state.hint and not notes.requests) + ["replies"] * bool(unread)
        advice = self._consult(_with_notes(state, notes)[0], notes, wanted, unread) if wanted else None
        if advice:
            notes.requests |= {state.hint: advice.request} if advice.request and "request" in wanted else {}
            notes.replies |= {keys[each.turn - 1]: each for each in advice.replies if each.turn in unread}
        known, readings = _with_notes(state, notes)
        return replace(known, proposals=_proposals(advice, known) if advice else ()), readings

    def propose(self, states: Sequence[DialogueState], count: int) -> list[list[ChatProposal]]:
        """Questions of each kind that the caller can show."""
        return [list(self._propose(GameState.of(state, Strategy(num_candidates=count)))) for state in states]

    def _propose(self, state: GameState) -> tuple[ChatProposal, ...]:
        if isinstance(state, ChatState) and state.proposals:
            return state.proposals
        return _proposals(self._consult(state, _notes_of(state), [], []), state)

    def _consult(self, state: GameState, notes: Notes, to_read: list[str], unread: list[int]) -> Advice:
        goes_on = not to_read or len(state.turns) < state.strategy.max_questions
        wanted, count = [*to_read, *(state.strategy.kinds if goes_on else ())], len(state.scene.objects)

        def checked(text: str) -> Advice:
            advice = read_json(text, Advice)
            if lacking := [name for name in to_read if not getattr(advice, name)]:
                raise ValueError(f'it lacks "{lacking[0]}"')
            if lacking_turns := set(unread) - {each.turn for each in advice.replies}:
                raise ValueError(f'"replies" lacks turn {min(lacking_turns)}')
            if wrong := {number for each in advice.by_box() for number in each} - set(range(1, count + 1)):
                raise ValueError(f"there is no box {min(wrong)}")
            if not to_read and not any(getattr(advice, kind) for kind in wanted):
                raise ValueError(f'it lacks "{wanted[0]}"')
            return advice

        belief = posterior(state).tolist() if state.turns else None
        photo = state.scene.image or (_decoded(notes.photo) if notes.photo else None)
        marked = jpeg_base64(with_numbered_boxes(replace(state.scene, image=photo), PHOTO_SIDE)) if photo else None
        plain = user_message("", notes.photo)["content"][:1] if notes.photo and count >= _CROWD else []
        prompt = f"{advice_prompt(state, belief, wanted, unread, bool(photo) + len(plain))} {self.note}".rstrip()
        message = user_message(prompt, marked)
        if plain:
            message["content"] = [*plain, *message["content"]]
        return ask(self.chat, message, checked, schema_of(wanted, count))


def _notes_of(state: GameState) -> Notes:
    return validate(_NOTES, state.memory.get("chat", {}), "scene: memory.chat")


def _with_notes(state: GameState, notes: Notes) -> tuple[ChatState, list[Reading]]:
    """The state as far as the notes have read it. Any other reply counts as unsure."""
    replies = [notes.replies.get(_key(turn)) for turn in state.turns]
    readings = list(map(_reading, state.turns, replies))
    turns = [
        AnsweredQuestion(turn.asked, turn.reply, reading.chances, reading.description, reading.choice)
        for turn, reading in zip(state.turns, readings, strict=True)
    ]
    fits = (*notes.requests.values(), *(reply.fit for reply in replies if reply and reply.fit))
    values = {field.name: getattr(state, field.name) for field in fields(GameState)}
    values |= {"history": (), "turns": (), "memory": state.memory | {"chat": notes.model_dump(mode="json")}}
    return ChatState(**values, fits=fits).then(*turns), readings


def _reading(turn: AnsweredQuestion, reply: Reply | None) -> Reading:
    if reply is None:
        return Reading(float(turn.reply.lower() == "yes"), float(turn.reply.lower() == "no"))
    total, is_choice = max(reply.yes + reply.no, 1), reply.choice in range(1, len(turn.asked.choices or ()) + 1)
    choice = reply.choice - 1 if reply.choice and is_choice else None
    return Reading(reply.yes / total, reply.no / total, reply.description or "", choice=choice)


def _proposals(advice: Advice, state: GameState) -> tuple[ChatProposal, ...]:
    count = len(state.scene.objects)
    found = [ChatProposal(each.question, yes=by_index(each.yes, count)) for each in advice.yes_no]
    if advice.choice:
        phrases = tuple(option.phrase for option in advice.choice.options)
        described = tuple(by_index(option.boxes, count) for option in advice.choice.options)
        found.append(ChatProposal(advice.choice.question, kind="choice", choices=phrases, described=described))
    if advice.open:
        found.append(ChatProposal(advice.open, kind="open"))
    if advice.point:
        likeliest = posterior(state)[:-1].topk(min(count, 3)).indices.tolist()
        found += [ChatProposal(advice.point, kind="point", points_at=index) for index in likeliest]
    return tuple(each for each in found if each.kind in state.strategy.kinds)


def _is_plain(turn: AnsweredQuestion) -> bool:
    """Whether it needs no model: a reply that says nothing, or a bare yes or no whose meaning for each box is known."""
    reply = turn.reply.lower()
    return reply in ("", "n/a") or (reply in ANSWERS and has_chances(turn))


def _key(turn: AnsweredQuestion) -> str:
    return json.dumps([turn.asked.question, turn.asked.points_at, turn.reply], ensure_ascii=False)


def _digest(state: GameState) -> str:
    """Of the boxes, in thousandths of the width. A scene dict changes their last digits, which mustn't tip a half."""
    boxes = [[round(1000 * round(x, 4) / state.scene.width) for x in item.box] for item in state.scene.objects]
    return hashlib.sha256(str(boxes).encode()).hexdigest()[:12]


def _decoded(photo: str) -> Image:
    """As bytes, so that a caller's text can never stand for a path or a URL."""
    try:
        return load_photo(base64.b64decode(photo))
    except ValueError as error:
        raise InputError(f"scene: memory.chat.photo: {error}") from None
