"""Text metrics for questions, as `evaluate.Metric` objects that need no network."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import evaluate

__all__ = ["load"]


def load(name: str, **options: Any) -> "evaluate.Metric":
    """The metric "bleu", "sentence_bleu", "rouge_l", "cider", "meteor" or "meteor_nltk".

    `options` are those of `evaluate.Metric`, such as `num_process` and `process_id`.
    """
    from askwell.metrics.modules import MODULES  # imports `evaluate`, which takes seconds
    from askwell.metrics.scoring import check_metric

    return MODULES[check_metric(name)](**{"keep_in_memory": options.get("num_process", 1) == 1} | options)
