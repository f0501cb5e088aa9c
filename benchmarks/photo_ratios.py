"""The ratios of `photo.py --json`: `game-vision` and `natural-vlm` beside the same models run plainly in float32."""

import statistics
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import cycle
from pathlib import Path
from typing import Any
from unittest.mock import patch

import torch
from PIL.Image import Image
from transformers import AutoConfig, AutoImageProcessor, AutoModelForZeroShotObjectDetection, SiglipVisionModel

from askwell import GuessWhatPipeline, VisualQuestionGenerationPipeline
from askwell.data.photos import load_photo
from askwell.models._kernels.hardware import cpu_has_bf16
from askwell.models._kernels.int8 import has_int8
from askwell.models.frozen.in_step import PHOTOS_AT_ONCE
from askwell.models.pretrained.natural.prompts import Prompt
from askwell.models.pretrained.natural.shared_base import SharedBase, auto_class_of
from askwell.vision.detector import sized
from askwell.vision.detr import load_detr

SETTINGS: dict[str, dict[str, Any]] = {"float32": {"dtype": torch.float32}}
SETTINGS |= {"bfloat16": {"dtype": torch.bfloat16}} if cpu_has_bf16() else {}
SETTINGS |= {"int8": {"backend": "int8"}} if has_int8() else {}
_CROPPED_FROM = 0.3
"""The plain way crops only boxes with this score, which is about a third of those that askwell embeds."""
_TURNS, _NATURAL_PHOTOS = 2, 4


def median_seconds(function: Callable[[Any], Any], inputs: Iterable[Any]) -> float:
    """The first call loads the models, and isn't counted."""
    seconds = []
    for each in inputs:
        start = time.perf_counter()
        function(each)
        seconds.append(time.perf_counter() - start)
    return statistics.median(seconds[1:])


def plain_sight(config: Any) -> Callable[[tuple[Image, dict[str, Any]]], None]:
    """Both stock detectors on the photo, then the stock image tower on a crop of each object."""
    detr, owl, siglip = (
        (each["id"], {"revision": each["revision"]}) for each in (config.detector, config.regions, config.image_text)
    )
    detector = load_detr(detr[0], detr[1]["revision"], AutoConfig.from_pretrained(detr[0], **detr[1]))
    regions = AutoModelForZeroShotObjectDetection.from_pretrained(owl[0], **owl[1])
    tower = SiglipVisionModel.from_pretrained(siglip[0], **siglip[1])
    pixels = [
        partial(AutoImageProcessor.from_pretrained(id, **at), return_tensors="pt") for id, at in (detr, owl, siglip)
    ]

    @torch.inference_mode()
    def look(given: tuple[Image, dict[str, Any]]) -> None:
        photo, scene = given
        detector(**pixels[0](photo, **sized(400)))
        regions.image_embedder(pixels[1](photo).pixel_values)
        boxes = [item["box"] for item in scene["objects"] if item["score"] >= _CROPPED_FROM]
        if crops := [photo.crop((box["xmin"], box["ymin"], box["xmax"] + 1, box["ymax"] + 1)) for box in boxes]:
            tower(**pixels[2](crops))

    return look


def later_turns(game: GuessWhatPipeline, scenes: Sequence[dict[str, Any]], describes: bool) -> float:
    """Typed answers. One that `describes` the object is new each time, so that no cache has it."""
    looks = (f"no, the {a} {b} one" for a in ("shiny", "dark", "pale", "dusty", "odd") for b in map(str, range(99)))
    answers = looks if describes else cycle(["nope", "yeah, it is", "I don't think so"])

    def positions() -> Iterator[dict[str, Any]]:
        for scene in scenes:
            history: list[dict[str, str]] = []
            moves.append(game(scene))
            while moves[-1]["question"] and len(history) < _TURNS:
                history = [*history, {"question": moves[-1]["question"], "answer": next(answers)}]
                yield {"scene": scene, "history": history}

    moves: list[dict[str, Any]] = []
    return median_seconds(lambda position: moves.append(game(position)), positions())


def game_seconds(game: GuessWhatPipeline, photos: Sequence[Image], scenes: list[dict[str, Any]]) -> dict[str, float]:
    """It leaves the photos' scenes in `scenes`."""
    scenes.clear()
    first = median_seconds(lambda photo: scenes.append(game(photo)["scene"]), photos)
    return {"first": first, "turn": later_turns(game, scenes, False), "turn_with_hint": later_turns(game, scenes, True)}


def finder_seconds(game: GuessWhatPipeline, photos: Sequence[Image]) -> dict[str, float]:
    """Each of the three towers, and a photo's share of a list that is batched as on a GPU."""
    finder = game.reader.finder
    towers = {"owl_vit": finder.regions, "detr": finder.detector.slots, "siglip": finder.embedder.patches}
    with patch.dict(PHOTOS_AT_ONCE, cpu=len(photos)):
        batched = median_seconds(game, [photos] * 2) / len(photos)
    listed = median_seconds(game, [photos[:1], photos]) / len(photos)
    return {name: median_seconds(tower, photos) for name, tower in towers.items()} | {
        "batched": batched,
        "listed": listed,
    }


