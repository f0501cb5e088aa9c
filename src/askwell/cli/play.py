"""`askwell play`: the game in the terminal."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any

import typer

from askwell.cli.ask import DetectorId
from askwell.cli.placement import Backend, Device, Precision, placement
from askwell.cli.scene_text import belief_line, name_of, object_list, place_of
from askwell.cli.writer_options import BaseUrl, Language, WriterName, writer_options
from askwell.core.limits import MAX_QUESTION_CHARACTERS
from askwell.data.text import read_json

if TYPE_CHECKING:
    from askwell.pipelines.guess_what import GuessWhatPipeline


_ENDINGS = {
    "found": "My guess:",
    "asking": "My guess:",
    "unsure": "I'm not sure. My guess:",
    "not_found": "I don't think that I have found it. The nearest is",
}
_LIKELY = 0.5
"""A box with a lower score isn't listed, though it may still be guessed."""


def play(
    photo: Annotated[str, typer.Argument(help="A photo, a URL, or a scene dict in a .json file.")],
    model: Annotated[
        str | None, typer.Option(help="A shipped name, a folder or a Hub id. [default: game-vision; game for .json]")
    ] = None,
    hint: Annotated[str | None, typer.Option(help="What you want, such as 'pass me the red mug'.")] = None,
    labels: Annotated[str | None, typer.Option(help="What may be in the photo, with commas between.")] = None,
    max_questions: Annotated[int | None, typer.Option(help="Guess after this many questions.")] = None,
    confidence: Annotated[float | None, typer.Option(help="Guess once an object's belief reaches this.")] = None,
    writer: WriterName = None,
    base_url: BaseUrl = None,
    language: Language = None,
    detector: DetectorId = None,
    device: Device = "cpu",
    dtype: Precision = None,
    backend: Backend = None,
) -> None:
    """Think of an object in a photo and answer the questions; askwell guesses which it is."""
    from askwell.pipelines.guess_what import GuessWhatPipeline
    from askwell.writers.proposals import KINDS

    is_scene = photo.lower().endswith(".json")
    options: dict[str, Any] = placement(device, dtype) | {"detector": detector, "backend": backend}
    options |= {"max_questions": max_questions, "confidence": confidence, "kinds": KINDS}
    options |= writer_options(writer, base_url, language)
    game = GuessWhatPipeline.load(model or ("game" if is_scene else "game-vision"), **options)
    move = game({"scene": read_json(photo) if is_scene else photo}, hint=hint, labels=labels)
    scene, sees = move["scene"], game.player.sees_appearance
    if len(scene["objects"]) == 1 and not move["question"]:
        print("There is only one object here.")
    elif sees:
        opening = "Answer" if hint else "Think of something in the photo, and answer"
        print(f"{opening} in your own words. I see:\n{object_list(scene, _LIKELY)}\n")
    else:
        print(f"Think of one of these, and answer yes, no or n/a.\n{object_list(scene)}\n")
    play_out(game, scene, _typed_answer, hint)


def play_out(
    game: "GuessWhatPipeline", scene: dict[str, Any], answer: Callable[[int, str], str | None], hint: str | None = None
) -> int:
    """Play to the end, printing each belief and the guess, and return the guess.

    `answer` gets each question with its number. By returning None, it ends the game early.
    """
    history: list[dict[str, Any]] = []
    move = game(scene, hint=hint)
    while move["question"] and (given := answer(len(history) + 1, _worded(move))):
        history.append({key: move[key] for key in ("question", "kind", "choices", "points_at")} | {"answer": given})
        move = game(move["scene"], history=history, hint=hint)
        if (reading := _reading(move["heard"][-1], history[-1])) != given.lower().strip(" .!"):
            print(f"   read as: {reading}")
        print(belief_line(scene, _shares(move)))
    guess, opening = move["guess"], _ENDINGS[move["status"]]
    print(f"\n{opening} {name_of(scene, guess)}, {place_of(scene, guess)}, with belief {_shares(move)[guess]:.0%}.")
    return guess


def _shares(move: dict[str, Any]) -> list[float]:
    """The belief in each object, allowing for the chance that it is none of them."""
    return [share * (1 - move["missing"]) for share in move["belief"]]


def _worded(move: dict[str, Any]) -> str:
    """The question. A terminal points by naming the object and its place."""
    if (index := move["points_at"]) is None:
        return move["question"]
    return f"{move['question']} [{name_of(move['scene'], index)}, {place_of(move['scene'], index)}]"


def _reading(heard: dict[str, Any], turn: dict[str, Any]) -> str:
    if heard["choice"] is not None:
        return turn["choices"][heard["choice"]]
    if heard["hint"] and turn["kind"] in ("choice", "open"):
        return heard["hint"]
    return heard["answer"] + (f", with the hint {heard['hint']!r}" if heard["hint"] else "")


def _typed_answer(number: int, question: str) -> str | None:
    while True:
        try:
            if 0 < len(typed := input(f"{number}. {question} ").strip()) <= MAX_QUESTION_CHARACTERS:
                return typed.encode().decode()
        except EOFError:
            print("\nNo more answers.")
            return None
        except UnicodeError:
            pass
        print("   Please type yes, no or n/a, or a few words.")
