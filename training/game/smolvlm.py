"""SmolVLM as the Questioner on the benchmark's games: untrained, supervised and after REINFORCE.

    askwell train game/smolvlm
    python training/game/smolvlm.py

It writes the benchmark's rows, and beside them REINFORCE's paired gain and how the wording changes.
"""

import json
import shutil
from collections import Counter
from pathlib import Path
from typing import Any

import typer

from askwell.cli.benchmark import benchmark
from askwell.game.loading import POLICY
from askwell.metrics.results import write_result
from askwell.metrics.statistics import paired_bootstrap, tally
from askwell.models.checkpoint import Checkpoint

_MOST_ASKED = 8


def wording(games: list[dict[str, Any]], taught: set[str]) -> dict[str, Any]:
    """What was asked, and how much of it the supervised model never asked."""
    turns = [list(zip(chat[:-2:2], chat[1:-2:2], strict=True)) for chat in (game["chat"] for game in games)]
    asked = Counter(question for game in turns for question, _ in game)
    return {
        "different_questions": len(asked),
        "mean_words": sum(len(text.split()) for text in asked.elements()) / max(asked.total(), 1),
        "unanswerable": tally(answer.startswith("n/a") for game in turns for _, answer in game),
        "new_questions": tally(text not in taught for text in asked.elements()),
        "games_with_a_repeat": tally(len(dict(game)) < len(game) for game in turns),
        "games_that_it_ended": tally(len(game) < 5 for game in turns),
        "most_asked": dict(asked.most_common(_MOST_ASKED)),
    }


def main(
    run: Path = Path("runs/game/smolvlm"), split: str = "test", games: int = 120, results: Path = Path("results/game")
) -> None:
    """Play `games` games on the photographed scenes of a `split`. A second run resumes."""
    models = {"untrained": run.with_name(f"{run.name}-untrained"), "supervised": run / "training/supervised/result"}
    models["reinforce"], untrained = run, Checkpoint.load(run)
    for _, up in untrained.models[POLICY].adapter:
        up.weight.data.zero_()
    untrained.save(models["untrained"])
    rows, scenes = run.with_name(f"{run.name}-{split}.json"), Path(f"data/scenes/{split}.json.gz")
    names = [*map(str, models.values()), "game", "game-vision"]
    benchmark(scenes=scenes, photos=Path("data/photos"), model=names, games=games, output=rows)
    shutil.copy(rows, results / "benchmark.json")

    lines = map(json.loads, rows.with_suffix(".games.jsonl").read_text(encoding="utf-8").split("\n")[1:])
    latest = {(line["player"], line["game"]): line for line in lines}
    played = {name: [latest[str(path), number] for number in range(games)] for name, path in models.items()}
    taught = {text for game in played["supervised"] for text in game["chat"][:-2:2]}
    metrics = {name: wording(each, taught) for name, each in played.items()}
    metrics["gain"] = {
        key: paired_bootstrap(*([game[key] for game in played[x]] for x in ("reinforce", "supervised")))
        for key in ("won", "questions", "information")
    }
    protocol = {"run": run, "scenes": scenes, "games": games, "answerer": "simulated, from the boxes"}
    print(json.dumps(write_result(results / "smolvlm.json", "benchmark", protocol, metrics)["metrics"], indent=1))


if __name__ == "__main__":
    typer.run(main)