def natural_seconds(ask: VisualQuestionGenerationPipeline, photos: Sequence[Image]) -> dict[str, float]:
    """A whole first call; a later turn; and the writing of all candidates, and of just one, about a known photo."""
    writer, firsts = ask.asker.own_writer, {}
    seconds = {
        "first": median_seconds(lambda n: firsts.update({n: ask(photos[n], num_questions=3)}), range(len(photos)))
    }
    answers = (f"We went with the kids for {days} days, and had a great time." for days in range(2, 30))

    def later(n: int) -> None:
        ask(photos[n], history=[{"question": firsts[n][0]["question"], "answer": next(answers)}])

    seconds["turn"], states = median_seconds(later, firsts), list(map(ask.preprocess, photos))
    for name, count in {"all_candidates": writer.count, "one_candidate": 1}.items():
        seconds[name] = median_seconds(lambda state, count=count: writer.propose([state], count), states)
    return seconds


def plain_asking(ask: VisualQuestionGenerationPipeline) -> Callable[[Image], None]:
    """Stock `generate` on the stock model with the adapter: a description, then as many candidates. None is judged.

    It is given the image's features once for all candidates, since it would else run the vision tower for each.
    """
    questioner, config = ask.model, ask.model.config
    base, count, stock = questioner.base, ask.asker.own_writer.count, SharedBase.__new__(SharedBase)
    source = {"pretrained_model_name_or_path": config.base_model, "revision": config.base_revision}
    stock.model = auto_class_of(AutoConfig.from_pretrained(**source)).from_pretrained(**source, dtype=torch.float32)
    layers = dict(zip((target.split()[0] for target in config.targets), questioner.adapter, strict=True))
    adapted = stock.adapted(layers, config.alpha / config.rank)

    def generate(model: Any, prompt: Prompt, image_tokens: Any, last: str, **options: Any) -> str:
        inputs, ends = base.inputs(prompt), [base.question_ids(last)[-1], base.tokenizer.eos_token_id]
        ids = inputs["input_ids"]
        embeddings = model.get_input_embeddings()(ids)
        embeddings[ids == model.config.image_token_id] = image_tokens
        options |= {"attention_mask": torch.ones_like(ids), "eos_token_id": ends, "pad_token_id": ends[-1]}
        return base.text_of(model.generate(inputs_embeds=embeddings, **options)[0])

    @torch.inference_mode()
    def plain(photo: Image) -> None:
        message = questioner.message(photo)
        pixels = base.inputs(Prompt("", message))["pixel_values"]
        tokens = torch.cat(list(stock.model.get_image_features(pixels).pooler_output))
        sentence = generate(stock.model, Prompt("", message), tokens, "so.", max_new_tokens=config.description_length)
        options = {"do_sample": True, "num_return_sequences": count, "max_new_tokens": config.max_question_length}
        generate(adapted, Prompt(f" {sentence}\nQ:", message), tokens, "why?", **options)

    return plain


def ratios(paths: Sequence[Path]) -> dict[str, Any]:
    """Median seconds, and for each setting the ratios that docs/performance.md gives."""
    torch.manual_seed(0)
    photos, scenes, seconds = list(map(load_photo, paths)), [], {}
    small = game_seconds(GuessWhatPipeline.load("game", device="cpu"), photos, scenes)
    for name, options in SETTINGS.items():
        game = GuessWhatPipeline.load("game-vision", device="cpu", **options)
        seconds[name] = {"game": game_seconds(game, photos, scenes) | finder_seconds(game, photos)}
    plain = {"game": median_seconds(plain_sight(game.reader.finder.config), zip(photos, scenes, strict=True))}
    for name, options in SETTINGS.items():
        ask = VisualQuestionGenerationPipeline.load("natural-vlm", device="cpu", **options)
        seconds[name]["natural"] = natural_seconds(ask, photos[:_NATURAL_PHOTOS])
        if name == "float32":
            plain["natural"] = median_seconds(plain_asking(ask), photos[1:_NATURAL_PHOTOS])
    found = {name: _ratios(small, plain, **ours) for name, ours in seconds.items()}
    return {"ratios": found, "seconds": {"game": small, "plain": plain, **seconds}}


def _ratios(small: dict, plain: dict, game: dict, natural: dict) -> dict[str, float]:
    return {
        "first_question_speed_up": plain["game"] / game["first"],
        **{f"{name}_against_game": game[name] / small[name] for name in ("first", "turn", "turn_with_hint")},
        "batching_speed_up": game["listed"] / game["batched"],
        "three_questions_speed_up": plain["natural"] / natural["first"],
        "later_turn_share": natural["turn"] / natural["first"],
        "one_candidate_share": natural["one_candidate"] / natural["all_candidates"],
    }
