"""The game's stages as earlier releases stored them in a run, rewritten as they are today."""

from typing import Any

RENAMED_KINDS = {"visual_imitation": "imitation", "visual_self_play": "self_play"}
_FORMER_DEFAULTS = {"error_rate": 0.03, "most_scenes": 20_000}


def migrate_stage(stage: dict[str, Any]) -> dict[str, Any]:
    """The stage with today's kind. Defaults that have changed are left out, so a recipe that never set them matches."""
    if stage.get("kind") not in RENAMED_KINDS:
        return stage
    kept = {key: value for key, value in stage.items() if (key, value) not in _FORMER_DEFAULTS.items()}
    return kept | {"kind": RENAMED_KINDS[stage["kind"]]}
