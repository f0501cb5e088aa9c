"""Train and evaluate the game's tables of docs/results.md, and print them. Finished runs and results are reused.

python training/game/table.py rows [SEED...]   the paper's six rows, and the backbone view
python training/game/table.py parts            what each part of the stronger player adds
python training/game/table.py ship             copy two of those runs into the package
python training/game/table.py shipped          the figures of the shipped checkpoints
"""

import argparse
import gc
import shutil
import statistics
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import torch
from transformers.utils.logging import disable_progress_bar

from askwell.game.evaluation.cases import CaseSettings, GameSet, load_cases
from askwell.game.evaluation.recorded import evaluate_guesser, evaluate_oracle, recorded_games
from askwell.game.evaluation.whole_games import PLANNER, PlaySettings, evaluate_game
from askwell.metrics.results import read_result, write_result
from askwell.models.checkpoint import Checkpoint, checkpoint
from askwell.recipes import train

RECIPES, RUNS, RESULTS = Path("training/game"), Path("runs/game"), Path("results/game")
ROWS = ("supervised", "sole-reward", "goal", "goal-progressive", "goal-informativeness", "all-rewards")
DECODERS = ("sampling", "greedy", "beam")
TEST, HUMAN_QUESTIONS = "data/scenes/test.json.gz", "data/guesswhat/human_questions.txt"
NEW_IMAGE = CaseSettings(scenes=TEST)
NEW_OBJECT = CaseSettings(scenes="data/scenes/train.json.gz", targets=RUNS / "dialogues/new_objects.json", limit=4000)
SAMPLE = CaseSettings(scenes=TEST, limit=1500)
GREEDY = PlaySettings("both", decoder="greedy", reference_questions=HUMAN_QUESTIONS)
CLEAN, NOISY = PlaySettings("scripted", max_questions=5), PlaySettings("scripted", 0.1, max_questions=8)

Figures = dict[str, Any]


@cache
def cases_of(settings: CaseSettings) -> GameSet:
    """Read each set of games once."""
    cases = load_cases(settings)
    gc.freeze()
    return cases


def trained(recipe: str, output: Path | None = None, overrides: Sequence[str] = ()) -> str:
    """The folder of a recipe's run, which is trained first unless it is finished."""
    output = output or RUNS / recipe
    if not (output / "processor_config.json").exists():
        train(RECIPES / f"{recipe}.yaml", [f"output={output}", *overrides])
    return str(output)


def played(name: str, model: str, cases: CaseSettings, settings: PlaySettings, dtype: str = "float32") -> Figures:
    """The figures in results/game/NAME.json, which is made first if it isn't there."""
    path = RESULTS / f"{name}.json"
    if not path.exists():
        player = None if model == PLANNER else Checkpoint.load(model, getattr(torch, dtype))
        protocol, metrics, _ = evaluate_game(player, cases_of(cases), settings)
        write_result(path, "game", protocol | {"dtype": dtype}, metrics)
    return read_result(path)["metrics"]


def print_table(header: Sequence[str], lines: Iterable[Sequence[str]]) -> None:
    """Print a Markdown table."""
    print("", *(f"| {' | '.join(line)} |" for line in [header, ["---"] * len(header), *lines]), sep="\n", flush=True)


def shown(runs: Sequence[Figures], key: str = "success") -> str:
    """The mean of a figure over runs, with its standard deviation if there are several. Shares are in percent."""
    scale, digits = {"mean_questions": (1, 2), "ece": (1, 3), "distinct_questions": (1, 0)}.get(key, (100, 1))
    values = [scale * run[key] for run in runs]
    spread = f" ± {statistics.stdev(values):.{digits}f}" if len(values) > 1 else ""
    return f"{statistics.mean(values):.{digits}f}{spread}"


def row_of(row: str, seed: int) -> dict[str, Figures]:
    """One row's figures by column. Later seeds keep the first one's Oracle and Guesser, and train a new Questioner."""
    if seed == 0:
        model = trained(row)
    else:
        start = RUNS / ("supervised" if row == "supervised" else f"seed-{seed}/supervised")
        kept = [f"stages.{stage}=null" for stage in ("vocabulary", "oracle", "guesser") if row == "supervised"]
        model = trained(row, RUNS / f"seed-{seed}" / row, [f"seed={seed}", f"init={start}", *kept])
    columns = {}
    for split, cases in {"new-object": NEW_OBJECT, "new-image": NEW_IMAGE}.items():
        for decoder in DECODERS if seed == 0 else ["greedy"]:
            column = f"{split}-{decoder}"
            settings = GREEDY if column == "new-image-greedy" else PlaySettings("oracle", decoder=decoder)
            columns[column] = played(f"rows/seed-{seed}/{row}-{column}", model, cases, settings)
    return columns


