"""What `transformers` documents of a model, for every model in the registry."""

import copy
from itertools import chain

import pytest
import torch
from transformers import AutoConfig, AutoModel, AutoProcessor, Trainer, TrainingArguments
from transformers.utils import ModelOutput

import askwell
from askwell import InputError
from askwell.models.classes import MODEL_CLASSES
from tests.contracts.examples import MODELS
from tests.tiny import tiny_processor

pytestmark = pytest.mark.slow

PROCESSOR = tiny_processor()


@pytest.fixture(scope="module", params=MODELS)
def example(request, tmp_path_factory):
    torch.manual_seed(0)
    model, inputs = MODELS[request.param](PROCESSOR)
    model.eval().save_pretrained(folder := tmp_path_factory.mktemp("model"))
    return model, inputs, folder


def outputs(model, inputs, **options):
    with torch.no_grad():
        return model(**inputs, **options)


def assert_same(found, expected):
    torch.testing.assert_close(found, expected, atol=0, rtol=0)


def test_every_model_has_an_example_and_is_exported():
    assert {type(make(PROCESSOR)[0]) for make in MODELS.values()} == set(MODEL_CLASSES.values())
    for kind in chain(MODEL_CLASSES.values(), (model.config_class for model in MODEL_CLASSES.values())):
        assert kind.__name__ in askwell.__all__ and getattr(askwell, kind.__name__) is kind


def test_a_saved_copy_gives_the_same_bits_and_no_longer_needs_its_file(example, tmp_path):
    model, inputs, _ = example
    model.save_pretrained(tmp_path)
    loaded = AutoModel.from_pretrained(tmp_path)
    with (tmp_path / "model.safetensors").open("r+b") as file:
        file.write(bytes((tmp_path / "model.safetensors").stat().st_size))
    assert type(loaded) is type(model) and type(AutoConfig.from_pretrained(tmp_path)) is type(model.config)
    assert all(weight.data_ptr() % 64 == 0 for weight in loaded.parameters())
    assert_same(outputs(loaded, inputs).to_tuple(), outputs(model, inputs).to_tuple())


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16, torch.float16], ids=str)
def test_it_runs_in_each_precision_and_without_float64(example, dtype, no_float64):
    model, inputs, folder = example
    loaded = AutoModel.from_pretrained(folder, dtype=dtype)
    with no_float64:
        found = outputs(loaded, inputs)
    assert loaded.dtype == dtype
    for name, expected in outputs(model, inputs).items():
        if isinstance(expected, torch.Tensor) and expected.is_floating_point():
            torch.testing.assert_close(found[name].float(), expected, atol=0.2, rtol=0.1)


def test_return_dict_false_gives_a_tuple(example):
    model, inputs, folder = example
    expected = outputs(model, inputs)
    assert isinstance(expected, ModelOutput)
    by_config = AutoModel.from_pretrained(folder, return_dict=False)
    for found in (outputs(model, inputs, return_dict=False), outputs(by_config, inputs)):
        assert type(found) is tuple
        assert_same(found, expected.to_tuple())


def test_a_model_that_embeds_words_hands_over_its_embeddings_and_can_grow(example):
    model, inputs, _ = example
    model, words = copy.deepcopy(model), len(PROCESSOR.words)
    tables = [layer for layer in model.modules() if getattr(layer, "num_embeddings", None) == words]
    if hasattr(model, "language_model"):
        assert model.get_input_embeddings() is model.language_model.get_input_embeddings()
        return
    if not tables:
        with pytest.raises(NotImplementedError):
            model.get_input_embeddings()
        return
    assert model.get_input_embeddings() in tables
    before = outputs(model, inputs).logits
    model.resize_token_embeddings(words + 3, mean_resizing=False)
    after = outputs(model, inputs).logits
    assert model.get_input_embeddings().num_embeddings == model.config.vocab_size == words + 3
    assert after.shape[-1] == before.shape[-1] + 3 * model.can_generate()
    torch.testing.assert_close(after[..., : before.shape[-1]], before)


def test_a_device_map_never_splits_it(example, tmp_path):
    model, inputs, folder = example
    half = sum(weight.nbytes for weight in model.parameters()) // 2
    loaded = AutoModel.from_pretrained(folder, device_map="auto", max_memory={"cpu": half}, offload_folder=tmp_path)
    assert_same(outputs(loaded, inputs).to_tuple(), outputs(model, inputs).to_tuple())
    assert {weight.device.type for weight in loaded.parameters()} == {"cpu"}
    with pytest.raises(InputError, match="runs on one device"):
        AutoModel.from_pretrained(folder, device_map={"": "cpu", next(model.named_children())[0]: "disk"})


def test_the_trainer_takes_the_same_step_with_and_without_accumulation(example, tmp_path):
    model, inputs, _ = example
    if "labels" not in inputs:
        pytest.skip("it has no loss of its own")
    rows, steps = [{name: value[row] for name, value in inputs.items()} for row in range(4)], []
    for parts in (1, 2):
        trained = copy.deepcopy(model)
        for layer in trained.modules():
            if isinstance(layer, torch.nn.Dropout):
                layer.p = 0
        sizes = {"per_device_train_batch_size": 4 // parts, "gradient_accumulation_steps": parts, "max_steps": 1}
        plain = {"optim": "sgd", "learning_rate": 0.1, "max_grad_norm": 0, "use_cpu": True, "save_strategy": "no"}
        trainer = Trainer(trained, TrainingArguments(tmp_path, **sizes, **plain), train_dataset=rows)
        assert trainer.train().training_loss == pytest.approx(float(outputs(model, inputs).loss), rel=1e-4)
        steps.append(trained.state_dict())
    torch.testing.assert_close(*steps)
    assert trainer.evaluate(rows)["eval_loss"] == pytest.approx(float(outputs(trained, inputs).loss), rel=1e-4)


def test_a_save_that_fails_leaves_the_folder_as_it_was(example, tmp_path, monkeypatch, contents):
    model = copy.deepcopy(example[0])
    model.save_pretrained(tmp_path / "old")
    before, model.config.note = contents(tmp_path), "changed"

    def full_disk(*_, **__):
        raise OSError("No space left on device")

    monkeypatch.setattr("transformers.modeling_utils.safe_save_file", full_disk)
    for name in ("old", "new"):
        with pytest.raises(OSError, match="No space"):
            model.save_pretrained(tmp_path / name)
    assert contents(tmp_path) == before


def test_shards_replace_whole_weights_and_the_other_way_round(example, tmp_path):
    model, _, _ = example
    doubled = {name: 2 * weight for name, weight in model.state_dict().items()}
    model.save_pretrained(tmp_path)
    model.save_pretrained(tmp_path, state_dict=dict(doubled), max_shard_size=100)
    assert_same(AutoModel.from_pretrained(tmp_path).state_dict(), doubled)
    model.save_pretrained(tmp_path)
    assert [path.name for path in tmp_path.glob("model*")] == ["model.safetensors"]


def test_a_folder_with_the_model_alone_says_that_it_has_no_processor(example):
    with pytest.raises(InputError, match="holds no processor"):
        AutoProcessor.from_pretrained(example[2])
