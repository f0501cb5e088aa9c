import json
from itertools import permutations

import pytest
import torch
import yaml

import askwell
from askwell import InputError
from askwell.models.checkpoint import Checkpoint
from askwell.training.text_classifier import TextClassifierStage, best_temperature
from tests.tiny_text import tiny_classifier
from tests.tiny_vlm import WORDS, tiny_encoder

KNOWN = [word for word in WORDS if word.isalpha()]


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    return tiny_encoder(tmp_path_factory.mktemp("encoder"))


@pytest.mark.parametrize("layers", [1, 2])
def test_untrained_adapters_give_the_encoders_own_states(encoder, layers):
    model = tiny_classifier(encoder, random=False, adapted_layers=layers)
    inputs = model.inputs([model.windows(KNOWN[0], " ".join(KNOWN[:count]))[0] for count in (1, 5)])
    mask = inputs["attention_mask"].bool()
    found = model._states(inputs["input_ids"], inputs["token_type_ids"], mask)
    torch.testing.assert_close(found[mask], model.encoder.model(**inputs).last_hidden_state[mask])


def test_a_long_text_is_read_to_its_end_and_as_its_most_telling_window(encoder):
    model, text = tiny_classifier(encoder, max_tokens=4), " ".join(KNOWN[:8])
    each = [model.predict("", " ".join(KNOWN[start : start + 4])).probabilities["yes"] for start in (0, 2, 4)]
    whole = model.predict("", text)
    assert whole.probabilities["yes"] == pytest.approx(max(each)) and len(set(each)) == 3


@pytest.mark.parametrize("text", ["", " ", "\u200d", "\ud83d", "[SEP]", "\N{THUMBS UP SIGN}\U0001f3fe", "a " * 2000])
def test_any_text_gets_probabilities(encoder, text):
    assert sum(tiny_classifier(encoder).predict(text, text).probabilities.values()) == pytest.approx(1)


def test_the_temperature_turns_sureness_into_the_share_that_is_right():
    logits, labels = torch.tensor([[0.0, 4.0]] * 4), torch.tensor([1, 1, 1, 0])
    assert float((logits / best_temperature(logits, labels)).softmax(-1)[0, 1]) == pytest.approx(0.75, abs=0.01)


def write_examples(path):
    """The label is whether the first known word comes before the second."""
    rows = []
    for other in KNOWN[2:22]:
        for words in permutations([*KNOWN[:2], other]):
            label = "yes" if words.index(KNOWN[0]) < words.index(KNOWN[1]) else "no"
            rows.append({"text": " ".join(words), "label": label, "group": other})
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def train(folder, encoder, **changes):
    config = {"changes": {"encoder": encoder, "dropout": 0, "rank": 8} | changes}
    stage = {"kind": "text_classifier", "role": "reader", "config": config, "steps": 120, "held_out": 0.3}
    stage |= {"train": [str(write_examples(folder / "texts.jsonl"))], "optimizer": {"learning_rate": 0.01}}
    (folder / "recipe.yaml").write_text(yaml.safe_dump({"output": str(folder / "run"), "stages": {"read": stage}}))
    return askwell.train(folder / "recipe.yaml")["read"]


def test_the_stage_learns_word_order(encoder, tmp_path):
    summary = train(tmp_path, encoder)
    model = Checkpoint.load(tmp_path / "run").models["reader"]
    assert summary["validation"]["accuracy"] > 0.9 and model.config.temperature == summary["validation"]["temperature"]
    prediction = model.predict("", f"{KNOWN[1]} {KNOWN[2]} {KNOWN[0]}")
    assert prediction.label == "no"


def test_a_stage_can_go_on_with_a_trained_classifier(encoder, tmp_path):
    train(tmp_path, encoder)
    stage = {"kind": "text_classifier", "role": "reader", "goes_on": True, "steps": 1, "held_out": 0.3}
    stage |= {"train": [str(tmp_path / "texts.jsonl")], "optimizer": {"learning_rate": 1e-6}}
    recipe = {"init": str(tmp_path / "run"), "output": str(tmp_path / "more"), "stages": {"more": stage}}
    (tmp_path / "more.yaml").write_text(yaml.safe_dump(recipe))
    assert askwell.train(tmp_path / "more.yaml")["more"]["validation"]["accuracy"] > 0.9


def test_a_label_that_the_config_lacks_is_named(encoder, tmp_path):
    with pytest.raises(InputError, match="'yes' is not one of no, maybe"):
        train(tmp_path, encoder, labels=["no", "maybe"])


def test_a_group_is_never_split(tmp_path):
    files = [write_examples(tmp_path / "texts.jsonl")]
    stage = TextClassifierStage(kind="text_classifier", role="reader", steps=1, train=files, held_out=0.3)
    train, valid = ({example.group for example in side} for side in stage.split())
    assert train and valid and not train & valid
