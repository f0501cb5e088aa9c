"""ROUGE-L (Lin 2004) as the COCO caption evaluation defines it."""

from collections.abc import Sequence

from askwell.metrics.tokens import Tokens

BETA = 1.2


def rouge_l(candidate: Tokens, references: Sequence[Tokens]) -> float:
    """(1 + b^2) P R / (R + b^2 P), where precision P and recall R are each the best over the references."""
    matches = [(common, len(tokens)) for tokens in references if (common := _common_length(candidate, tokens))]
    if not matches:
        return 0.0
    precision = max(common for common, _ in matches) / len(candidate)
    recall = max(common / length for common, length in matches)
    return (1 + BETA**2) * precision * recall / (recall + BETA**2 * precision)


def _common_length(first: Tokens, second: Tokens) -> int:
    """The length of the longest common subsequence."""
    above = [0] * (len(second) + 1)
    for token in first:
        row = [0]
        for column, other in enumerate(second):
            row.append(above[column] + 1 if token == other else max(above[column + 1], row[-1]))
        above = row
    return above[-1]
