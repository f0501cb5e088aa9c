"""Check the shape of predictions and references, once for all metrics. Whatever is ambiguous is refused."""

import reprlib
from collections.abc import Iterable, Mapping, Set
from typing import Any

from askwell.core.errors import InputError
from askwell.data.cells import is_blank, texts_in

MAX_CHARACTERS = 2000


def paired(predictions: Any, references: Any) -> tuple[list[str], list[list[str]]]:
    """One text and one list of texts for each example, from lists, arrays or a table's columns, paired by position."""
    texts, groups = prediction_texts(predictions), reference_groups(references)
    if len(texts) != len(groups):
        raise InputError(f"There are {len(texts)} predictions for {len(groups)} examples of references.")
    ours, theirs = (list(each.index) if hasattr(each, "iloc") else [] for each in (predictions, references))
    if ours != theirs and set(ours) == set(theirs):
        raise InputError("predictions and references have the same index in different orders; sort both by it.")
    return texts, groups


def prediction_texts(predictions: Any) -> list[str]:
    """Each example's prediction. It may be empty, but not absent."""
    checked = []
    for index, prediction in enumerate(_examples(predictions, "predictions")):
        source = f"predictions[{index}]"
        if not isinstance(prediction, str) or len(texts := _texts(prediction, source, separated=False)) != 1:
            raise InputError(f"{source}: each prediction must be text, in one string, not {reprlib.repr(prediction)}.")
        checked += texts
    return checked


def reference_groups(references: Any, name: str = "references") -> list[list[str]]:
    """Each example's references, given as a list or as one cell of a table. Blanks that pad a list are left out."""
    groups = []
    for index, given in enumerate(_examples(references, name)):
        is_list = isinstance(given, Iterable) and not isinstance(given, str | bytes | Mapping)
        texts = _texts(_plain(given) if is_list else given, f"{name}[{index}]", separated=not is_list)
        if not (group := [text for text in texts if not is_blank(text)]):
            raise InputError(f"{name}[{index}]: Example {index} needs at least one reference that isn't blank.")
        groups.append(group)
    return groups


def check_not_tokenized(predictions: list[str], groups: list[list[str]]) -> None:
    """Sentences that were split into words look like many references of one word each."""
    are_words = all(len(group) > 2 and all(len(text.split()) == 1 for text in group) for group in groups)
    if are_words and any(len(text.split()) > 2 for text in predictions):
        raise InputError("Every reference is one word, as in tokenized text; give each reference as one string.")


def check_length(text: str) -> None:
    """Refuse a text that is longer than the limit."""
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"{text[:40]!r}... has {len(text):,} characters; metrics take up to {MAX_CHARACTERS:,}.")


def _examples(column: Any, name: str) -> list[Any]:
    if isinstance(column, str | bytes | Mapping | Set) or not isinstance(column, Iterable):
        raise InputError(f"{name} must be a list with an entry for each example, in order, not {reprlib.repr(column)}.")
    return _plain(column)


def _plain(values: Any) -> list[Any]:
    """A list of Python values. Iterating would give a DataFrame's headers, and an Arrow array's wrappers."""
    if hasattr(values, "to_pylist"):
        return values.to_pylist()
    return values.to_numpy().tolist() if hasattr(values, "to_numpy") else list(values)


def _texts(cell: Any, source: str, separated: bool) -> list[str]:
    texts = [str(text) for text in texts_in(cell, source, separated)]
    for text in texts:
        check_length(text)
    return texts
