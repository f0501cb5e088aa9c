"""What `transformers` documents of a pipeline, for both tasks and every kind of checkpoint."""

import base64
import io
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import datasets
import numpy as np
import pytest
import torch
from PIL import Image
from transformers import pipeline
from transformers.pipelines.pt_utils import KeyDataset

from askwell import InputError
from tests.contracts.examples import PIPELINES
from tests.tiny_checkpoints import SCENE as BOXES
from tests.tiny_checkpoints import thing
from tests.tiny_vision import FEATURE_SIZE

pytestmark = pytest.mark.slow

SCENE = BOXES | {"features": list(range(FEATURE_SIZE))}


@dataclass
class Example:
    task: str
    folder: str
    options: dict
    pipe: Any
    photos: list
    results: list

    def again(self, folder=None, **options):
        return pipeline(self.task, model=str(folder or self.folder), device="cpu", **options)


@pytest.fixture(scope="module", params=PIPELINES)
def example(request, tmp_path_factory):
    (task, save, options), home = PIPELINES[request.param], tmp_path_factory.mktemp("pipeline")
    torch.manual_seed(0)
    folder, photos = save(home), [str(home / f"{number}.png") for number in range(2)]
    for seed, path in enumerate(photos):
        Image.fromarray(np.random.default_rng(seed).integers(0, 256, (48, 64 + seed, 3), np.uint8)).save(path)
    pipe = pipeline(task, model=folder, device="cpu")
    return Example(task, folder, options, pipe, photos, [pipe(photo, **options) for photo in photos])


def assert_close(found, expected):
    """Batches of other sizes round differently."""
    if isinstance(expected, dict | list):
        assert type(found) is type(expected) and len(found) == len(expected)
        for key in expected if isinstance(expected, dict) else range(len(expected)):
            assert_close(found[key], expected[key])
    else:
        assert found == (pytest.approx(expected, abs=1e-4) if isinstance(expected, float) else expected)


def column(paths, decode=True):
    return datasets.Dataset.from_dict({"image": paths}).cast_column("image", datasets.Image(decode=decode))


ONE = {
    "Path": Path,
    "PIL": Image.open,
    "bytes": lambda path: Path(path).read_bytes(),
    "file": lambda path: io.BytesIO(Path(path).read_bytes()),
    "base64": lambda path: base64.b64encode(Path(path).read_bytes()).decode(),
    "data URI": lambda path: "data:image/png;base64," + base64.b64encode(Path(path).read_bytes()).decode(),
    "array": lambda path: np.array(Image.open(path)),
    "tensor": lambda path: torch.from_numpy(np.array(Image.open(path))).permute(2, 0, 1),
    "undecoded": lambda path: {"bytes": Path(path).read_bytes(), "path": None},
    "row": lambda path: column([path])[0],
}
LISTS = {
    "list": list,
    "tuple": tuple,
    "array of paths": np.array,
    "column": lambda paths: column(paths)["image"],
    "undecoded column": lambda paths: column(paths, decode=False)["image"],
}
STREAMS = {
    "generator": lambda paths: (path for path in paths),
    "map": lambda paths: map(Image.open, paths),
    "KeyDataset": lambda paths: KeyDataset(column(paths), "image"),
    "Dataset": column,
    "IterableDataset": lambda paths: column(paths).to_iterable_dataset(),
}


@pytest.mark.parametrize("form", ONE)
def test_a_photo_in_any_form_gets_the_same_result(example, form):
    assert example.pipe(ONE[form](example.photos[0]), **example.options) == example.results[0]


@pytest.mark.parametrize("form", LISTS | STREAMS)
def test_many_photos_in_any_form_get_a_result_each(example, form):
    found = example.pipe((LISTS | STREAMS)[form](example.photos), **example.options)
    assert isinstance(found, list) == (form in LISTS)
    assert_close(list(found), example.results)


