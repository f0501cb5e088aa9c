"""The Play tab: answer the Questioner yourself, or pick a target and watch the Oracle answer."""

import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import gradio as gr

from askwell.app import render
from askwell.app.example import example_scene
from askwell.app.widgets import (
    KEEP_SECONDS,
    MAX_UPLOAD_MB,
    QUIET,
    board_widget,
    html_widget,
    photo_buttons,
    read_upload,
)
from askwell.core.errors import InputError

ANSWER_MODE, WATCH_MODE = "I answer", "Watch the models"
PAUSE_SECONDS = 0.9
_WELCOME = f"Upload a photo (up to {MAX_UPLOAD_MB} MB) with a few objects, and askwell finds the one that you think of."

Updates = dict[Any, Any]


@dataclass(frozen=True)
class Position:
    """One visitor's game. `reply` is what the pipeline made of `history`; `target` is known only when watching."""

    jpeg: bytes
    reply: dict[str, Any]
    history: list[dict[str, str]] = field(default_factory=list)
    target: int | None = None

    @property
    def scene(self) -> dict[str, Any]:
        """The scene with its detected objects."""
        return self.reply["scene"]

    @property
    def question(self) -> str | None:
        """The question that waits for its answer, or None when the game is over."""
        return self.reply["question"]


class Players:
    """The moves of a game, made by a `guess-what` pipeline that all visitors share, one call at a time."""

    def __init__(self, pipeline: Any) -> None:
        self._pipeline, self._lock = pipeline, threading.Lock()

    def start(self, source: Any) -> Position:
        """The first position on a photo or a scene dict."""
        with self._lock:
            reply = self._pipeline(source)
        return Position(render.to_jpeg(source["image"] if isinstance(source, dict) else source), reply)

    def replay(self, position: Position, history: list[dict[str, str]]) -> Position:
        """The position on the same scene after `history`."""
        with self._lock:
            return replace(position, history=history, reply=self._pipeline(position.scene, history=history))

    def answer(self, position: Position, answer: str) -> Position:
        """The position after the open question gets `answer`."""
        if position.question is None:
            return position
        return self.replay(position, [*position.history, {"question": position.question, "answer": answer}])

    def self_play(self, position: Position, target: int) -> Iterator[Position]:
        """Every position of a new game in which the Oracle answers about `target`."""
        position = replace(self.replay(position, []), target=target)
        yield position
        while position.question is not None:
            with self._lock:
                answer = self._pipeline.answer(position.scene, position.question, target=target)
            position = self.answer(position, answer)
            yield position


def _status(position: Position, watching: bool) -> str:
    if watching and position.target is None:
        return render.message("Click an object. The Oracle knows your choice, and the Questioner has to find it.")
    if position.question is not None:
        hint = "Think of one of the outlined objects." if not (watching or position.history) else ""
        number = f"{hint} Question {len(position.history) + 1}:".strip()
        return render.message(number) + render.message(position.question, "prompt")
    guess = render.object_name(position.scene, position.reply["guess"])
    if position.target is None:
        note = "Game over." if len(position.scene["objects"]) > 1 else "There is only one object to choose from."
        return render.message(note) + render.message(f"My guess: {guess}", "prompt")
    target = render.object_name(position.scene, position.target)
    verdict = "Right." if position.reply["guess"] == position.target else f"Wrong: the target was {target}."
    return render.message(f"{verdict} Click an object to watch again.") + render.message(f"Guess: {guess}", "prompt")


def _board(position: Position, watching: bool) -> str:
    if watching and position.target is None:
        return render.board(position.scene, position.jpeg, clickable=True)
    over = position.question is None
    marks = {"target": position.target, "guess": position.reply["guess"] if over else None}
    return render.board(position.scene, position.jpeg, position.reply["belief"], marks, clickable=watching and over)


class PlayTab:
    """Lays out the tab for a `guess-what` pipeline. A visitor's `Position` lives in their own session's state."""

    def __init__(self, pipeline: Any) -> None:
        self.players = Players(pipeline)
        self.state = gr.State(None, time_to_live=KEEP_SECONDS)
        upload, example = photo_buttons()
        with gr.Row():
            with gr.Column(scale=3):
                self.board = board_widget(render.EMPTY_BOARD)
            with gr.Column(scale=2):
                self.status = html_widget(render.message(_WELCOME))
                with gr.Row(visible=False) as self.answers:
                    button = partial(gr.Button, variant="primary", min_width=80)
                    answers = {answer: button(name) for answer, name in render.ANSWER_NAMES.items()}
                self.dialogue = html_widget()
                with gr.Row():
                    self.undo = gr.Button("Undo", size="md", min_width=80, interactive=False)
                    self.restart = gr.Button("Start again", size="md", min_width=80, interactive=False)
                self.mode = mode = gr.Radio([ANSWER_MODE, WATCH_MODE], value=ANSWER_MODE, label="Who answers?")

        outputs = [self.state, self.board, self.status, self.answers, self.dialogue, self.undo, self.restart, mode]
        common = {"outputs": outputs, "concurrency_limit": None, **QUIET}
        watching = self.board.select(self.watch, self.state, **common)
        common["cancels"] = watching
        upload.upload(self.open, [mode, upload], **common)
        example.click(self.open, mode, **common)
        for answer, control in answers.items():
            control.click(self.move(partial(self.players.answer, answer=answer)), [self.state, mode], **common)
        self.undo.click(self.move(lambda now: self.players.replay(now, now.history[:-1])), [self.state, mode], **common)
        anew = self.move(lambda now: replace(self.players.replay(now, []), target=None))
        gr.on([self.restart.click, mode.change], anew, [self.state, mode], **common)

    def open(self, mode: str, path: str | None = None) -> Iterator[Updates]:
        """Start a game on the upload at `path`, or on the example."""
        busy = {self.status: render.message("Looking for objects\u2026"), self.mode: gr.update(interactive=False)}
        yield self.show(None, mode) | busy
        try:
            yield self.show(self.players.start(example_scene() if path is None else read_upload(path)), mode)
        except InputError as error:
            yield self.show(None, mode) | {self.status: render.message(str(error), "problem")}

    def move(self, change: Callable[[Position], Position]) -> Callable[[Position | None, str], Updates]:
        """The handler that applies `change` to the visitor's game, if they have one."""
        return lambda position, mode: self.show(position and change(position), mode)

    def watch(self, position: Position | None, click: gr.SelectData) -> Iterator[Updates]:
        """Show self-play about the clicked object, a turn at a time."""
        if position is None or click.index not in range(len(position.scene["objects"])):
            yield self.show(position, WATCH_MODE)
            return
        for step in self.players.self_play(position, click.index):
            yield self.show(step, WATCH_MODE)
            time.sleep(0 if step.question is None else PAUSE_SECONDS)

    def show(self, position: Position | None, mode: str) -> Updates:
        """Every component's state for a position."""
        watching, history = mode == WATCH_MODE, position.history if position else []
        return {
            self.state: position,
            self.board: _board(position, watching) if position else render.EMPTY_BOARD,
            self.status: _status(position, watching) if position else render.message(_WELCOME),
            self.answers: gr.update(visible=bool(position and position.question and not watching)),
            self.dialogue: render.dialogue(history),
            self.undo: gr.update(interactive=bool(history) and not watching),
            self.restart: gr.update(interactive=bool(history)),
            self.mode: gr.update(interactive=True),
        }
