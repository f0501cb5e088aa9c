"""`askwell evaluate natural`: score a model's natural questions, or any system's predictions file."""

import json
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Option

from askwell.cli.placement import Backend, Device, Precision, placement
from askwell.cli.tables import print_table, with_interval
from askwell.core.errors import InputError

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
    model: Annotated[str | None, Option(help="A shipped name, a folder or a Hub id.")] = None,
    predictions: Annotated[Path | None, Option(help="Instead of a model: lines of image_id and question.")] = None,
    annotations: Annotated[Path | None, Option(help="The images' annotated objects.")] = None,
    detections: Annotated[Path | None, Option(help="A cache from `askwell detect`.")] = None,
    features: Annotated[Path | None, Option(help="A cache from `askwell features`.")] = None,
    photos: Annotated[Path | None, Option(help="A folder of photos, for whatever else the model needs.")] = None,
    decoder: Annotated[
        Literal["greedy", "beam", "sampling", "consensus"] | None,
        Option(help="How the model writes its question.", show_default="the checkpoint's own way"),
    ] = None,
    seed: Annotated[int, Option(help="Of sampling.")] = 0,
    device: Device = "cpu",
    dtype: Precision = None,
    backend: Backend = None,
    train: Annotated[list[Path] | None, Option(help="Training questions, for the novel share. Repeatable.")] = None,
    compare: Annotated[list[Path] | None, Option(help="Predictions to compare with. Repeatable.")] = None,
    metric: Metrics = None,
    meteor: Meteor = False,
    keep_question_mark: KeepQuestionMark = False,
    save_predictions: Annotated[Path | None, Option(help="Write the questions to this predictions file.")] = None,
    output: Annotated[Path | None, Option("--output", "-o", help="Write a result file with the protocol.")] = None,
    as_json: Annotated[bool, Option("--json", help="Print the figures and the protocol as JSON.")] = False,
) -> None:
    """Score natural questions against people's, with 95% intervals."""
    if (model is None) == (predictions is None):
        raise InputError("give either --model or --predictions")
    if predictions and (annotations or detections or features or photos or decoder):
        raise InputError("--annotations, --detections, --features, --photos and --decoder go with --model")
    from askwell.data.predictions import read_predictions, write_predictions
    from askwell.metrics.results import write_result
    from askwell.natural.evaluation.scoring import NaturalEvaluation

    names = metric_names(metric, meteor)
    evaluation = NaturalEvaluation(data, train or (), compare or (), names, keep_question_mark)
    system = model or str(predictions)
    if predictions:
        questions, origin = read_predictions(predictions), {"predictions": system}
    else:
        from askwell.models.checkpoint import Checkpoint
        from askwell.natural.evaluation.asking import ImageSources, ask_about

        sources = ImageSources(annotations, detections, features, photos)
        place = placement(device, dtype or "float32")
        checkpoint = Checkpoint.load(system, place["dtype"]).to(place["device"])
        checkpoint.use_backend(backend or (dtype and "torch"))
        questions, origin = ask_about(checkpoint, data, sources, decoder, seed)
        origin |= {} if dtype in (None, "float32") else {"dtype": dtype}
        origin |= {} if checkpoint.frozen_dtype == place["dtype"] else {"backend": "int8"}
    if save_predictions:
        write_predictions(questions, save_predictions)
    scoring, metrics = evaluation.score(questions, system)
    protocol = origin | scoring
    if as_json:
        print(json.dumps(metrics | {"protocol": protocol}))
    else:
        print(_heading(system, protocol, metrics["examples"]))
        _print_figures(system, metrics, names)
    if output:
        write_result(output, "natural", protocol, metrics)


def metric_names(chosen: list[str] | None, meteor: bool) -> list[str]:
    """The metrics that `--metric` and `--meteor` ask for."""
    from askwell.metrics.scoring import DEFAULT_METRICS

    return list(dict.fromkeys([*(chosen or DEFAULT_METRICS), *["meteor"] * meteor]))


def _heading(system: str, protocol: dict[str, Any], images: int) -> str:
    if "views" in protocol:
        system += (
            f" ({', '.join(protocol['views'])} view, {protocol['objects'] or 'no'} objects, {protocol['decoder']})"
        )
    return f"{system} on {images:,} images"


def _print_figures(system: str, metrics: dict[str, Any], names: list[str]) -> None:
    def rows(figures: dict[str, Any]) -> list[dict[str, str]]:
        shown = (name for name in (*names, "distinct", "novel") if name in figures)
        return [{"": n, "x 100 (95% interval)": with_interval(figures[n], figures.get(f"{n}_interval"))} for n in shown]

    print_table(rows(metrics))
    for other, figures in metrics.get("compared_with", {}).items():
        print(f"\n{other}, and the lead of {system} over it")
        print_table([row | _lead(figures["lead"].get(row[""])) for row in rows(figures)])


def _lead(comparison: dict[str, Any] | None) -> dict[str, str]:
    if comparison is None:
        return {"lead": "", "p": ""}
    lead = with_interval(comparison["difference"], comparison["interval"])
    return {"lead": lead, "p": f"{comparison['p_value']:.3f}"}
