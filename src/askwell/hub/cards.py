"""Model cards, rendered from a checkpoint's own files and from result files."""

import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from huggingface_hub import ModelCard, ModelCardData
from yaml import YAMLError

from askwell.core.errors import InputError
from askwell.hub.card_results import GAME_TASK, NATURAL_TASK, figures_of
from askwell.hub.local_paths import recipe_without_paths, without_paths
from askwell.models.checkpoint import CARD_DIGEST, ROOT_MODEL, Checkpoint
from askwell.models.layout import CARD

PUBLIC_DATA = {
    "coco": "COCO annotations, by Lin et al. 2014: CC BY 4.0. COCO's photos belong to their Flickr photographers, "
    "and many allow only non-commercial use.",
    "guesswhat": "GuessWhat?!, by de Vries et al. 2017, and CompGuessWhat?!, by Suglia et al. 2020: "
    "terms not confirmed.",
    "referring": "RefCOCO, RefCOCO+ and RefCOCOg, by Kazemzadeh et al. 2014, Yu et al. 2016 and Mao et al. 2016, and "
    "FG-OVD's model-written descriptions, by Bianchi et al. 2024: terms not confirmed.",
    "vqg": "VQG questions, by Mostafazadeh et al. 2016: terms not confirmed.",
    "vqa": "VQA v2 questions, by Goyal et al. 2017: CC BY 4.0.",
}
"""The terms of the data sets that askwell's own recipes read, by the word that their files' paths hold."""
_NAMED = {"base_model": "base_revision", "encoder": "encoder_revision", "image_text_model": "image_text_revision"}
_TEMPLATE = Path(__file__).with_name("card_template.md")
_CHECKPOINT_LINE = re.compile(r"^checkpoint = .*$", re.MULTILINE)


def render_card(
    folder: Path,
    results: Sequence[Mapping[str, Any]] = (),
    *,
    name: str | None = None,
    summary: str = "",
    data: Sequence[str] = (),
    limits: Sequence[str] = (),
) -> ModelCard:
    """The card of the checkpoint in `folder`.

    Args:
        folder: A checkpoint, with the `recipe.yaml` that training left in it, if any.
        results: The contents of result files.
        name: The model's name; by default the folder's.
        summary: A paragraph on what sets this checkpoint apart.
        data: What it learned from, with the terms. By default, the public data sets that the recipe's paths name.
        limits: Limits beyond those that every checkpoint has.
    """
    checkpoint, name = Checkpoint.load(folder), name or folder.name
    root, processor = checkpoint.models.get(ROOT_MODEL), checkpoint.processor
    recipe = (folder / "recipe.yaml").read_text(encoding="utf-8") if (folder / "recipe.yaml").exists() else ""
    figures = [each for result in results for each in figures_of(without_paths(dict(result)))]
    task, views = task_of(checkpoint), getattr(root and root.config, "views", [])
    header = ModelCardData(
        model_name=name,
        language="en",
        library_name="transformers",
        tags=["askwell", *([task] if task else [])],
        eval_results=[entry for each in figures for entry in each.index_entries] or None,
    )
    return ModelCard.from_template(
        header,
        template_path=str(_TEMPLATE),
        text=as_text,
        quoted=json.dumps,
        name=name,
        summary=summary,
        task=task,
        views=views,
        base_models=without_paths(_base_models(checkpoint)),
        reads_any_word=bool(task) and not views,
        processor=processor,
        needs_own_features="backbone" in views and not (processor.backbone or {}).get("id"),
        models={"" if role == ROOT_MODEL else role: model for role, model in checkpoint.models.items()},
        figures=figures,
        recipe=recipe_without_paths(recipe),
        data=data or _public_data_in(recipe),
        data_is_guessed=not data,
        limits=limits,
        digest=checkpoint.digest(),
    )


def check_card(folder: Path, checkpoint: Checkpoint) -> None:
    """Refuse a card that can't be read, or was rendered for other weights and so has figures that aren't theirs."""
    if not (path := folder / CARD).exists():
        return
    try:
        stated = CARD_DIGEST.search(ModelCard.load(path).text)
    except (OSError, ValueError, YAMLError) as error:
        raise InputError(f"{path}: can't be read as a model card: {' '.join(str(error).split())}") from None
    if stated and stated[1] != checkpoint.digest():
        raise InputError(f"{path}: describes other weights; delete it, or run `askwell card --overwrite`")


def pointing_at(text: str, model: str, shipped: bool = False) -> str:
    """A card's text with its example loading from `model`: a Hub id, or the name of a `shipped` checkpoint."""
    value = f"askwell.checkpoint({json.dumps(model)})" if shipped else json.dumps(model)
    return _CHECKPOINT_LINE.sub(lambda _: f"checkpoint = {value}", text, count=1)


def as_text(value: object) -> str:
    """`value` on one line, with a backslash before whatever Markdown or HTML would act on."""
    return re.sub(r"[\\`*\[\]<>|&$~#]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", " ".join(str(value).split()))


def task_of(checkpoint: Checkpoint) -> str | None:
    """The pipeline that a checkpoint is for, if any."""
    if not getattr(checkpoint.models.get(ROOT_MODEL), "is_questioner", False):
        return None
    return GAME_TASK if {"oracle", "guesser"} <= set(checkpoint.models) else NATURAL_TASK


def _base_models(checkpoint: Checkpoint) -> dict[str, str | None]:
    """The revision of each frozen model that a config names."""
    configs = [vars(model.config) for model in checkpoint.models.values()]
    found = {x["id"]: x.get("revision") for each in configs for x in each.values() if isinstance(x, dict) and "id" in x}
    return found | {each[id]: each[revision] for each in configs for id, revision in _NAMED.items() if revision in each}


def _public_data_in(recipe: str) -> list[str]:
    paths = " ".join(re.findall(r"\S+\.(?:json|jsonl|csv|txt)\b", recipe.lower())).replace("data/scenes/", "coco/")
    return [terms for word, terms in PUBLIC_DATA.items() if word in paths]
