"""Train and play the rows that test the claims of Zhang et al. A row whose result file is there is left alone.

    python training/game/claims/runs.py [SEED...]

Each seed trains its own Oracle, Guessers and Questioner. Every row plays the same test games, in `BLOCKS` blocks, whose
figures are kept so that `report.py` can tell how much the choice of games matters.
"""

import argparse
import gc
import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from askwell.game.evaluation.cases import Cases, CaseSettings, load_cases
from askwell.game.evaluation.measures import measure_games
from askwell.game.evaluation.whole_games import PlaySettings, evaluate_game
from askwell.metrics.results import write_result
from askwell.models.checkpoint import Checkpoint
from askwell.recipes import train

RECIPES, RUNS, RESULTS = Path(__file__).parent, Path("runs/game/claims"), Path("results/game/claims")
GUESSERS, SEEDS = ("flat", "belief"), (0, 1, 2, 3, 4)
ROWS = {
    "supervised": None,
    "0/1": ["success"],
    "goal": ["goal"],
    "goal + progressive": ["goal", "progressive"],
    "goal + informativeness": ["goal", "informativeness"],
    "all three": ["goal", "progressive", "informativeness"],
}
LAMBDAS, SWEPT_SEEDS = (0.3, 1, 3), (0, 1)
TEST, BLOCKS = CaseSettings(scenes="data/scenes/test.json.gz", limit=3000), 10
BY_BLOCK = ("success", "mean_questions", "rising", "informative")


def result_of(guesser: str, seed: int, row: str) -> Path:
    return RESULTS / guesser / f"{row.replace('/', '-').replace(' + ', '-').replace(' ', '-')}-{seed}.json"


@cache
def games() -> Cases:
    cases = load_cases(TEST)
    gc.freeze()
    return cases


@cache
def start(guesser: str, seed: int) -> Path:
    """The folder of a seed's supervised models."""
    output, earlier = RUNS / f"{guesser}-{seed}", [f"init={start('flat', seed)}"] if guesser == "belief" else []
    if not earlier:
        train(RECIPES / "dialogues.yaml")
    train(RECIPES / f"{guesser}.yaml", [f"output={output}", f"seed={seed}", *earlier])
    return output


def run_row(guesser: str, seed: int, row: str, rewards: Sequence[str] | None, changes: Sequence[str] = ()) -> None:
    if (path := result_of(guesser, seed, row)).exists():
        return
    model, curve = start(guesser, seed), []
    if rewards:
        listed = [f"rewards.{name}={'{}' if name in rewards else 'null'}" for name in ("success", *ROWS["all three"])]
        changes = [f"stages.reinforce.{change}" for change in (*listed, *changes)]
        init, model = model, RUNS / guesser / path.stem
        train(RECIPES / "reinforce.yaml", [f"init={init}", f"output={model}", f"seed={seed}", *changes])
        lines = map(json.loads, (model / "training/reinforce/log.jsonl").read_text().splitlines())
        curve = [[line["step"], line["validation/success"]] for line in lines if "validation/success" in line]
    checkpoint, metrics, protocol = Checkpoint.load(model), {"curve": curve}, {}
    for answerer in ("scripted", "oracle"):
        settings = PlaySettings(answerer, decoder="greedy", every_object=answerer == "oracle")
        protocol, figures, played = evaluate_game(checkpoint, games(), settings)
        blocks = [measure_games(played[block::BLOCKS], 1) for block in range(BLOCKS)]
        by_block: dict[str, Any] = {key: [rounded(block[key]) for block in blocks] for key in BY_BLOCK}
        metrics[answerer] = figures | {"blocks": by_block}
    write_result(
        path, "game-claim", protocol | {"answerer": "both", "training_seed": seed, "changes": changes}, metrics
    )
    print(guesser, seed, row, *(f"{metrics[name]['success']:.3f}" for name in ("oracle", "scripted")), flush=True)


def rounded(value: float | None) -> float | None:
    return value and round(value, 5)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("seeds", type=int, nargs="*", default=SEEDS)
    for seed in parser.parse_args().seeds:
        for guesser in GUESSERS:
            for row, rewards in ROWS.items():
                run_row(guesser, seed, row, rewards)
        for weight in LAMBDAS if seed in SWEPT_SEEDS else ():
            run_row("belief", seed, f"lambda {weight}", ["goal"], [f"rewards.goal.options.round_weight={weight}"])


if __name__ == "__main__":
    main()
