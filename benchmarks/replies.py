"""How well replies are read, by the rules and by a checkpoint's reply reader.

python benchmarks/replies.py data/requests/replies.jsonl.gz --model game-vision --output results/benchmarks/replies.json
"""

import argparse
import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import yaml

from askwell.data.replies import content_words
from askwell.game.replies import Reading, ReplyReader
from askwell.game.replies.training import read_answers
from askwell.game.replies.writing import written_templates
from askwell.metrics.results import write_result
from askwell.metrics.statistics import wilson_interval
from askwell.models.checkpoint import Checkpoint

QUESTIONS = ("is it a dog?", "is it red?", "is it on the left?")
"""The recorded answers have no question, so they are given these in turn."""


class Case(NamedTuple):
    """A reply, and how it should be read."""

    question: str
    reply: str
    answer: str | int
    description: str = ""


def written_cases(questions: dict[str, dict[str | int, list[str]]]) -> Iterator[Case]:
    """The cases of one set in replies.yaml."""
    for question, by_answer in questions.items():
        for answer, replies in by_answer.items():
            for reply in replies:
                yield Case(question, re.sub(r"[][]", "", reply), answer, " ".join(re.findall(r"\[(.*?)]", reply)))


def read(reader: ReplyReader, case: Case) -> Reading:
    """The kind of question, and its choices, are taken from its wording."""
    choices = re.split(", (?:or )?", case.question.rstrip("?"))
    kind = "choice" if len(choices) > 1 else "open" if case.question.startswith("which") else "yes_no"
    return reader.read(case.question, case.reply, kind, choices)


def measure(reader: ReplyReader, cases: Sequence[Case]) -> dict[str, Any]:
    """Counts of how the cases are read. A description is found if it shares half of its words with the true one."""
    pairs = [(case, read(reader, case)) for case in cases]
    right = sum(
        case.answer == (reading.answer if reading.choice is None else reading.choice) for case, reading in pairs
    )
    described = [(content_words(case.description), content_words(reading.description)) for case, reading in pairs]
    return {
        "replies": len(cases),
        "right": right,
        "right_interval": wilson_interval(right, len(cases)),
        "opposite": sum({case.answer, reading.answer} == {"yes", "no"} for case, reading in pairs),
        "not_understood": sum(not reading.understood for _, reading in pairs),
        "mean_confidence": float(np.mean([max(reading.chances) for _, reading in pairs])),
        "descriptions": sum(bool(true) for true, _ in described),
        "descriptions_found": sum(2 * len(true & found) >= len(true | found) for true, found in described if true),
        "descriptions_invented": sum(bool(found) for true, found in described if not true),
    }


def main() -> None:
    """Print the figures, and write them to a result file."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("answers", type=Path)
    parser.add_argument("--split", default="valid")
    parser.add_argument("--model", default="game-vision")
    parser.add_argument("--output", type=Path, required=True)
    settings = parser.parse_args()
    rows = read_answers(settings.answers, settings.split)
    people = [Case(QUESTIONS[n % len(QUESTIONS)], row["text"], row["answer"]) for n, row in enumerate(rows)]
    written = {tuple(re.findall(r"\w+", template.text)) for template in written_templates()}
    sets = {
        "people": people,
        "people_not_among_written": [x for x in people if tuple(re.findall(r"\w+", x.reply)) not in written],
    }
    for name, questions in yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes()).items():
        sets[name] = list(written_cases(questions))
    readers = {"rules": ReplyReader(), "learned": ReplyReader.of(Checkpoint.load(settings.model))}
    if readers["learned"].model is None:
        parser.error(f"{settings.model} has no reply reader")
    metrics = {name: {x: measure(reader, cases) for x, cases in sets.items()} for name, reader in readers.items()}
    protocol = {"answers": settings.answers, "split": settings.split, "model": settings.model}
    print(json.dumps(write_result(settings.output, "replies", protocol, metrics)["metrics"], indent=2))


if __name__ == "__main__":
    main()
