"""`askwell demo`: both jobs on a built-in scene, with no download and no input."""

from typing import Annotated, Any

import typer

from askwell.cli.ask import Model
from askwell.cli.play import play_out
from askwell.cli.scene_text import name_of, object_list
from askwell.core.records import Answer

_PARK = [
    ("person", 40, 110, 150, 420),
    ("person", 440, 100, 560, 430),
    ("dog", 170, 300, 300, 430),
    ("dog", 490, 350, 620, 460),
    ("frisbee", 250, 120, 305, 150),
    ("bench", 300, 240, 430, 330),
    ("bicycle", 10, 270, 130, 400),
]
SCENE: dict[str, Any] = {
    "width": 640,
    "height": 480,
    "objects": [
        {"label": label, "box": dict(zip(("xmin", "ymin", "xmax", "ymax"), corners, strict=True))}
        for label, *corners in _PARK
    ],
}


def demo(
    model: Model = "game",
    natural_model: Annotated[str, typer.Option(help="The checkpoint that asks the natural questions.")] = "natural",
    target: Annotated[int, typer.Option(min=1, max=len(_PARK), help="The number of the object to find.")] = 4,
) -> None:
    """Play a game and ask natural questions on a built-in scene."""
    from askwell.pipelines.guess_what import GuessWhatPipeline
    from askwell.pipelines.question_generation import VisualQuestionGenerationPipeline

    game = GuessWhatPipeline.load(model, device="cpu")
    ask = VisualQuestionGenerationPipeline.load(natural_model, device="cpu")

    def oracle(number: int, question: str) -> Answer:
        answer = game.answer(SCENE, question, target - 1)
        print(f"{number}. {question} {answer}")
        return answer

    print(f"A scene in a park, {SCENE['width']} x {SCENE['height']}:\n{object_list(SCENE)}\n")
    print(f"The game: the Oracle has {name_of(SCENE, target - 1)} in mind, and the Questioner must find it.\n")
    print("That is right." if play_out(game, SCENE, oracle) == target - 1 else "That is wrong.")
    print("\nWhat a person might ask about this scene:")
    for item in ask(SCENE, num_questions=3):
        print(f"  {item['score']:.2f}  {item['question']}")
