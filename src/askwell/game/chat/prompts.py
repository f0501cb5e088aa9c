"""What a chat model is told in the game."""

from collections.abc import Sequence

from askwell.core.records import Scene
from askwell.game.state import AnsweredQuestion, GameState
from askwell.writers.chat.prompting import quoted

_TASK = """A person means one thing in a photo, and you help to find out which. They see the photo without boxes or \
numbers. The boxes are numbered at a corner, in their own colour. Their labels come from a detector and may be wrong, \
and the thing meant may have no box."""
_PLAIN_PHOTO = "The first picture is the plain photo, since the numbers in the second hide some of it."
_NO_PHOTO = "You can't see the photo, so go by the labels and the places."
_BY_BOX = (
    'BOXES stands for probabilities by box number, such as {"2": 0.95, "5": 0.4}; leave out the boxes that have 0. '
    "Judge each box on its own, so they needn't sum to 1."
)
_FIT = (
    'FIT stands for {"boxes": BOXES, "unboxed": 0.0}: how well each box\'s thing agrees with their words, and the '
    "probability that a thing without a box agrees at least as well. A box that only holds or covers the thing "
    "doesn't, nor does one of a part of it. Of several boxes on one thing, give only the one that frames it best."
)
_GOOD_QUESTIONS = (
    "A question is short, can be answered at a glance, and tells apart the boxes that are still likely after all that "
    "they said. It never names a box's number, and never asks about race, religion, health or someone's body. "
    "If one box is all but certain by then, one yes/no question is enough."
)
_FIELDS = {
    "request": "FIT, for the thing that their request is about, as against other things that it names",
    "replies": '[{{"turn": 1, "yes": 0.0, "no": 0.0, "choice": null, "description": null, "fit": null}}, ...], for '
    "the turns {turns}. `yes` and `no` are the probabilities that the reply means that; both are 0 if they don't know "
    'or say something else, and "neither" is a no. `choice` is the number of the option that they chose. '
    "`description` is their own words that describe the thing, if there are any, and `fit` is a FIT for those words"
    ", or null if they only repeat what they said before{whole}",
    "yes_no": '[{{"question": "...", "yes": BOXES}}, ...], {count} different yes/no questions, each with the '
    "probability of a yes if that box were meant. Some should split the likely boxes in half, and one should single "
    "out the likeliest",
    "choice": '{{"question": "...", "options": [{{"phrase": "...", "boxes": BOXES}}, ...]}}, one question that offers '
    '2 to 4 phrases, as in "the red one, or the blue one?"',
    "open": '"...", one open question, such as "which cup do you mean?"',
    "point": '"...", the words for "this one?", said while pointing',
}


def request_prompt(hint: str) -> str:
    """Asks what the finder should look for."""
    return (
        f"A person said this about a photo: {quoted(hint)}\n"
        "Name the thing that they mean in a few English words, for an object detector: the thing itself, without "
        "whatever it is next to or belongs to. For a purpose, name the likeliest thing that serves it. If they say "
        'only where it is or what it isn\'t, give "".\nReply with JSON alone: {"thing": "..."}'
    )


def advice_prompt(
    state: GameState, belief: Sequence[float] | None, fields: Sequence[str], unread: Sequence[int], photos: int
) -> str:
    """Asks for the `fields` of an `Advice`. `belief` ends with no box, and the turns in `unread` count from 1."""
    lines = [_TASK, *[_NO_PHOTO] * (not photos), *[_PLAIN_PHOTO] * (photos > 1), ""]
    lines += [*_boxes(state.scene, belief), ""]
    lines += [f"Their request: {quoted(state.hint)}"] * bool(state.hint)
    lines += [f"Turn {number}. {_turn(turn)}" for number, turn in enumerate(state.turns, 1)]
    whole = [number for number in unread if not has_chances(state.turns[number - 1])]
    details = {
        "turns": list(unread),
        "whole": f". In the turns {whole}, `fit` is for all that the reply tells, a no included" * bool(whole),
        "count": min(max(state.strategy.num_candidates, 1), 5),
    }
    lines += ["", "Reply with one JSON object alone, which has these keys:"]
    lines += [f'"{name}": {_FIELDS[name].format(**details)}.' for name in fields]
    lines += ["", _BY_BOX, *[_FIT] * bool(unread or "request" in fields)]
    if set(fields) - {"request", "replies"}:
        spoken = "the language that they speak" if state.hint or state.turns else "English"
        lines.append(f"{_GOOD_QUESTIONS} Ask in {state.language or spoken}.")
    return "\n".join(lines)


def has_chances(turn: AnsweredQuestion) -> bool:
    """Whether it is known how likely a yes was for each box."""
    return turn.asked.yes is not None or turn.asked.points_at is not None


def _boxes(scene: Scene, belief: Sequence[float] | None) -> list[str]:
    likely = ", and how likely each was before any words that you have yet to read" if belief else ""
    lines = [f"The boxes, with their left, top, right and bottom in percent of the photo{likely}:"]
    for index, item in enumerate(scene.objects):
        x, y, width, height = item.box
        edges = (x / scene.width, y / scene.height, (x + width) / scene.width, (y + height) / scene.height)
        chance = f" {belief[index]:.0%}" if belief else ""
        lines.append(f"{index + 1}: {quoted(item.label)} {[round(100 * edge) for edge in edges]}{chance}")
    return [*lines, f"A thing without a box: {belief[-1]:.0%}"] if belief else lines


def _turn(turn: AnsweredQuestion) -> str:
    asked = turn.asked
    shown = "" if asked.points_at is None else f", pointing at box {asked.points_at + 1}"
    options = ", ".join(f"{number}: {quoted(phrase)}" for number, phrase in enumerate(asked.choices or (), 1))
    return f"Asked{shown}: {quoted(asked.question)}{options and f' (options {options})'} Reply: {quoted(turn.reply)}"