def test_stacked_arrays_are_a_batch_and_nothing_gives_nothing(example):
    stacked = np.stack([ONE["array"](example.photos[0])] * 2)
    assert_close(example.pipe(stacked, **example.options), example.results[:1] * 2)
    assert [list(example.pipe(empty)) for empty in ([], iter([]), KeyDataset([], "image"))] == [[], [], []]


def test_a_stream_is_read_a_batch_at_a_time_and_a_dataset_has_a_length(example):
    stream = iter([SCENE] * 5)
    next(example.pipe(stream, batch_size=2))
    assert len(list(stream)) == 3
    assert len(example.pipe(KeyDataset([{"scene": SCENE}] * 3, "scene"))) == 3


def test_options_may_be_numpys_numbers(example):
    options = {name: np.array([value])[0] for name, value in example.options.items()}
    assert example.pipe(example.photos[:1], batch_size=np.int32(2), **options) == example.results[:1]
    with_defaults = example.again(batch_size=np.int64(2), detection_threshold=np.float32(0), **options)
    assert with_defaults([SCENE]) == example.pipe([SCENE], **example.options)


def test_the_input_that_fails_a_batch_is_named(example):
    with pytest.raises(InputError, match=r"^input 1: .*lost\.jpg"):
        example.pipe([SCENE, "lost.jpg"])
    with pytest.raises(InputError, match=r"^input 2 \(attic\): "):
        example.pipe([SCENE, SCENE, SCENE | {"image_id": "attic", "objects": [{"box": None}]}])


@pytest.mark.parametrize("dtype", ["float32", "bfloat16", "float16"])
def test_it_runs_in_each_precision_without_float64_and_can_be_saved(example, dtype, no_float64, tmp_path):
    pipe = example.again(dtype=dtype)
    assert {model.dtype for model in pipe.checkpoint.models.values()} == {getattr(torch, dtype)}
    found = pipe(example.photos[0], **example.options)
    with no_float64:
        assert pipe(example.photos[0], **example.options) == found
    pipe.save_pretrained(tmp_path)
    assert example.again(tmp_path)(SCENE)


def test_threads_that_share_it_get_what_one_alone_would_and_torchs_generator_is_left_alone(example):
    scenes = [SCENE | {"objects": [*SCENE["objects"], thing("cat", 40 * place)]} for place in range(6)]
    inputs, interval = [*scenes, *example.photos], sys.getswitchinterval()
    expected = [example.pipe(given, **example.options) for given in inputs]
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            torch.manual_seed(7)
            results = [pool.submit(example.pipe, given, **example.options) for given in inputs]
            drawn = []
            while not results[-1].done():
                drawn.append(float(torch.rand(())))
            assert [result.result() for result in results] == expected
    finally:
        sys.setswitchinterval(interval)
    torch.manual_seed(7)
    assert drawn == [float(torch.rand(())) for _ in drawn]


def test_a_saved_copy_gives_the_same_bits_and_the_same_files(example, tmp_path):
    example.again(model_kwargs={"device_map": "cpu"}).save_pretrained(tmp_path)
    assert [example.again(tmp_path)(photo, **example.options) for photo in example.photos] == example.results
    assert not [path for path in tmp_path.glob("*.json") if "device_map" in path.read_text()]


def test_it_loads_from_a_subfolder_and_with_a_device_map(example, tmp_path):
    shutil.copytree(example.folder, tmp_path / "runs" / "best")
    expected = example.pipe(SCENE)
    assert example.again(tmp_path, model_kwargs={"subfolder": "runs/best"})(SCENE) == expected
    assert type(example.pipe).load(tmp_path, subfolder="runs/best", device="cpu")(SCENE) == expected
    mapped = {"device_map": "auto", "model_kwargs": {"max_memory": {"cpu": 100}}}
    assert pipeline(example.task, model=example.folder, **mapped)(SCENE) == expected


def test_a_folder_with_the_model_alone_says_what_it_lacks(example, tmp_path):
    example.pipe.model.save_pretrained(tmp_path)
    with pytest.raises(InputError, match="holds no processor"):
        example.again(tmp_path)
