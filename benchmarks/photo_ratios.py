"""The ratios of `photo.py --json`: `game-vision` and `natural-vlm` beside the same models run plainly in float32."""

import statistics
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import cycle
from pathlib import Path
from typing import Any

import torch
from PIL.Image import Image
from transformers import AutoConfig, AutoImageProcessor, AutoModelForZeroShotObjectDetection, SiglipVisionModel

from askwell import GuessWhatPipeline, VisualQuestionGenerationPipeline
from askwell.data.photos import load_photo
from askwell.models._kernels.hardware import cpu_has_bf16
from askwell.models._kernels.int8 import has_int8
from askwell.models.pretrained.natural.prompts import DescribedState
from askwell.vision.detector import sized
from askwell.vision.detr import load_detr

SETTINGS: dict[str, dict[str, Any]] = {"float32": {}}
SETTINGS |= {"bfloat16": {"dtype": torch.bfloat16}} if cpu_has_bf16() else {}
SETTINGS |= {"int8": {"backend": "int8"}} if has_int8() else {}
_CROPPED_FROM = 0.3
"""The plain way crops only boxes with this score, which is about a third of those that askwell embeds."""
_TURNS = 4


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


def plain_questions(pipeline: VisualQuestionGenerationPipeline, state: DescribedState) -> None:
    """`generate` draws as many candidates from the adapted model, each up to its question mark. Nothing judges them."""
    base, count = pipeline.model.base, pipeline.asker.own_writer.count
    ends = [base.question_ids("why?")[-1], base.tokenizer.eos_token_id]
    options = {"do_sample": True, "num_return_sequences": count, "eos_token_id": ends, "pad_token_id": ends[-1]}
    ids = torch.tensor([base.prompt_ids(replace(state, message=None).prompt(1))])
    base.model.generate(
        ids, attention_mask=torch.ones_like(ids), max_new_tokens=base.config.max_question_length, **options
    )


def ratios(paths: Sequence[Path]) -> dict[str, Any]:
    """Median seconds, and for each setting the ratios that docs/performance.md gives."""
    torch.manual_seed(0)
    photos, scenes, seconds = list(map(load_photo, paths)), [], {}
    small = game_seconds(GuessWhatPipeline.load("game", device="cpu"), photos, scenes)
    for name, options in SETTINGS.items():
        game = GuessWhatPipeline.load("game-vision", device="cpu", **options)
        seconds[name] = game_seconds(game, photos, scenes)
    plain = {"first": median_seconds(plain_sight(game.reader.finder.config), zip(photos, scenes, strict=True))}
    for name, options in SETTINGS.items():
        asker = VisualQuestionGenerationPipeline.load("natural-vlm", device="cpu", **options)
        prompts: list[DescribedState] = []
        seconds[name]["look"] = median_seconds(
            lambda x, a=asker, p=prompts: p.extend(a.asker.own_writer.described([a.preprocess(x)])), photos
        )
        seconds[name]["write"] = median_seconds(lambda x, a=asker: a.asker.ask([x], 3), prompts)
        if name == "float32":
            plain["write"] = median_seconds(partial(plain_questions, asker), prompts)
    found = {
        name: {
            "first_question_speed_up": plain["first"] / ours["first"],
            "first_question_against_game": ours["first"] / small["first"],
            "turn_against_game": ours["turn"] / small["turn"],
            "turn_with_hint_against_game": ours["turn_with_hint"] / small["turn_with_hint"],
            "three_questions_speed_up": plain["write"] / ours["write"],
        }
        for name, ours in seconds.items()
    }
    return {"ratios": found, "seconds": {"game": small, "plain": plain, **seconds}}
