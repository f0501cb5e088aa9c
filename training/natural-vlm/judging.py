"""Compare two outputs of ask.py by eye, shuffled and unnamed.

    python training/natural-vlm/judging.py sheet NEW.json OLD.json sheet.jsonl
    python training/natural-vlm/judging.py count NEW.json OLD.json LABELS.jsonl RESULT.json

Name NEW.json after its checkpoint. The judge sees each line's photo, and adds `better` (a, b or tie) and each list's
`marks`, a letter for each question: w if it has a wrong premise or makes no sense, p if it is about something
particular to this photo, and else g.
"""

import json
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

import typer

from askwell.metrics.results import write_result
from askwell.metrics.statistics import tally

command = typer.Typer()


def sides_of(photo: str) -> dict[str, str]:
    """Which list holds each system's questions about a photo."""
    return dict(zip(("new", "old"), Random(photo).sample("ab", 2), strict=True))


@command.command()
def sheet(new: Path, old: Path, output: Path) -> None:
    """Write a line for each photo that both systems were asked about."""
    systems = {"new": json.loads(new.read_bytes()), "old": json.loads(old.read_bytes())}
    with output.open("w", encoding="utf-8") as file:
        for photo in sorted(systems["new"].keys() & systems["old"].keys()):
            lists = {side: systems[name][photo]["questions"] for name, side in sides_of(photo).items()}
            print(json.dumps({"photo": photo} | dict(sorted(lists.items()))), file=file)


@command.command()
def count(new: Path, old: Path, labels: Path, output: Path) -> None:
    """Count the judge's labels. A tie is no win."""
    rows = [json.loads(line) for line in labels.read_text(encoding="utf-8").splitlines()]
    metrics: dict[str, Any] = {}
    for name, path in {"new": new, "old": old}.items():
        own, asked = [(row, sides_of(row["photo"])[name]) for row in rows], json.loads(path.read_bytes())
        if wrong := [
            row["photo"] for row, side in own if len(row["marks"][side]) != len(asked[row["photo"]]["questions"])
        ]:
            raise typer.BadParameter(f"{wrong[0]} doesn't have one mark for each question")
        marks, sets = "".join(row["marks"][side] for row, side in own), {asked[row["photo"]]["set"] for row in rows}
        metrics[name] = {
            "wins": {x: tally(r["better"] == s for r, s in own if asked[r["photo"]]["set"] == x) for x in sorted(sets)},
            "wrong": tally(mark == "w" for mark in marks),
            "particular": tally(mark == "p" for mark in marks),
            "median_seconds": median(asked[row["photo"]]["seconds"] for row in rows),
        }
    for key in ("wrong", "particular"):  # As a model card reads them.
        found = metrics["new"][key]
        metrics |= {f"{key}_questions": found["count"] / found["of"], f"{key}_questions_interval": found["interval"]}
    protocol = {"model": new.stem, "data": f"{len(rows)} test photos, model-labelled"}
    files = {"new": new, "old": old, "labels": labels}
    print(json.dumps(write_result(output, "natural", protocol | files, metrics)["metrics"], indent=1))


if __name__ == "__main__":
    command()
