"""Train and play the rows that test the claims of Zhang et al. A row whose result file is there is left alone.

    python training/game/claims/rows.py [--tables flat belief] [--seeds 0 1 2 3 4]

Each seed trains its own Oracle, Guesser and Questioner. Every row plays the same test games, in `BLOCKS` blocks, whose
figures are kept so that `report.py` can tell how much the choice of games matters. Several of these commands can
run at once, on different tables or seeds.
"""

import argparse
import gc
import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from filelock import FileLock

from askwell.game.evaluation.cases import CaseSettings, GameSet, load_cases
from askwell.game.evaluation.measures import measure_games
from askwell.game.evaluation.whole_games import PlaySettings, evaluate_game
from askwell.metrics.results import write_result
from askwell.models.checkpoint import Checkpoint
from askwell.recipes import train

RECIPES, RUNS, RESULTS = Path(__file__).parent, Path("runs/game/claims"), Path("results/game/claims")
TABLES, SEEDS = ("flat", "belief"), (0, 1, 2, 3, 4)
ROWS = {
    "supervised": [],
    "0/1": ["success"],
    "goal": ["goal"],
    "goal + progressive": ["goal", "progressive"],
    "goal + informativeness": ["goal", "informativeness"],
    "all three": ["goal", "progressive", "informativeness"],
}
LAMBDAS, SWEPT_SEEDS = (0.3, 1, 3), (0, 1)
LONGER_ROWS, LONGER_SEED, LONGER_STEPS = ("0/1", "all three"), 3, 2160
TEST, BLOCKS = CaseSettings(scenes="data/scenes/test.json.gz", limit=5000), 10
TRIALS = {
    "sampling": PlaySettings("oracle", decoder="sampling"),
    "greedy": PlaySettings("oracle", decoder="greedy"),
    "scripted": PlaySettings("scripted", decoder="sampling", every_object=False),
}
BY_BLOCK = ("success", "success_after_3", "mean_questions", "rising", "informative")


def result_of(table: str, seed: int, row: str) -> Path:
    return RESULTS / table / f"{row.replace('/', '-').replace(' + ', '-').replace(' ', '-')}-{seed}.json"


@cache
def games() -> GameSet:
    cases = load_cases(TEST)
    gc.freeze()
    return cases


@cache
def start(table: str, seed: int) -> Path:
    """The folder of a seed's supervised models. Its rows must share them, and another machine trains other ones."""
    output, earlier = RUNS / f"{table}-{seed}", f"{table}/*-{seed}.json"
    if not output.exists() and any(RESULTS.glob(earlier)):
        raise SystemExit(f"{output} is gone. Delete {RESULTS / earlier}, so that the seed's rows share one start.")
    with FileLock(RUNS / "dialogues.lock"):  # All seeds share them, and `train` refuses a folder that is in use.
        train(RECIPES / "dialogues.yaml")
    train(RECIPES / f"{table}.yaml", [f"output={output}", f"seed={seed}"])
    return output


def reinforced(init: Path, output: Path, seed: int, changes: Sequence[str]) -> list[list[float]]:
    """Train, and return each validation's step and success."""
    changes = [f"stages.reinforce.{change}" for change in changes]
    train(RECIPES / "reinforce.yaml", [f"init={init}", f"output={output}", f"seed={seed}", *changes])
    lines = map(json.loads, (output / "training/reinforce/log.jsonl").read_text().splitlines())
    return [[line["step"], line["validation/success"]] for line in lines if "validation/success" in line]


def played(checkpoint: Checkpoint, settings: PlaySettings) -> tuple[dict[str, Any], dict[str, Any]]:
    protocol, figures, transcripts = evaluate_game(checkpoint, games(), settings)
    blocks = [measure_games(transcripts[block::BLOCKS], 3) for block in range(BLOCKS)]
    for each in (figures, *blocks):
        each["success_after_3"] = each["success_by_round"][2]
    by_block = {key: [round(block[key], 5) for block in blocks] for key in BY_BLOCK if figures[key] is not None}
    return protocol, figures | {"blocks": by_block}


def run_row(table: str, seed: int, row: str, rewards: Sequence[str], changes: Sequence[str] = ()) -> None:
    if (path := result_of(table, seed, row)).exists():
        return
    games()
    model, metrics, protocols = start(table, seed), dict[str, Any](), {}
    if rewards:
        listed = [f"rewards.{name}={{}}" for name in rewards]
        listed += [f"rewards.{name}=null" for name in ROWS["all three"] if name not in rewards]
        init, model, changes = model, RUNS / table / path.stem, [*listed, *changes]
        metrics["curve"] = reinforced(init, model, seed, changes)
    else:
        metrics["stages"] = json.loads((model / "training.json").read_text())["stages"]
    checkpoint = Checkpoint.load(model)
    for name, settings in TRIALS.items():
        protocols[name], metrics[name] = played(checkpoint, settings)
    write_result(path, "game-claim", {"training_seed": seed, "changes": changes, **protocols}, metrics)
    print(f"{table}, seed {seed}, {row}: done", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--tables", nargs="+", choices=TABLES, default=TABLES)
    parser.add_argument("--seeds", type=int, nargs="+", default=SEEDS)
    arguments = parser.parse_args()
    for table in arguments.tables:
        for seed in arguments.seeds:
            for row, rewards in ROWS.items():
                run_row(table, seed, row, rewards)
            for weight in LAMBDAS if table == "belief" and seed in SWEPT_SEEDS else ():
                run_row(table, seed, f"lambda {weight}", ["goal"], [f"rewards.goal.options.round_weight={weight}"])
            for row in LONGER_ROWS if seed == LONGER_SEED else ():
                run_row(table, seed, f"{row} longer", ROWS[row], [f"steps={LONGER_STEPS}"])


if __name__ == "__main__":
    main()
