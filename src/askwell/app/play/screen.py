"""What a game looks like."""

from typing import Any

from askwell.app import render
from askwell.app.photos import MAX_UPLOAD_MB
from askwell.app.play.game import Game
from askwell.app.screens import Screen, Step

PAUSE_SECONDS = 0.9
SURE_SCORE = 0.3
"""An object that the detector scores lower is doubtful. It is in the game, but has no outline..."""
CONTENDER = 0.1
"""...until it has this share of the belief."""

_WELCOME = f"Upload a photo (up to {MAX_UPLOAD_MB} MB) with a few objects, and askwell finds the one that you think of."


def game_screen(game: Game, is_small: bool) -> Screen:
    """With `is_small`, the screen says that this game has a smaller player than photos get."""
    answering, looked = game.question is not None and not game.watching, bool(game.scene or game.trouble)
    parts = {
        "drawing": game.drawing,
        "playing": not game.drawing,
        "answers": answering,
        "hint": not game.watching,
        "labels": not game.example,
        "small-model": is_small,
    }
    enabled = {
        "answer": answering,
        "undo": bool(game.history) and not game.watching,
        "restart": bool(game.history or game.hint) or game.target is not None,
        "drawing": looked,
    } | dict.fromkeys(("upload", "example", "hint", "labels", "add_box", "doubtful", "watch"), True)
    return Screen(
        slots={"status": _status(game), "dialogue": _dialogue(game)} | _board(game),
        parts=[name for name, shown in parts.items() if shown],
        enabled=[name for name, possible in enabled.items() if possible],
        fields={"mode": "watch" if game.watching else "answer", "hint": game.hint, "labels": game.labels},
        ratio=None if game.size is None else game.size[0] / game.size[1],
        next=_next_step(game, looked),
    )


def _next_step(game: Game, looked: bool) -> Step | None:
    if game.size is not None and not looked:
        return Step("look", "Looking for objects\u2026")
    playing = game.target is not None and game.question is not None and not game.drawing
    return Step("oracle", pause=PAUSE_SECONDS) if playing else None


def _status(game: Game) -> str:
    if game.trouble:
        return render.message(f"{game.trouble} You can also draw boxes, or say what to look for.")
    if game.scene is None or game.move is None:
        return render.message(_WELCOME) if game.size is None else ""
    if game.watching and game.target is None:
        return render.message("Click an object. The Oracle knows your choice, and the Questioner has to find it.")
    if game.question is None:
        note, prompt = _ending(game.scene, game.move, game.target)
    else:
        advice = "" if game.watching or game.history or game.hint else "Think of an object. "
        note, prompt = f"{advice}Question {len(game.history) + 1}:", game.question
    return render.message(note) + render.message(prompt, "prompt")


def _ending(scene: dict[str, Any], move: dict[str, Any], target: int | None) -> tuple[str, str]:
    """A note, and under it the player's last word."""
    guess = render.object_name(scene, move["guess"])
    if move["status"] == "not_found":
        note, prompt = "Your answers fit nothing that I see. Draw a box round it, or undo one.", "I can't find it."
    elif move["status"] == "unsure":
        note, prompt = f"The likeliest is {guess}, at {max(move['belief']):.0%}. A hint may help.", "I'm not sure."
    else:
        note, prompt = "Game over." if len(move["belief"]) > 1 else "I see only one object.", f"My guess: {guess}"
    if target is not None:
        right = move["status"] == "found" and move["guess"] == target
        verdict = "Right." if right else f"The target was {render.object_name(scene, target)}."
        note = f"{verdict} Click an object to watch again."
    return note, prompt


def _dialogue(game: Game) -> str:
    return render.dialogue(game.history, [each["answer"] for each in game.move["heard"]]) if game.move else ""


def _board(game: Game) -> dict[str, str]:
    if game.scene is None or game.move is None:
        return {}
    move, choosing = game.move, game.watching and game.target is None
    marks = {"target": game.target, "guess": move["guess"] if move["status"] == "found" and not choosing else None}
    doubtful = {
        index
        for index, (item, share) in enumerate(zip(game.scene["objects"], move["belief"], strict=True))
        if item.get("score", 1) < SURE_SCORE and share < CONTENDER and index not in (move["guess"], game.target)
    }
    belief, action = None if choosing else move["belief"], "watch" if game.watching else None
    slots = render.board(game.scene, belief, marks, action, hidden=() if game.doubtful else doubtful)
    if doubtful:
        slots["chips"] += render.link("doubtful", f"{'Hide' if game.doubtful else 'Show'} {len(doubtful)} doubtful")
    return slots
