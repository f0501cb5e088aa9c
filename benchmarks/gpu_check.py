"""Everything that a GPU must prove, in under 9 minutes, with no network and no data: `make gpu-check`.

python benchmarks/gpu_check.py [--device cpu --batches 16] [--only PART ...] [--output FILE]
"""

import argparse
import json
import os
import subprocess
import sys
import time
from pathlib import Path

import torch

from askwell.core.files import atomic_path
from askwell.core.records import FORMAT_VERSION

ROOT = Path(__file__).parents[1]
SECONDS = 520
"""For all parts together. One that would run past this is stopped, and those before it keep their figures."""


def run_part(arguments: list[str], seconds: float) -> dict[str, object]:
    """Run Python offline. The last line that it prints is its outcome: figures as JSON, or pytest's count."""
    start, offline = time.monotonic(), os.environ | {"HF_HUB_OFFLINE": "1"}
    try:
        done = subprocess.run(
            [sys.executable, *arguments], cwd=ROOT, env=offline, stdout=subprocess.PIPE, text=True, timeout=seconds
        )
    except subprocess.TimeoutExpired:
        return {"passed": False, "outcome": "out of time"}
    print(done.stdout, end="", flush=True)
    last = done.stdout.strip().rpartition("\n")[2]
    outcome = json.loads(last) if last.startswith("{") else last
    return {"passed": not done.returncode, "seconds": round(time.monotonic() - start), "outcome": outcome}


def main() -> None:
    """Run the parts, and write the result file after each."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--device", default="cuda")
    parser.add_argument("--batches", type=int, nargs="+", default=[64, 1024, 8192])
    parser.add_argument("--only", nargs="+", metavar="PART", help="such as tests, game, natural, adapter or 'batch 64'")
    parser.add_argument("--output", type=Path, help="results/benchmarks/gpu_check_DEVICE.json by default")
    settings = parser.parse_args()
    if settings.device != "cpu" and not torch.cuda.is_available():
        parser.error("torch finds no CUDA device; `--device cpu --batches 16` rehearses the check")
    output = settings.output or ROOT / f"results/benchmarks/gpu_check_{settings.device}.json"
    parts = {"tests": ["-m", "pytest", "--quiet", "tests/gpu", "--device", settings.device]}
    for work in ("game", "natural", "adapter"):
        size = ["--small"] if settings.device == "cpu" else []
        parts[work] = ["benchmarks/pretrained_speed.py", work, "--device", settings.device, *size]
    for batch in settings.batches:
        parts[f"batch {batch}"] = ["benchmarks/self_play.py", "--json", "--device", settings.device, f"--batch={batch}"]
    if unknown := set(settings.only or ()) - set(parts):
        parser.error(f"there is no part {min(unknown)!r}; there are {', '.join(parts)}")
    end, results = time.monotonic() + SECONDS, {}
    for name in settings.only or parts:
        print(f"== {name}", flush=True)
        results[name] = run_part(parts[name], max(end - time.monotonic(), 0))
        record = {"device": settings.device, "torch": torch.__version__, "parts": results}
        with atomic_path(output) as draft:
            draft.write_text(json.dumps(record | {"format_version": FORMAT_VERSION}, indent=2) + "\n", encoding="utf-8")
    if failed := [name for name, result in results.items() if not result["passed"]]:
        sys.exit(f"Failed: {', '.join(failed)}. See {output}")
    print(f"All passed. See {output}")


if __name__ == "__main__":
    main()
