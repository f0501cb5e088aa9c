"""The CPU time of `askwell demo`, against that of a bare `from transformers import pipeline`.

    python benchmarks/startup.py [--runs N] [--json]

Each is a fresh process, the two take turns, and a ratio is taken within each pair. A first pair compiles the bytecode.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys

import torch
import yaml

from askwell.core.records import FORMAT_VERSION

COMMANDS = {"bare": ["-c", "from transformers import pipeline"], "demo": ["-m", "askwell", "demo"]}


def cpu_seconds(arguments: list[str]) -> float:
    """User and system time of one run of Python."""
    process = subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"python {' '.join(arguments)} failed")
    return round(usage.ru_utime + usage.ru_stime, 2)


def main() -> None:
    """Run the benchmark and print its figures."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    arguments = parser.parse_args()
    runs = [{name: cpu_seconds(command) for name, command in COMMANDS.items()} for _ in range(arguments.runs + 1)][1:]
    ratio = round(statistics.median(run["demo"] / run["bare"] for run in runs), 2)
    result = {"format_version": FORMAT_VERSION, "threads": torch.get_num_threads(), "cpu_seconds": runs, "ratio": ratio}
    print(json.dumps(result) if arguments.json else yaml.safe_dump(result, sort_keys=False))


if __name__ == "__main__":
    main()
