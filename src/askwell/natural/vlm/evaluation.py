"""Have a checkpoint such as `natural-vlm` write the questions that an evaluation scores."""

from collections.abc import Iterator
from typing import Any

from askwell.core.errors import InputError
from askwell.core.files import AnyPath, progress
from askwell.data.photo_folder import PhotoFolder
from askwell.data.questions import read_questions
from askwell.models.checkpoint import ROOT_MODEL, Checkpoint
from askwell.models.pretrained.natural.prompts import Prompt
from askwell.natural.examples import load_examples
from askwell.natural.vlm.eye import Eye
from askwell.natural.vlm.selection import ask
from askwell.natural.vlm.writer import WordWriter, prompt_of
from askwell.vision.scene_reader import SceneReader


def prompts_of(checkpoint: Checkpoint, data: AnyPath, photos: AnyPath) -> Iterator[tuple[str, Prompt]]:
    """What the pipeline would make of each photo in `photos` that `data` is about, after its image id."""
    album, root = PhotoFolder(photos), checkpoint.models[ROOT_MODEL]
    paths = {image_id: path for image_id in read_questions(data)["image_id"] if (path := album.find(image_id))}
    if not paths:
        raise InputError(f"{photos}: has no photo of any image in {data}")
    reader = SceneReader(checkpoint, device=root.device, dtype=checkpoint.frozen_dtype or root.dtype)
    for image_id, path in progress(paths.items(), "Looking at photos"):
        yield image_id, prompt_of(checkpoint, WordWriter(checkpoint).prepare(path, reader))


def first_questions(
    checkpoint: Checkpoint, data: AnyPath, photos: AnyPath | None, annotations: AnyPath | None
) -> tuple[dict[str, str], dict[str, Any]]:
    """The best question by image id, and the protocol. An image that gets none has the empty one, which scores 0."""
    if photos is not None and annotations is None:
        prompts = prompts_of(checkpoint, data, photos)
    elif annotations is not None and photos is None:
        eye, examples = Eye(checkpoint), progress(load_examples(data, annotations), "Asking")
        prompts = ((example.scene.image_id, eye.look(example.scene)) for example in examples)
    else:
        raise InputError(f"{checkpoint.source} needs either --photos or --annotations")
    questions = {name: "".join(text for text, _ in ask(checkpoint, prompt, 1)) for name, prompt in prompts}
    objects = "annotated" if annotations else "detected" if checkpoint.processor.detector else None
    protocol = {"model": checkpoint.source, "views": ["words"], "objects": objects, "decoder": "ranked"}
    return questions, protocol | {"photos": photos and str(photos), "annotations": annotations and str(annotations)}
