import copy
import pickle

import pytest
import torch
from transformers import DetrConfig, DetrForObjectDetection, ResNetConfig

from askwell.models._kernels.vision_layers import tune_for_cpu
from askwell.vision.detr import fold_batch_norms


@pytest.fixture
def models():
    """A DETR with bottleneck blocks and weights large enough to be packed, and a copy of it."""
    torch.manual_seed(0)
    resnet = ResNetConfig(embedding_size=8, hidden_sizes=[16, 32], depths=[2, 2])
    sizes = {"d_model": 64, "encoder_layers": 1, "decoder_layers": 1, "num_queries": 4}
    model = DetrForObjectDetection(DetrConfig(backbone_config=resnet, **sizes)).eval()
    for statistic in model.model.backbone.buffers():
        statistic.uniform_(0.5, 1.5)
    fold_batch_norms(model)
    return model, copy.deepcopy(model)


@torch.no_grad()
@pytest.mark.parametrize(("dtype", "tolerance"), [(torch.float32, 1e-4), (torch.bfloat16, 0.1)])
@pytest.mark.parametrize("shape", [(1, 3, 40, 56), (2, 3, 7, 90), (1, 3, 1, 1)])
def test_a_tuned_model_computes_the_same(models, dtype, tolerance, shape):
    plain, tuned = models
    tune_for_cpu(tuned, dtype)
    assert {type(layer) for layer in tuned.modules()} != {type(layer) for layer in plain.modules()}
    pixels = torch.randn(shape)
    with torch.autocast("cpu", dtype, enabled=dtype != torch.float32):
        found, expected = tuned(pixels), plain(pixels)
    for name in ("encoder_last_hidden_state", "logits", "pred_boxes"):
        torch.testing.assert_close(found[name], expected[name], atol=tolerance, rtol=0)


@torch.no_grad()
def test_a_tuned_model_can_be_pickled_after_use(models):
    (_, model), pixels = models, torch.randn(1, 3, 32, 32)
    tune_for_cpu(model, torch.float32)
    expected = model(pixels).logits
    torch.testing.assert_close(pickle.loads(pickle.dumps(model))(pixels).logits, expected)
