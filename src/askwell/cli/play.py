"""`askwell play`: the game in the terminal."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any

import typer

from askwell.cli.ask import DetectorId, Model
from askwell.cli.placement import Device, placement
from askwell.cli.scene_text import belief_line, name_of, object_list, place_of
from askwell.core.errors import InputError
from askwell.core.records import Answer
from askwell.data.answers import parse_answer
from askwell.data.text import read_json

if TYPE_CHECKING:
    from askwell.pipelines.guess_what import GuessWhatPipeline


def play(
    photo: Annotated[str, typer.Argument(help="A photo, a URL, or a scene dict in a .json file.")],
    model: Model = "game",
    max_questions: Annotated[int | None, typer.Option(help="Guess after this many questions.")] = None,
    confidence: Annotated[float | None, typer.Option(help="Guess once an object's belief reaches this.")] = None,
    detector: DetectorId = None,
    device: Device = "cpu",
) -> None:
    """Think of an object in a photo and answer the questions; askwell guesses which it is."""
    from askwell.pipelines.guess_what import GuessWhatPipeline

    options = {"max_questions": max_questions, "confidence": confidence, "detector": detector, **placement(device)}
    game = GuessWhatPipeline.load(model, **options)
    scene = game({"scene": read_json(photo) if photo.lower().endswith(".json") else photo})["scene"]
    if len(scene["objects"]) == 1:
        print("There is only one object here.")
    else:
        print(f"Think of one of these, and answer yes, no or n/a.\n{object_list(scene)}\n")
    play_out(game, scene, _typed_answer)


def play_out(game: "GuessWhatPipeline", scene: dict[str, Any], answer: Callable[[int, str], Answer | None]) -> int:
    """Play to the end, printing each belief and the guess, and return the guess.

    `answer` gets each question with its number. By returning None, it ends the game early.
    """
    history: list[dict[str, str]] = []
    move = game(scene)
    while move["question"] and (given := answer(len(history) + 1, move["question"])):
        history.append({"question": move["question"], "answer": given})
        move = game(scene, history=history)
        print(belief_line(scene, move["belief"]))
    guess = move["guess"]
    print(f"\nMy guess: {name_of(scene, guess)}, {place_of(scene, guess)}, with belief {move['belief'][guess]:.0%}.")
    return guess


def _typed_answer(number: int, question: str) -> Answer | None:
    while True:
        try:
            return parse_answer(input(f"{number}. {question} "))
        except EOFError:
            print("\nNo more answers.")
            return None
        except (InputError, UnicodeDecodeError):
            print("   Please type yes, no or n/a.")
