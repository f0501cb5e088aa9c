"""How a part of the page works: the browser keeps its state, and the server says what each action makes of it.

Gradio's own events keep state on the server and apply every reply, however late. So each part is one `gr.HTML` with a
server function, and `static/screens.js` decides which replies still count.
"""

import logging
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping
from dataclasses import asdict, dataclass, field
from importlib.resources import files
from typing import Any, ClassVar, Generic, TypeVar

import gradio as gr
from pydantic import TypeAdapter

from askwell.app.photos import MAX_UPLOAD_MB
from askwell.core.errors import InputError
from askwell.data.fields import validate

State = TypeVar("State")
Fields = Mapping[str, str]
"""What the visitor has typed, chosen or pressed, by the control's name."""

_FIELDS = TypeAdapter(dict[str, str])
_FAILED = "Something went wrong on the server. Its log has the cause."
_REPLACED = "The server has been started again with other pages. Please reload this one."

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Step:
    """An action that the browser takes by itself after `pause` seconds, while it shows `busy`."""

    do: str
    busy: str = ""
    pause: float = 0


@dataclass(frozen=True)
class Screen:
    """What a state looks like. Each attribute matches one in the view's HTML.

    Attributes:
        slots: The HTML for each `data-slot`.
        parts: The `data-part`s that are shown.
        enabled: The `data-do` actions that can be taken.
        fields: Values for the controls of those names. One is set when it differs from the last screen's.
        ratio: The picture's width over its height, if there is a picture.
    """

    slots: Mapping[str, str] = field(default_factory=dict)
    parts: Collection[str] = ()
    enabled: Collection[str] = ()
    fields: Fields = field(default_factory=dict)
    ratio: float | None = None
    next: Step | None = None


class View(ABC, Generic[State]):
    """A part of the page. Its state is a dataclass of JSON values, whose `photo` is the data URL on show.

    Args:
        name: Its element's id, and the key of its state in the browser.
        actions: What each action makes of a state. One that raises an `InputError` changes nothing.
    """

    needs_photo: ClassVar[tuple[str, ...]] = ()
    """The actions that read `photo`. The others get it as an empty string."""

    def __init__(self, name: str, state: type[State], actions: Mapping[str, Callable[[State, Fields], State]]) -> None:
        self.name, self._blank, self._adapter = name, state(), TypeAdapter(state)
        self._actions = {"show": lambda now, _: now, **actions}

    @abstractmethod
    def draw(self, state: State) -> Screen:
        """The screen for a state."""

    def reply(self, request: Mapping[str, Any]) -> dict[str, Any]:
        """Take an action. It never raises, since the browser takes a failed request for a lost connection."""
        if request.get("view") != self.name:
            return {"problem": _REPLACED}
        try:
            before = self._adapter.validate_python(request["state"])
            screen = self.draw(before)
        except Exception:
            logger.warning("%s: a browser's state can't be shown, so it starts anew", self.name, exc_info=True)
            return {"changes": vars(self._blank), "screen": asdict(self.draw(self._blank))}
        try:
            after = self._actions[request["do"]](before, validate(_FIELDS, request["fields"], "the form"))
            changes = {key: value for key, value in vars(after).items() if value != getattr(before, key)}
            return {"changes": changes, "screen": asdict(self.draw(after))}
        except InputError as error:
            problem = str(error)
        except Exception:
            logger.exception("%s: %s failed", self.name, request.get("do"))
            problem = _FAILED
        return {"screen": asdict(screen), "problem": problem}

    def lay_out(self, template: str, **props: Any) -> None:
        """Add the view to the page that is being built. `props` are for the Handlebars in its template."""

        def reply(request: dict[str, Any]) -> dict[str, Any]:
            return self.reply(request)

        gr.HTML(
            html_template=static(template),
            js_on_load=static("board.js") + static("screens.js"),
            server_functions=[reply],
            apply_default_css=False,
            elem_id=self.name,
            elem_classes="view",
            view=self.name,
            needs_photo=self.needs_photo,
            max_upload_mb=MAX_UPLOAD_MB,
            picture=static("picture.html"),
            sources=static("sources.html"),
            **props,
        )


def static(name: str) -> str:
    """The text of a file in `static/`."""
    return (files("askwell.app") / "static" / name).read_text(encoding="utf-8")
