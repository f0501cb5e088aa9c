"""`askwell evaluate natural`: score a model's natural questions, or any system's predictions file."""

import json
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from askwell.cli.tables import print_table, with_interval
from askwell.data.errors import InputError

Metrics = Annotated[
    list[str] | None,
    Option(
        "--metric",
        help="bleu, sentence_bleu, rouge_l, cider, meteor or meteor_nltk. May be repeated.",
        show_default="the first four",
    ),
]
Meteor = Annotated[bool, Option("--meteor", help="Add METEOR 1.5, which needs Java and the meteor extra.")]
KeepQuestionMark = Annotated[bool, Option("--keep-question-mark", help="Count ? as a word.")]


def natural(
    data: Annotated[Path, Option(help="People's questions: a table or a VQA file.")],
    predictions: Annotated[Path | None, Option(help="Score this file of image_id and question lines.")] = None,
    train: Annotated[list[Path] | None, Option(help="Training questions, for the novel share. Repeatable.")] = None,
    compare: Annotated[list[Path] | None, Option(help="Predictions to compare with. Repeatable.")] = None,
    metric: Metrics = None,
    meteor: Meteor = False,
    keep_question_mark: KeepQuestionMark = False,
    output: Annotated[Path | None, Option("--output", "-o", help="Write a result file with the protocol.")] = None,
    as_json: Annotated[bool, Option("--json", help="Print the figures and the protocol as JSON.")] = False,
) -> None:
    """Score natural questions against people's, with 95% intervals."""
    if predictions is None:
        raise InputError("give --predictions")
    from askwell.evaluation.natural import NaturalEvaluation
    from askwell.evaluation.predictions import read_predictions
    from askwell.evaluation.results import write_result

    names = metric_names(metric, meteor)
    evaluation = NaturalEvaluation(data, train or (), compare or (), names, keep_question_mark)
    questions, system = read_predictions(predictions), {"predictions": str(predictions)}
    protocol, metrics = evaluation.score(questions, predictions)
    protocol = system | protocol
    if as_json:
        print(json.dumps(metrics | {"protocol": protocol}))
    else:
        _print_figures(str(predictions), metrics, names)
    if output:
        write_result(output, "natural", protocol, metrics)


def metric_names(chosen: list[str] | None, meteor: bool) -> list[str]:
    """The metrics that `--metric` and `--meteor` ask for."""
    from askwell.metrics.scoring import DEFAULT_METRICS

    return list(dict.fromkeys([*(chosen or DEFAULT_METRICS), *["meteor"] * meteor]))


def _print_figures(system: str, metrics: dict[str, Any], names: list[str]) -> None:
    def rows(figures: dict[str, Any]) -> list[dict[str, str]]:
        shown = (name for name in (*names, "distinct", "novel") if name in figures)
        return [{"": n, "x 100 (95% interval)": with_interval(figures[n], figures.get(f"{n}_interval"))} for n in shown]

    print(f"{system} on {metrics['examples']:,} images")
    print_table(rows(metrics))
    for other, figures in metrics.get("compared_with", {}).items():
        print(f"\n{other}, and the lead of {system} over it")
        print_table([row | _lead(figures["lead"].get(row[""])) for row in rows(figures)])


def _lead(comparison: dict[str, Any] | None) -> dict[str, str]:
    if comparison is None:
        return {"lead": "", "p": ""}
    lead = with_interval(comparison["difference"], comparison["interval"])
    return {"lead": lead, "p": f"{comparison['p_value']:.3f}"}
