"""Brings the natural stages of a recipe that an earlier release stored in a run up to date."""

from typing import Any

from askwell.natural.training.data import Source

KINDS = {
    "vlm_likelihood": "likelihood",
    "vlm_reinforce": "reinforce",
    "vlm_static_discriminator": "static_discriminator",
    "vlm_dynamic_discriminator": "reinforce",
    "vlm_fit_judge": "judge",
    "vlm_screen": "judge",
    "vlm_selection": "selection",
}
_ROLES = {"vlm_fit_judge": "fit_judge", "vlm_screen": "screen"}
_WITH_SOURCES = ("likelihood", "reinforce", "static_discriminator", "concepts", "retrieval")
_SOURCES = ("train", "valid", "descriptive", "queries")
_GONE = {"teaching", "written", "kept", "allowed"}
_GONE_FROM_SOURCES = {"verbatim", "generic", "false_words", "steered"}
_DEFAULT_SELECTION = {
    "width": 24,
    "depth": 3,
    "fluency": 0.1,
    "judges": {"fit_judge": 1.0, "static_discriminator": 0.3, "dynamic_discriminator": 0.1},
    "least": {"screen": 0.5, "fit_judge": 0.4},
    "sameness": 0.6,
    "meanings": [],
    "falling": 0.0,
    "good_score": 1.0,
}
"""A stored recipe spells these out, though only the keys that its author gave took effect."""


def migrate_stage(stage: dict[str, Any]) -> dict[str, Any]:
    """The stage under today's kind, without the keys that taught from templates."""
    if (old := stage.get("kind")) not in KINDS:
        return _with_todays_sources(stage) if old in _WITH_SOURCES else stage
    new: dict[str, Any] = {key: value for key, value in stage.items() if key not in _GONE} | {"kind": KINDS[old]}
    if old == "vlm_reinforce":  # D1 had no steps of its own.
        new["turns"] = {"warmup": 0}
    elif old in _ROLES:
        new["role"] = _ROLES[old]
    elif old == "vlm_selection":
        new["selection"] = {key: x for key, x in new.get("selection", {}).items() if x != _DEFAULT_SELECTION.get(key)}
    elif old == "vlm_static_discriminator":
        shared = {key: new.pop(key) for key in ("count", "leave_out") if key in new}
        new["descriptive"] = [{"questions": path, **shared} for path in new["descriptive"]]
    elif old == "vlm_dynamic_discriminator":
        new |= {"dynamic_config": new.pop("config", None), "turns": {"generator": 0}}
        new["rewards"] = {"dynamic_discriminator": {}}
    return _with_todays_sources(new)


def _with_todays_sources(stage: dict[str, Any]) -> dict[str, Any]:
    return stage | {key: list(map(_source, stage[key])) for key in _SOURCES if key in stage}


def _source(source: dict[str, Any]) -> dict[str, Any]:
    """Lists are compared whole, so a source is written out with today's defaults."""
    kept = {key: value for key, value in source.items() if key not in _GONE_FROM_SOURCES}
    return Source.model_validate(kept).model_dump(mode="json")
