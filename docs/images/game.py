"""Make game.png: the models play on the drawn street of the web page.

python docs/images/game.py [--model game] [--target 4] [--output docs/images/game.png]
"""

import argparse
from pathlib import Path

from transformers import pipeline

from askwell.app.example import example_photo, example_scene
from askwell.data.histories import parse_history
from askwell.data.scene_dicts import scene_from_dict
from askwell.game.evaluation.transcripts import Transcript
from askwell.models.checkpoint import locate
from askwell.plots.game import game_figure
from askwell.plots.saving import save_figure


def play(model: str, target: int) -> Transcript:
    """One game, with the model's own Oracle answering about the street's object number `target`."""
    game, scene = pipeline("guess-what", model=str(locate(model))), example_scene() | {"image": example_photo()}
    history, replies = [], [game(scene)]
    while question := replies[-1]["question"]:
        history.append({"question": question, "answer": game.answer(scene, question, target=target)})
        replies.append(game(scene, history=history))
    beliefs = [reply["belief"] for reply in replies]
    return Transcript(model, "street", scene_from_dict(scene), str(target), (target,), parse_history(history), beliefs)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="game")
    parser.add_argument("--target", type=int, default=4)
    parser.add_argument("--output", default=Path(__file__).with_suffix(".png"))
    arguments = parser.parse_args()
    save_figure(lambda: game_figure(play(arguments.model, arguments.target)), arguments.output)