def rows(seeds: Sequence[int]) -> None:
    """The six rows. Every decoder is run for seed 0, and the greedy one for all seeds."""
    trained("dialogues")
    figures = {(row, seed): row_of(row, seed) for seed in dict.fromkeys([0, *seeds]) for row in ROWS}
    splits = ("new-object", "new-image")
    print_table(
        ["row", *splits],
        ([row, *(" / ".join(shown([figures[row, 0][f"{s}-{d}"]]) for d in DECODERS) for s in splits)] for row in ROWS),
    )
    keys, lines = ("rising", "informative", "mean_questions", "repeated"), []
    for row in ROWS:
        objects, images = ([figures[row, seed][f"{split}-greedy"] for seed in seeds] for split in splits)
        scripted = [run["scripted"] for run in images]
        successes = [shown(runs) for runs in (objects, images, scripted)]
        lines.append([row, *successes, shown(scripted, "has_reading"), *(shown(images, key) for key in keys)])
    print_table(["row", *splits, "scripted", "has_reading", *keys], lines)


def backbone() -> None:
    """The backbone view beside the tags view, on the test scenes that have photos."""
    cases = CaseSettings(scenes=TEST, features="runs/cache/resnet50.safetensors", games_per_scene=20)
    models = {
        "backbone-supervised": f"{trained('backbone')}/training/questioner/result",
        "backbone-all-rewards": trained("backbone"),
        "tags-all-rewards": trained("all-rewards"),
    }
    runs = {name: played(f"backbone/{name}", model, cases, GREEDY) for name, model in models.items()}
    print_table(
        ["model", "Oracle", "scripted"], ([name, shown([x]), shown([x["scripted"]])] for name, x in runs.items())
    )


def parts() -> None:
    """Leave one part out at a time, and measure what each remedy for drift does."""
    trained("seeing-dialogues")
    players = {"seeing": trained("seeing"), "tags": trained("all-rewards"), "scripted-planner": PLANNER}
    for name in ("without-objects", "without-relative", "without-belief", "seeing-together"):
        players[name] = trained(f"parts/{name}")
    lines = []
    for name, model in players.items():
        for suffix in ("", "-without-planning") if name.startswith("seeing") else ("",):
            changes = {"num_candidates": 0} if suffix else {}
            clean, noisy = (
                played(f"parts/{name}{suffix}-{label}", model, SAMPLE, PlaySettings(**vars(settings) | changes))
                for label, settings in {"clean": CLEAN, "noisy": NOISY}.items()
            )
            cells = [
                (clean, "success"),
                (clean, "mean_questions"),
                (clean, "repeated"),
                (noisy, "success"),
                (noisy, "ece"),
            ]
            lines.append([name + suffix, *(shown([run], key) for run, key in cells)])
    print_table(["player", "success", "questions", "repeated", "noisy success", "ECE"], lines)

    runs = {
        f"{row}-{seed}": row_of(row, seed)["new-image-greedy"]
        for row, seed in [("supervised", 0), ("all-rewards", 0), ("all-rewards", 1), ("all-rewards", 2)]
    }
    for name in ("kl", "humanlike", "together", "flat-guesser"):
        runs[name] = played(f"parts/{name}", trained(f"parts/{name}"), NEW_IMAGE, GREEDY)
    keys = ("has_reading", "in_reference", "distinct_questions", "repeated")
    print_table(
        ["player", "Oracle", "scripted", *keys],
        ([name, shown([x]), shown([x["scripted"]]), *(shown([x], key) for key in keys)] for name, x in runs.items()),
    )


def ship() -> None:
    """Make the package's two game checkpoints."""
    for name, recipe in {"game-tags": "all-rewards", "game": "seeing"}.items():
        shutil.copytree(
            trained(recipe), checkpoint(name), ignore=shutil.ignore_patterns("training"), dirs_exist_ok=True
        )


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
    runs["bf16"] = played("shipped/game-tags_bf16", "game-tags", NEW_IMAGE, GREEDY, "bfloat16")
    keys = ("success", "mean_questions", "repeated", "ece")
    print_table(["", *keys], ([name, *(shown([run], key) for key in keys)] for name, run in runs.items()))

    human, simulated = "data/guesswhat/human_games.jsonl", f"{trained('dialogues')}/test.jsonl"
    for model, label, games in [
        ("game-tags", "simulated", simulated),
        *((m, "human", human) for m in ("game-tags", "game")),
    ]:
        for kind, evaluate in {"oracle": evaluate_oracle, "guesser": evaluate_guesser}.items():
            metrics = evaluate(Checkpoint.load(model), recorded_games(games, status=None))
            protocol = {"model": model, "games": games, "status": "all"}
            write_result(RESULTS / f"shipped/{model}-{kind}-{label}.json", kind, protocol, metrics)
            print(model, kind, label, {key: x for key, x in metrics.items() if key != "confusion"})


def main() -> None:
    """Make the tables that the command line names."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("table", choices=["rows", "parts", "ship", "shipped"])
    parser.add_argument("seeds", type=int, nargs="*", default=[0, 1, 2])
    arguments = parser.parse_args()
    disable_progress_bar()
    gc.freeze()
    if arguments.table == "rows":
        rows(arguments.seeds)
        backbone()
    else:
        {"parts": parts, "ship": ship, "shipped": shipped}[arguments.table]()


if __name__ == "__main__":
    main()
