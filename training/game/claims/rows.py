"""Train and play the rows that test the claims of Zhang et al.

    python training/game/claims/rows.py [--tables flat belief] [--seeds 0 1 2 3 4]

Each seed trains its own Oracle, Guesser and Questioner. Every row plays the same test games, in `BLOCKS` blocks, whose
figures are kept so that `report.py` can tell how much the choice of games matters. Several of these commands can
run at once, on different tables or seeds.
"""

import argparse
import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from askwell.experiments import Measurement, digest, measured, model_files, trained
from askwell.game.evaluation.cases import CaseSettings, load_cases
from askwell.game.evaluation.measures import measure_games
from askwell.game.evaluation.whole_games import PlaySettings, evaluate_game
from askwell.models.checkpoint import Checkpoint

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


cases_of = cache(load_cases)


@cache
def start(table: str, seed: int) -> Path:
    """The folder of a seed's supervised models, which its rows share."""
    trained(RECIPES / "dialogues.yaml", RUNS / "dialogues")
    trained(RECIPES / f"{table}.yaml", output := RUNS / f"{table}-{seed}", [f"seed={seed}"])
    return output


def curve_of(run: Path) -> list[list[float]]:
    """Each validation's step and success."""
    lines = map(json.loads, (run / "training/reinforce/log.jsonl").read_text().splitlines())
    return [[line["step"], line["validation/success"]] for line in lines if "validation/success" in line]


def played(checkpoint: Checkpoint, settings: PlaySettings) -> tuple[dict[str, Any], dict[str, Any]]:
    protocol, figures, transcripts = evaluate_game(checkpoint, cases_of(TEST), settings)
    blocks = [measure_games(transcripts[block::BLOCKS], 3) for block in range(BLOCKS)]
    for each in (figures, *blocks):
        each["success_after_3"] = each["success_by_round"][2]
    by_block = {key: [round(block[key], 5) for block in blocks] for key in BY_BLOCK if figures[key] is not None}
    return protocol, figures | {"blocks": by_block}


def run_row(table: str, seed: int, row: str, rewards: Sequence[str], changes: Sequence[str] = ()) -> None:
    path, model = result_of(table, seed, row), (init := start(table, seed))
    if rewards:
        listed = [f"rewards.{name}={{}}" for name in rewards]
        listed += [f"rewards.{name}=null" for name in ROWS["all three"] if name not in rewards]
        model, changes = RUNS / table / path.stem, [*listed, *changes]
        overrides = [f"init={init}", f"seed={seed}", *(f"stages.reinforce.{change}" for change in changes)]
        trained(RECIPES / "reinforce.yaml", model, overrides)

    def measure() -> Measurement:
        protocol = {"training_seed": seed, "start": digest(model_files(init)), "changes": changes}
        stages = json.loads((model / "training.json").read_text())["stages"]
        metrics, checkpoint = {"curve": curve_of(model)} if rewards else {"stages": stages}, Checkpoint.load(model)
        for name, settings in TRIALS.items():
            protocol[name], metrics[name] = played(checkpoint, settings)
        return protocol, metrics

    measured(path, "game-claim", [model], (TEST, TRIALS), measure)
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
