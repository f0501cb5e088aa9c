"""What REINFORCE adds to `game-vision`: its Questioner against the planner alone, on the same requests.

    python training/game/reinforce_gain.py runs/game/player/training/calibration/result [--split valid]

The first argument is the player as the stage before REINFORCE left it, whose Questioner chooses as the planner does.
"""

from pathlib import Path

import typer

from askwell import GuessWhatPipeline
from askwell.cli.tables import print_table, with_interval
from askwell.game.requests.cases import read_cases
from askwell.game.requests.evaluation import opening_moves, play_games
from askwell.game.requests.person import read_wordings
from askwell.metrics.results import write_result
from askwell.metrics.statistics import paired_bootstrap
from askwell.vision import cached_sights

KINDS = (["yes_no", "choice", "open", "point"], ["yes_no", "choice", "open"], ["yes_no"])
MEASURES = {
    "rightly_found": lambda game: float(game.status == "found" and game.is_right),
    "wrongly_found": lambda game: float(game.status == "found" and not game.is_right),
    "questions": lambda game: len(game.turns),
}


def main(
    planner: str,
    model: str = "game-vision",
    split: str = "test",
    output: Path = Path("results/game/requests/reinforce-gain.json"),
) -> None:
    """Write the paired differences, the Questioner's figure less the planner's."""
    cases = read_cases("data/requests/requests.jsonl.gz", f"data/scenes/{split}.json.gz", "data/photos", split)
    wordings = read_wordings("data/requests/replies.jsonl.gz")
    players = [GuessWhatPipeline.load(each, backend="torch") for each in (model, planner)]
    with cached_sights("runs/cache/sights"):
        openings = [opening_moves(player, cases, given_boxes=False) for player in players]
    gains = {}
    for kinds in KINDS:
        games = [play_games(each, cases, moves, kinds, wordings) for each, moves in zip(players, openings, strict=True)]
        gains[",".join(kinds)] = {
            name: paired_bootstrap(*(list(map(measure, each)) for each in games)) for name, measure in MEASURES.items()
        }
    write_result(output, "reinforce_gain", {"player": model, "planner": planner, "split": split}, gains)
    cells = {
        kinds: {name: with_interval(x["difference"], x["interval"], 1, 3, signed=True) for name, x in row.items()}
        for kinds, row in gains.items()
    }
    print_table([{"kinds": kinds} | row for kinds, row in cells.items()], markdown=True)


if __name__ == "__main__":
    typer.run(main)
