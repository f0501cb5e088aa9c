"""Both pipelines and the benchmark against `transformers serve` with SmolVLM-256M, on loopback.

That model is too weak for askwell's prompts, so a `BadReplyError` is as right as a result. Any other error fails.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from huggingface_hub import snapshot_download
from matplotlib.cbook import get_sample_data
from PIL import Image
from transformers import AutoProcessor, pipeline

import askwell
from askwell.core.errors import BadReplyError
from askwell.writers.chat.prompting import jpeg_base64, user_message

pytestmark = pytest.mark.slow

PHOTO = str(get_sample_data("grace_hopper.jpg", asfileobj=False))


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    """To be quick, it sees a photo as one tile, and its replies are short."""
    folder = tmp_path_factory.mktemp("smolvlm")
    source = Path(snapshot_download("HuggingFaceTB/SmolVLM-256M-Instruct", allow_patterns=["*.json", "*.safetensors"]))
    AutoProcessor.from_pretrained(source, do_image_splitting=False).save_pretrained(folder)
    for name in ("config.json", "generation_config.json", "model.safetensors"):
        (folder / name).symlink_to(source / name)
    options = ["--host", "127.0.0.1", "--port", "0", "--device", "cpu", "--dtype", "float32"]
    command = [Path(sys.executable).with_name("transformers"), "serve", folder, *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as server:
        try:
            yield askwell.ChatModel(str(folder), f"{address_of(server)}/v1", api_key="none", max_tokens=32)
        finally:
            server.terminate()
            server.communicate()


def address_of(server):
    for line in server.stdout:
        print(line, end="")
        if address := re.search(r"http://127\.0\.0\.1:[1-9]\d*", line):
            return address[0]
    pytest.fail("The server stopped before it listened.")


def test_the_model_sees_the_photo(model):
    question = user_message("What is behind the person? Answer very briefly.", jpeg_base64(Image.open(PHOTO)))
    assert "flag" in model([question]).lower()


@pytest.mark.parametrize(
    ("task", "checkpoint", "options"),
    [
        ("visual-question-generation", "natural-vlm", {"language": "Spanish"}),
        ("guess-what", "game-vision", {}),
    ],
)
def test_a_pipeline_gives_a_question_or_says_what_was_wrong_with_the_reply(model, task, checkpoint, options):
    run = pipeline(task, model=askwell.checkpoint(checkpoint), writer=model, device="cpu")
    try:
        result = run(PHOTO, **options)
    except BadReplyError as error:
        assert str(error).startswith(f"{model}: ")
    else:
        assert (result[0] if isinstance(result, list) else result)["question"].endswith("?")


def test_the_benchmark_plays_the_model_alone_and_with_the_planner(model, tmp_path):
    (tmp_path / "mine.py").write_text(
        f"import askwell\nmodel = askwell.ChatModel({model.model!r}, {model.server!r}, api_key='none', max_tokens=32)"
    )
    options = ["--writer", "mine:model", "--model", "none", "--games", "1", "--max-questions", "1"]
    subprocess.run([Path(sys.executable).with_name("askwell"), "benchmark", *options], cwd=tmp_path, check=True)
    alone, planned = map(json.loads, (tmp_path / "benchmark.games.jsonl").read_text().strip().splitlines())
    assert [alone["player"], planned["player"]] == ["mine:model, alone", "mine:model, with the planner"]
    assert any(re.search(r"\w", reply) for reply in alone["chat"][::2])
