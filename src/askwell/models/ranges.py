"""The values that the configs' numbers may take."""

from askwell.core.errors import InputError

_WIDEST = 2**16
_RANGES: dict[str, tuple[float, float]] = {
    **dict.fromkeys(("embedding_size", "hidden_size", "category_size", "mlp_size", "context_size"), (1, _WIDEST)),
    **dict.fromkeys(("output_size", "position_bins", "concepts", "num_candidates", "base_layers"), (0, _WIDEST)),
    **dict.fromkeys(("max_question_length", "max_questions"), (1, _WIDEST)),
    **dict.fromkeys(("vocab_size", "num_categories", "feature_size"), (1, 2**24)),
    **dict.fromkeys(("dropout", "confidence"), (0, 1)),
    "buckets": (2, 2**24),
    "gamma": (0, 100),
}


def check_ranges(config: object) -> None:
    """Refuse a number that no model could be built or trained with. Its type is checked by `strict`."""
    for name, (low, high) in _RANGES.items():
        value = getattr(config, name, None)
        if isinstance(value, int | float) and not low <= value <= high:
            raise InputError(f"{type(config).__name__}: {name} must lie between {low} and {high:,}, not {value}")
