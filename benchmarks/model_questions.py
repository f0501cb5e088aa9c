"""How often the environment's answerer is right about questions in the wording of language models.

    python benchmarks/model_questions.py --split valid --mistakes
    python benchmarks/model_questions.py --split test --output results/benchmarks/model-questions.json

A question counts as right only if its answer is right about every object of its scene.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from askwell.cli.tables import print_table, with_interval
from askwell.core.records import Game, Scene
from askwell.data import read_games, read_scenes
from askwell.game import FreeTextAnswerer, ScriptedAnswerer
from askwell.metrics.results import write_result
from askwell.metrics.statistics import wilson_interval

LETTERS = {"yes": "y", "no": "n", "n/a": "-"}


def questions_in(split: str, data: Path) -> Iterator[tuple[Scene, str, str, str]]:
    """Each question's scene, style, right answers and text."""
    scenes = read_scenes(data / "scenes" / f"{split}.json.gz")
    rows = {image_id: row for row, image_id in enumerate(scenes["image_id"][:])}
    for line in (Path(__file__).with_suffix("") / f"{split}.txt").read_text(encoding="utf-8").splitlines():
        if line.isdigit():
            scene = Scene.from_row(scenes[rows[line]])
        elif not line.startswith("#"):
            style, right, question = line.split(" ", 2)
            yield scene, style, right * len(scene.objects) if right == "-" else right, question.replace("\\n", "\n")


def share(outcomes: list[bool]) -> dict[str, Any]:
    return {"right": sum(outcomes), "of": len(outcomes), "interval": wilson_interval(sum(outcomes), len(outcomes))}


def score(answerer: Any, questions: list[tuple[Scene, str, str, str]], mistakes: bool) -> dict[str, Any]:
    """The share that is right, by style, and the share that never gets yes for no or no for yes."""
    outcomes = defaultdict(list)
    for scene, style, right, question in questions:
        said = "".join(LETTERS[answer] for answer in answerer.answer_all(scene, question))
        pairs = list(zip(right, said, strict=True))
        is_right = all(wanted in (".", given) for wanted, given in pairs)
        outcomes["all"].append(is_right)
        outcomes["never the opposite"].append(not any({*pair} == {"y", "n"} for pair in pairs))
        outcomes[style].append(is_right)
        if mistakes and not is_right:
            print(f"{scene.image_id}: wanted {right}, said {said}: {question!r}")
    return {name: share(each) for name, each in outcomes.items()}


def agreement(answerer: Any, games: list[Game]) -> dict[str, Any]:
    """On people's games: how often it says yes or no, and how often that is the person's answer."""
    pairs = [(answerer.answer_all(g.scene, question)[g.target], answer) for g in games for question, answer in g.turns]
    given = [said == answer for said, answer in pairs if said != "n/a"]
    return {"people: answered": share([said != "n/a" for said, _ in pairs]), "people: agrees": share(given)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=["valid", "test"], default="valid")
    parser.add_argument("--data", type=Path, default=Path("data"))
    parser.add_argument("--mistakes", action="store_true", help="print those of FreeTextAnswerer")
    parser.add_argument("--output", type=Path)
    options = parser.parse_args()
    questions = list(questions_in(options.split, options.data))
    games = list(map(Game.from_row, read_games(options.data / "guesswhat" / "human_games.jsonl")))
    metrics = {}
    for answerer in (FreeTextAnswerer(), ScriptedAnswerer()):
        scores = score(answerer, questions, options.mistakes and isinstance(answerer, FreeTextAnswerer))
        metrics[type(answerer).__name__] = scores | (agreement(answerer, games) if options.split == "test" else {})
    cells = {
        answerer: {name: with_interval(each["right"] / each["of"], each["interval"]) for name, each in scores.items()}
        for answerer, scores in metrics.items()
    }
    print_table([{"": name} | {key: each[name] for key, each in cells.items()} for name in cells["FreeTextAnswerer"]])
    if options.output:
        write_result(options.output, "model_questions", {"split": options.split, "labels": "model-labelled"}, metrics)


if __name__ == "__main__":
    main()
