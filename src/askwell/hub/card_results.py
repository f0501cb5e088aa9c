"""Result files as a card shows them: tables for people, and `model-index` entries for the Hub."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from huggingface_hub import EvalResult

GAME_TASK, NATURAL_TASK = "guess-what", "visual-question-generation"

_MEASURES = {
    "success": "Success",
    "has_box": "The target has a box",
    "clear_request": "A clear request alone gives the right box",
    "rightly_found": "Games that end as found, rightly",
    "wrongly_found": "Games that end as found, wrongly",
    "mean_questions": "Mean questions",
    "not_claimed": "Games that end as unsure or not found",
    "wrongly_claimed": "Games that end as found, wrongly",
    "high_ordinals": "Questions with an ordinal above second",
    "repeated": "Games with a repeated question",
    "ece": "Calibration error",
    "has_reading": "Questions that the scripted answerer reads",
    "readable": "Readable questions",
    "accuracy": "Accuracy",
    "balanced_accuracy": "Balanced accuracy",
    "always_no": "Accuracy of always No",
    "chance": "Success by chance",
    "cider": "CIDEr-D",
    "bleu": "Corpus BLEU-4",
    "sentence_bleu": "Sentence BLEU-4",
    "rouge_l": "ROUGE-L",
    "meteor": "METEOR 1.5",
    "meteor_nltk": "METEOR (nltk)",
    "distinct": "Distinct outputs",
    "wrong_questions": "Questions with a wrong premise or no sense",
    "particular_questions": "Questions about something particular to the photo",
    "novel": "Outputs not found in training",
}
_DECIMALS_IF_UNSCALED = {"mean_questions": 2, "ece": 3}
_SETTINGS = (
    "boxes",
    "kinds",
    "views",
    "objects",
    "asker",
    "answerer",
    "guesser",
    "error_rate",
    "max_questions",
    "num_candidates",
    "confidence",
    "decoder",
)


@dataclass(frozen=True)
class Figures:
    """What one evaluation measured, on which data and under which settings."""

    kind: str
    data: str
    setting: str
    metrics: Mapping[str, Any]

    @property
    def rows(self) -> list[tuple[str, str, str]]:
        """The name, value and 95% interval of each measure."""
        return [
            (title, _shown(key, self.metrics[key]), _span(key, self.metrics.get(f"{key}_interval") or ()))
            for key, title in self._measured()
        ]

    @property
    def leads(self) -> list[tuple[str, str, str, str]]:
        """For each system compared and each measure: the system, the measure, our lead and its 95% interval."""
        return [
            (system, _MEASURES[key], _shown(key, lead["difference"]), _span(key, lead["interval"]))
            for system, other in self.metrics.get("compared_with", {}).items()
            for key, lead in other["lead"].items()
        ]

    @property
    def index_entries(self) -> list[EvalResult]:
        """The measures for `model-index`, as the result file has them."""
        identifier = re.sub(r"[^\w.-]+", "-", self.data, flags=re.ASCII)  # The Hub takes no path as a data set's id.
        where = {"dataset_type": identifier, "dataset_name": self.data, "dataset_config": self.setting}
        task = NATURAL_TASK if self.kind == "natural" else GAME_TASK
        return [
            EvalResult(task, metric_type=key, metric_value=round(self.metrics[key], 4), metric_name=title, **where)  # type: ignore[arg-type]
            for key, title in self._measured()
        ]

    def _measured(self) -> list[tuple[str, str]]:
        return [(key, title) for key, title in _MEASURES.items() if self.metrics.get(key) is not None]


def figures_of(result: Mapping[str, Any]) -> Iterator[Figures]:
    """The figures of a result file. Games that were played with both answerers give two sets.

    Requests give a set for each source of boxes, and one for each list of kinds of question.
    """
    protocol, metrics = dict(result["protocol"]), result["metrics"]
    protocol |= protocol.pop("cases", {})
    data = str(protocol.get("data") or protocol.get("scenes") or protocol.get("games") or "unnamed data")
    if result["kind"] == "requests":
        for boxes, figures in metrics["first_guess"].items():
            yield Figures("requests", data, _setting(protocol | {"boxes": boxes}, figures), figures)
        for kinds, figures in metrics["games"].items():
            yield Figures("requests", data, _setting(protocol | {"kinds": kinds.split(",")}, figures), figures)
        return
    yield Figures(result["kind"], data, _setting(protocol, metrics), metrics)
    if scripted := metrics.get("scripted"):
        yield Figures(result["kind"], data, _setting(protocol | {"answerer": "scripted"}, scripted), scripted)


def _setting(protocol: Mapping[str, Any], metrics: Mapping[str, Any]) -> str:
    stated = {name: metrics.get(name) for name in ("games", "examples")}
    stated |= {name: protocol.get(name) for name in (*_SETTINGS, "targets")}
    if stated["num_candidates"]:  # The planner uses no decoder.
        del stated["decoder"]
    if protocol.get("dtype") != "float32":
        stated["dtype"] = protocol.get("dtype")
    values = {name: " + ".join(value) if isinstance(value, list) else value for name, value in stated.items() if value}
    return ", ".join(f"{name.replace('_', ' ')}: {value}" for name, value in values.items())


def _shown(key: str, value: float) -> str:
    return f"{value:.{_DECIMALS_IF_UNSCALED[key]}f}" if key in _DECIMALS_IF_UNSCALED else f"{100 * value:.1f}"


def _span(key: str, interval: Iterable[float]) -> str:
    return " to ".join(_shown(key, end) for end in interval)
