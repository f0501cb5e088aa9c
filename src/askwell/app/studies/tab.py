"""A study's tab. Nothing that reaches the browser names a system or a target."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import gradio as gr

from askwell.app import render
from askwell.app.studies.responses import MAX_NAME_CHARACTERS, Responses
from askwell.app.studies.study import GRADES, Study
from askwell.app.widgets import QUIET, board_widget, html_widget
from askwell.core.errors import InputError

_INSTRUCTIONS = {
    "guessing": "Someone chose one of the outlined objects and answered questions about it. Click the one they chose.",
    "rating": "How natural is the question, as something that a person would ask on seeing this photo?",
}
_RESUME = "Each response is saved at once. Enter the same name or code later to go on where you stopped."

Updates = dict[Any, Any]


@dataclass(frozen=True)
class Screen:
    """Where a participant stands: `item` is the one shown, and `chosen` an object clicked but not yet confirmed."""

    participant: int
    item: int
    progress: str
    chosen: int | None = None


class StudyTab:
    """Lays out a study: first a participant's name, then one item after another."""

    def __init__(self, study: Study) -> None:
        self.study, self.responses = study, Responses(study.folder)
        self.state = gr.State(None)
        with gr.Column(elem_classes="entry") as self.entry:
            self.notice = html_widget(render.message(_INSTRUCTIONS[study.kind]) + render.message(_RESUME))
            name = gr.Textbox(label="Your name or code", max_length=MAX_NAME_CHARACTERS, max_lines=1)
            start = gr.Button("Start", variant="primary")
        with gr.Row(visible=False) as self.screen:
            with gr.Column(scale=3):
                self.board = board_widget()
            with gr.Column(scale=2):
                self.text = html_widget()
                self.confirm = gr.Button("Confirm", variant="primary", visible=study.kind == "guessing")
                with gr.Row(visible=study.kind == "rating"):
                    grades = {grade: gr.Button(f"{grade} {word}", min_width=80) for grade, word in GRADES.items()}

        outputs = [self.state, self.entry, self.notice, self.screen, self.board, self.text, self.confirm]
        common = {"outputs": outputs, **QUIET}
        gr.on([start.click, name.submit], self.join, name, **common)
        if study.kind == "guessing":
            self.board.select(self.choose, self.state, trigger_mode="always_last", **common)
            self.confirm.click(self.respond, self.state, **common)
        else:
            for grade, button in grades.items():
                button.click(partial(self.respond, grade=grade), self.state, **common)

    def join(self, name: str | None) -> Updates:
        """Start or resume."""
        try:
            return self.advance(self.responses.join(name or ""))
        except InputError as error:
            return self.leave(render.message(str(error), "problem"))

    def choose(self, screen: Screen | None, click: gr.SelectData) -> Updates:
        """Mark the clicked object."""
        if screen is None:
            return self.leave(render.message(_RESUME))
        known = click.index in range(len(self.study.items[screen.item].scene["objects"]))
        return self.show(replace(screen, chosen=click.index if known else None))

    def respond(self, screen: Screen | None, grade: int | None = None) -> Updates:
        """Save the grade or the marked object, and move on. There is no screen after a restart of the server."""
        if screen is None:
            return self.leave(render.message(_RESUME))
        value = screen.chosen if grade is None else grade
        try:
            if value is not None:
                self.responses.record(screen.participant, screen.item, value)
            return self.advance(screen.participant)
        except InputError as error:
            return self.leave(render.message(str(error), "problem"))

    def advance(self, participant: int) -> Updates:
        """Show the participant's first open item."""
        schedule, answered = self.study.schedule(participant), self.responses.answered(participant)
        for item in schedule:
            if item not in answered:
                return self.show(Screen(participant, item, f"{len(answered) + 1} of {len(schedule)}"))
        return self.leave(render.message("Thank you!", "prompt") + render.message("All your responses are saved."))

    def show(self, screen: Screen) -> Updates:
        """Every component's state for a screen."""
        item = self.study.items[screen.item]
        jpeg, text = self.study.photo(item), render.message(f"{screen.progress}. {_INSTRUCTIONS[self.study.kind]}")
        if self.study.kind == "guessing":
            board = render.board(item.scene, jpeg, marks={"chosen": screen.chosen}, clickable=True)
            text += render.dialogue(item.history)
        else:
            board, text = render.photo(jpeg), text + render.message(item.question, "prompt")
        return {
            self.state: screen,
            self.entry: gr.update(visible=False),
            self.screen: gr.update(visible=True),
            self.board: board,
            self.text: text,
            self.confirm: gr.update(interactive=screen.chosen is not None),
        }

    def leave(self, notice: str) -> Updates:
        """Go back to the name field, under `notice`."""
        shown, hidden = gr.update(visible=True), gr.update(visible=False)
        return {self.state: None, self.entry: shown, self.notice: notice, self.screen: hidden}
