"""Time and peak memory to simulate games, and to read them and train all three small models on them.

    python benchmarks/scale.py SCENES [GAMES...] [--json]

Each phase is a fresh process. Training takes a fixed number of steps, since a step's cost doesn't depend on the data.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import yaml

from askwell.core.records import FORMAT_VERSION

CONFIGS = Path(__file__).parents[1] / "hub_configs"
STEPS = 100


def measured(folder: Path, *arguments: object) -> dict[str, float]:
    """Run an askwell command with an empty cache. The memory includes the mapped pages of the data."""
    command = [sys.executable, "-m", "askwell", *map(str, arguments)]
    process = subprocess.Popen(
        command, stdout=sys.stderr, env=os.environ | {"HF_DATASETS_CACHE": str(folder / "cache")}
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{' '.join(command)} failed")
    return {"cpu_seconds": round(usage.ru_utime + usage.ru_stime, 1), "peak_gb": round(usage.ru_maxrss * 1024 / 1e9, 2)}


def at_size(scenes: str, count: int) -> dict[str, dict[str, float]]:
    """The figures of both phases for `count` games."""
    with tempfile.TemporaryDirectory() as name:
        folder, games = Path(name), f"{name}/games.jsonl"
        stages: dict[str, object] = {"vocabulary": {"kind": "vocabulary", "questions": [games], "scenes": [games]}}
        for model in ("oracle", "guesser", "questioner"):
            config = {"file": str(CONFIGS / f"{model}-small.json")}
            stages[model] = {"kind": "supervised", "model": model, "config": config, "train": [games], "steps": STEPS}
        recipe = folder / "recipe.yaml"
        recipe.write_text(yaml.safe_dump({"output": f"{name}/run", "stages": stages}, sort_keys=False))
        return {
            "simulate": measured(folder, "simulate", scenes, "--output", games, "--games", count),
            "read_and_train": measured(folder, "train", recipe),
        }


def main() -> None:
    """Run the benchmark and print its figures."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("scenes")
    parser.add_argument("games", type=int, nargs="*", default=[155_000, 1_550_000])
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    arguments = parser.parse_args()
    figures = {count: at_size(arguments.scenes, count) for count in arguments.games}
    result = {"format_version": FORMAT_VERSION, "scenes": arguments.scenes, "steps": STEPS, "games": figures}
    print(json.dumps(result) if arguments.json else yaml.safe_dump(result, sort_keys=False))


if __name__ == "__main__":
    main()
