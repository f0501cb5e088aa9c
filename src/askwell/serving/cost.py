"""What a request costs, counted before any photo is decoded or any model runs."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from PIL.Image import Image

from askwell.core.errors import InputError
from askwell.core.limits import MAX_LABELS, MAX_REQUEST_INPUTS
from askwell.data.photo_sources import only_sent_photos, resolve_photo
from askwell.data.pixels import count_pixels
from askwell.vision.labels import parse_labels

INPUT_SHARE = 10
"""One input may cost a tenth of a request's limit, since other clients wait while it runs."""
_INPUT_COST, _PIXELS_PER_UNIT, _BYTES_PER_UNIT = 10, 1_000_000, 100
_ITEM_COSTS = {"labels": 2, "objects": 1, "history": 1}
_PHOTO_KEYS = ("inputs", "scene", "image", "bytes", "path", "memory", "photo")
_LONGEST_TEXT = 4_000
"""No model reads more characters of one text. The pipeline refuses a longer one, and names it."""


def check_cost(inputs: Sequence[Any], options: Mapping[str, Any], max_cost: int) -> None:
    """Refuse a request that costs more than `max_cost`. Its options count once for each of its inputs."""
    if len(inputs) > MAX_REQUEST_INPUTS:
        raise InputError(f"the body: {len(inputs):,} inputs are more than the limit of {MAX_REQUEST_INPUTS} a request")
    total: Counter[str] = Counter()
    for index, given in enumerate(inputs):
        own: Counter[str] = Counter()
        for part, cost in _costs({"inputs": given, **options}):
            own[part] += cost  # type: ignore[assignment]
            if own.total() > (limit := max_cost // INPUT_SHARE):
                name = f"input {index}" if len(inputs) > 1 else "the input"
                raise InputError(f"{name} costs more than the limit of {limit:,} for one input: {_bill(own)}")
        total += own
        if total.total() > max_cost:
            cause = f"{_bill(total)} in its first {index + 1} inputs"
            raise InputError(f"the request costs more than the limit of {max_cost:,}: {cause}; send fewer at a time")


def _bill(costs: Counter[str]) -> str:
    return ", ".join(f"{cost:,.0f} for {part}" for part, cost in costs.most_common() if cost >= 1)


def _costs(request: Mapping[str, Any]) -> Iterator[tuple[str, float]]:
    """Each part of one input's cost. The parts come one by one, so that counting ends at the limit."""
    yield "inputs", _INPUT_COST
    waiting = list(request.items())
    while waiting:
        key, value = waiting.pop()
        if key in _ITEM_COSTS and isinstance(value, str | list):
            yield key, _ITEM_COSTS[key] * _count(key, value)
        if isinstance(value, Mapping):
            if len(value) > MAX_LABELS:  # An object's `names` is the largest dict that a pipeline reads.
                raise InputError(f"the body: a dict of {len(value):,} keys is past the limit of {MAX_LABELS:,}")
            if key == "names":
                yield "text", sum(map(_text_cost, value))
            waiting += value.items()
        elif isinstance(value, list):
            waiting += [("", item) for item in value if not isinstance(item, int | float)]
        elif key in _PHOTO_KEYS and isinstance(value, str | bytes | Image):
            yield "pixels", max(_pixels(value) / _PIXELS_PER_UNIT, 1)
        elif isinstance(value, str) and key != "appearance":
            yield "text", _text_cost(value[:_LONGEST_TEXT])


def _count(key: str, items: str | list[Any]) -> int:
    """One text, even as a list's only item, may hold many labels."""
    if key == "labels" and (isinstance(items, str) or len(items) == 1):
        return len(parse_labels(items) or ())
    return len(items) if isinstance(items, list) else 0


def _text_cost(text: object) -> float:
    """A token is at least one byte of UTF-8, so bytes bound the tokens in every script."""
    return len(str(text).encode(errors="replace")) / _BYTES_PER_UNIT


def _pixels(photo: str | bytes | Image) -> int:
    """0 for what is no photo, or too large a one. The pipeline refuses that, in its own words."""
    try:
        with only_sent_photos():
            return count_pixels(*resolve_photo(photo))
    except InputError:
        return 0
