"""Runs the examples on a page of the manual, with tiny models in place of the shipped and downloaded ones."""

import re
import shlex
from contextlib import chdir
from pathlib import Path
from unittest.mock import patch

from typer.testing import CliRunner

from askwell.cli import command

DOCS = Path(__file__).parents[1] / "docs"


def run_examples(page, folder, game, natural, others=None):
    """Run each Python block and each `askwell` line of a shell block in `folder`, and return the Python names."""
    shipped = ({"game": game, "game-tags": game, "natural": natural} | (others or {})).__getitem__
    vision = Path(game).parent
    text = (DOCS / page).read_text(encoding="utf-8").replace("\\\n", "")
    text = text.replace("facebook/detr-resnet-50", str(vision / "detector"))
    text = text.replace("microsoft/resnet-50", str(vision / "backbone"))
    names = {}
    with chdir(folder), patch("askwell.checkpoint", shipped), patch("askwell.models.checkpoint.checkpoint", shipped):
        for language, block in re.findall(r"^```(python|sh)\n(.*?)^```", text, re.DOTALL | re.MULTILINE):
            if language == "python":
                exec(block, names)
                continue
            for line in re.findall(r"^askwell (.*)", block, re.MULTILINE):
                arguments = shlex.split(line, comments=True)
                result = CliRunner().invoke(command, arguments, input="yes\n", catch_exceptions=False)
                assert result.exit_code == 0, f"askwell {line}\n{result.output}"
    return names
