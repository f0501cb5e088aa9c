import json
from pathlib import Path

import pytest
import torch
from torch import nn
from transformers import pipeline

from askwell import InputError, VisualQuestionGenerationPipeline
from askwell.models._kernels import int8
from tests.tiny_vision import noise_photo
from tests.tiny_vlm import save_seeing_vlm, save_vlm, tiny_adapter, tiny_language_model


@pytest.fixture
def any_size(monkeypatch):
    monkeypatch.setattr(int8, "_SMALLEST_WEIGHT", 256)
    monkeypatch.setattr("askwell.models.checkpoint.has_int8", lambda: True)


@pytest.mark.parametrize("bias", [True, False])
@pytest.mark.parametrize(("count", "inputs", "outputs"), [(5, 256, 64), (1, 256, 61), (3, 256, 64), (1, 250, 64)])
def test_a_few_huge_channels_leave_the_others_their_precision(bias, count, inputs, outputs):
    torch.manual_seed(0)
    layer, rows = nn.Linear(inputs, outputs, bias), torch.randn(2, count, inputs)
    layer.weight.data[:, :3], rows[..., :3] = 0, 1000
    with torch.no_grad():
        torch.testing.assert_close(int8.Int8Linear(layer)(rows), layer(rows), atol=0.03, rtol=0)


@pytest.mark.parametrize("kind", ["llama", "gpt2"])
def test_the_adapter_is_in_the_quantized_weights(tmp_path, any_size, kind):
    model = tiny_adapter(tiny_language_model(tmp_path, kind))
    model.config.alpha = 40

    ids = torch.tensor([[2, 3, 18, 4, 20, 5, 3]])
    with torch.no_grad():
        adapted, unadapted = model(ids).logits, model.base.frozen(ids).logits
        model.base_dtype = torch.int8
        assert (model(ids).logits - adapted).norm() < 0.2 * (unadapted - adapted).norm()


def test_the_backend_reaches_the_frozen_models_and_saves_the_same_checkpoint(tmp_path, any_size):
    plain = VisualQuestionGenerationPipeline.load(folder := save_vlm(tmp_path), device="cpu")
    fast = VisualQuestionGenerationPipeline.load(folder, device="cpu", backend="int8")
    assert fast(noise_photo())[0]["score"] == pytest.approx(plain(noise_photo())[0]["score"], abs=0.03)
    assert isinstance(fast.model.base.model.lm_head, int8.Int8Linear)
    assert (fast.reader.detector.dtype, fast.checkpoint.digest()) == (torch.int8, plain.checkpoint.digest())


@pytest.mark.parametrize(("backend", "message"), [("onnx", "must be"), ("int8", "VNNI")])
def test_a_backend_that_cannot_run_is_refused(tmp_path, monkeypatch, backend, message):
    monkeypatch.setattr("askwell.models.checkpoint.has_int8", lambda: False)
    with pytest.raises(InputError, match=message):
        VisualQuestionGenerationPipeline.load(save_vlm(tmp_path), device="cpu", backend=backend)


@pytest.mark.parametrize(
    ("prefers", "options", "wanted"),
    [
        (True, {}, torch.int8),
        (False, {}, torch.float32),
        (True, {"dtype": torch.float32}, torch.float32),
        (True, {"dtype": "bfloat16"}, torch.bfloat16),
        (True, {"backend": "torch"}, torch.float32),
    ],
)
def test_int8_is_the_default_of_a_checkpoint_that_prefers_it_unless_the_caller_chose(
    tmp_path, any_size, prefers, options, wanted
):
    config = Path(folder := save_vlm(tmp_path), "config.json")
    config.write_text(json.dumps(json.loads(config.read_text()) | {"prefers_int8": prefers}))
    assert (
        pipeline("visual-question-generation", model=folder, device="cpu", **options).checkpoint.frozen_dtype == wanted
    )


def test_a_rounded_photo_gets_the_same_questions_alone_and_in_a_list(tmp_path, any_size):
    folder, photos = save_seeing_vlm(tmp_path), [noise_photo(seed) for seed in range(3)]
    together, alone = (VisualQuestionGenerationPipeline.load(folder, device="cpu", backend="int8") for _ in range(2))
    scores = [[x["score"] for row in rows for x in row] for rows in (together(photos), map(alone, photos))]
    assert scores[0] and scores[0] == pytest.approx(scores[1], abs=1e-6)
