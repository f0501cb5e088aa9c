"""Train and evaluate the small game players, and print their tables of docs/results.md.

python training/game/table.py rows [SEED...]   the paper's six rows, and the backbone view
python training/game/table.py parts            what each part of the stronger player adds
python training/game/table.py ship             copy two of those runs into the package
python training/game/table.py shipped          the figures of the shipped checkpoints
"""

import argparse
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import torch

from askwell.cli.tables import print_table, with_deviation, with_interval
from askwell.experiments import Measurement, measured, trained
from askwell.game.evaluation.cases import CaseSettings, load_cases
from askwell.game.evaluation.recorded import evaluate_guesser, evaluate_oracle, recorded_games
from askwell.game.evaluation.whole_games import PLANNER, PlaySettings, evaluate_game
from askwell.models.checkpoint import Checkpoint, checkpoint

RUNS, RESULTS = Path("runs/game"), Path("results/game")
ROWS = ("supervised", "sole-reward", "goal", "goal-progressive", "goal-informativeness", "all-rewards")
DECODERS, SEEDS = ("sampling", "greedy", "beam"), (0, 1, 2)
TEST, HUMAN_QUESTIONS = "data/scenes/test.json.gz", "data/guesswhat/human_questions.txt"
NEW_IMAGE = CaseSettings(scenes=TEST)
NEW_OBJECT = CaseSettings(scenes="data/scenes/train.json.gz", targets=RUNS / "dialogues/new_objects.json", limit=4000)
SAMPLE = CaseSettings(scenes=TEST, limit=1500)
GREEDY = PlaySettings("both", decoder="greedy", reference_questions=HUMAN_QUESTIONS)
CLEAN, NOISY = PlaySettings("scripted", max_questions=5), PlaySettings("scripted", 0.1, max_questions=8)
UNSCALED = {"mean_questions": (1, 2), "ece": (1, 3), "distinct_questions": (1, 0)}
"""The scale and digits of the figures that aren't shown in percent."""

Figures = dict[str, Any]
cases_of = cache(load_cases)


@cache
def model_of(recipe: str, seed: int = 0) -> str:
    """The folder of a recipe's finished run. Later seeds keep the first one's Oracle and Guesser."""
    if seed == 0:
        output, overrides = RUNS / recipe, []
    elif recipe == "supervised":
        kept = [f"stages.{stage}=null" for stage in ("vocabulary", "oracle", "guesser")]
        output, overrides = RUNS / f"seed-{seed}" / recipe, [f"seed={seed}", f"init={model_of(recipe)}", *kept]
    else:
        output, overrides = RUNS / f"seed-{seed}" / recipe, [f"seed={seed}", f"init={model_of('supervised', seed)}"]
    trained(f"game/{recipe}", output, overrides)
    return str(output)


def played(name: str, model: str, cases: CaseSettings, settings: PlaySettings, dtype: str = "float32") -> Figures:
    """The figures of results/game/NAME.json."""
    models = [] if model == PLANNER else [model]

    def measure() -> Measurement:
        player = Checkpoint.load(model, getattr(torch, dtype)) if models else None
        protocol, metrics, _ = evaluate_game(player, cases_of(cases), settings)
        return protocol | {"dtype": dtype}, metrics

    return measured(RESULTS / f"{name}.json", "game", models, (cases, settings, dtype), measure)


def cells(figures: Figures, *keys: str) -> dict[str, str]:
    """The figures under `keys`. "scripted" is the success with the scripted answerer."""
    values = {key: figures[key]["success"] if key == "scripted" else figures[key] for key in keys}
    return {key: with_interval(value, None, *UNSCALED.get(key, ())) for key, value in values.items()}


def print_runs(runs: Mapping[str, Figures], *keys: str) -> None:
    print_table([{"player": name} | cells(figures, *keys) for name, figures in runs.items()], markdown=True)


def paper_row(row: str, split: str = "new-image", decoder: str = "greedy", seed: int = 0) -> Figures:
    cases = NEW_IMAGE if split == "new-image" else NEW_OBJECT
    settings = GREEDY if (split, decoder) == ("new-image", "greedy") else PlaySettings("oracle", decoder=decoder)
    return played(f"rows/seed-{seed}/{row}-{split}-{decoder}", model_of(row, seed), cases, settings)


