"""`askwell data check`: show what the readers understand of a file."""

import json
from pathlib import Path
from typing import Annotated

import typer


def check(
    path: Annotated[
        Path, typer.Argument(help="Games, COCO or YOLO annotations, questions, a photo or a folder of them.")
    ],
    as_json: Annotated[bool, typer.Option("--json", help="Print the summary as JSON.")] = False,
) -> None:
    """Show a file's format, what it holds, and what was skipped and why."""
    from askwell.data.check import check_data

    counts, report = check_data(path)
    summary = {"format": report.format, **counts} | ({"columns": report.columns} if report.columns else {})
    if as_json:
        print(json.dumps(summary | report.model_dump(include={"skipped", "noted"}), indent=2))
        return
    for name, value in summary.items():
        print(f"{name}: {value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)}")
    print("\n".join(report.lines()) or "nothing was skipped or changed")