def rows(seeds: Sequence[int]) -> None:
    """The six rows with each decoder, the last row over `seeds`, and the backbone view beside the tags view."""

    def successes(row: str, split: str) -> str:
        return " / ".join(with_interval(paper_row(row, split, decoder)["success"], None) for decoder in DECODERS)

    model_of("dialogues")
    lines = [{"row": row} | {split: successes(row, split) for split in ("new-object", "new-image")} for row in ROWS]
    print_table(lines, markdown=True)
    print("all-rewards over seeds:", with_deviation([paper_row("all-rewards", seed=n)["success"] for n in seeds]))

    cases = CaseSettings(scenes=TEST, features="runs/cache/resnet50.safetensors", games_per_scene=20)
    models = {
        "backbone-supervised": f"{model_of('backbone')}/training/questioner/result",
        "backbone-all-rewards": model_of("backbone"),
        "tags-all-rewards": model_of("all-rewards"),
    }
    print_runs(
        {name: played(f"backbone/{name}", x, cases, GREEDY) for name, x in models.items()}, "success", "scripted"
    )


def parts() -> None:
    """Leave one part out at a time, and measure what each remedy for drift does."""
    for recipe in ("dialogues", "supervised", "seeing-dialogues"):
        model_of(recipe)
    players = {"seeing": model_of("seeing"), "tags": model_of("all-rewards"), "scripted-planner": PLANNER}
    for name in ("without-objects", "without-relative", "without-belief", "seeing-together"):
        players[name] = model_of(f"parts/{name}")
    trials = {name: (model, None) for name, model in players.items()}
    trials |= {f"{name}-without-planning": (players[name], 0) for name in ("seeing", "seeing-together")}
    runs = {
        f"{name}-{noise}": played(f"parts/{name}-{noise}", model, SAMPLE, replace(settings, num_candidates=candidates))
        for name, (model, candidates) in trials.items()
        for noise, settings in {"clean": CLEAN, "noisy": NOISY}.items()
    }
    print_runs(runs, "success", "mean_questions", "repeated", "ece")

    runs = {"supervised": paper_row("supervised")} | {f"all-rewards-{n}": paper_row(ROWS[-1], seed=n) for n in SEEDS}
    for name in ("kl", "humanlike", "together", "flat-guesser"):
        runs[name] = played(f"parts/{name}", model_of(f"parts/{name}"), NEW_IMAGE, GREEDY)
    print_runs(runs, "success", "scripted", "has_reading", "in_reference", "distinct_questions", "repeated")


def ship() -> None:
    """Make the package's two small game checkpoints."""
    for name, recipe in {"game-tags": "all-rewards", "game": "seeing"}.items():
        shutil.copytree(
            model_of(recipe), checkpoint(name), ignore=shutil.ignore_patterns("training"), dirs_exist_ok=True
        )


def alone(model: str, role: str, source: str, games: str) -> Figures:
    """The figures of an Oracle or a Guesser on recorded games."""

    def measure() -> Measurement:
        evaluate = {"oracle": evaluate_oracle, "guesser": evaluate_guesser}[role]
        protocol = {"model": model, "games": games, "status": "all"}
        return protocol, evaluate(Checkpoint.load(model), recorded_games(games, status=None))

    return measured(RESULTS / f"shipped/{model}-{role}-{source}.json", role, [model], games, measure)


def shipped() -> None:
    """What the model cards show, with the scripted planner beside `game`."""
    threshold = (Checkpoint.load("game").processor.detector or {}).get("threshold")
    pixels = CaseSettings(TEST, detections="runs/cache/detected.json.gz", threshold=threshold, games_per_scene=20)
    trials = {
        "clean": (NEW_IMAGE, CLEAN),
        "noisy": (NEW_IMAGE, NOISY),
        "pixels": (pixels, PlaySettings("scripted", max_questions=8)),
    }
    runs = {
        f"{m}-{name}": played(f"shipped/{m}-{name}", m, *trials[name]) for m in ("game", PLANNER) for name in trials
    }
    runs["game-tags"] = played("shipped/game-tags", "game-tags", NEW_IMAGE, GREEDY)
    runs["game-tags in bf16"] = played("shipped/game-tags_bf16", "game-tags", NEW_IMAGE, GREEDY, "bfloat16")
    print_runs(runs, "success", "mean_questions", "repeated", "ece")

    games = {"simulated": f"{model_of('dialogues')}/test.jsonl", "human": "data/guesswhat/human_games.jsonl"}
    runs = {
        f"{model}, {source}": alone(model, "oracle", source, games[source])
        | alone(model, "guesser", source, games[source])
        for model, source in [("game-tags", "simulated"), ("game-tags", "human"), ("game", "human")]
    }
    print_runs(runs, "accuracy", "balanced_accuracy", "always_no", "success", "chance")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("table", choices=["rows", "parts", "ship", "shipped"])
    parser.add_argument("seeds", type=int, nargs="*", default=SEEDS)
    arguments = parser.parse_args()
    {"rows": lambda: rows(arguments.seeds), "parts": parts, "ship": ship, "shipped": shipped}[arguments.table]()
