import json
from random import Random

import pytest

import askwell
from askwell.game.replies import ReplyReader
from askwell.game.replies.training import ReplyReaderStage
from askwell.game.replies.writing import ReplyWriter, Template, written_templates
from askwell.models.checkpoint import Checkpoint
from tests.tiny_vlm import tiny_encoder


@pytest.fixture
def data(tmp_path):
    (tmp_path / "requests").mkdir()
    answers = [{"text": f"{{{split}}} wording", "answer": "n/a", "split": split} for split in ("train", "valid")]
    requests = [{"more": f"the one in {split}.", "split": split} for split in ("train", "valid", "test")]
    for name, rows in {"replies": answers, "requests": requests}.items():
        (tmp_path / "requests" / f"{name}.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    (tmp_path / "requests/wording.txt").write_text("man in corner\n")
    names = {"answers": "replies.jsonl", "requests": "requests.jsonl", "descriptions": "wording.txt"}
    return {field: tmp_path / "requests" / name for field, name in names.items()}


def test_every_template_can_be_written():
    writer, random = ReplyWriter(), Random(0)
    examples = [writer.write(template, random) for template in dict.fromkeys(written_templates())]
    assert {example.label for example in examples} == set(askwell.ReplyReaderConfig().labels)
    assert not [x for x in examples if {*"{}\x02\x03"} & {*x.text, *x.question} or not x.text.strip()]


def test_the_spans_hold_the_description_and_not_the_answer():
    writer, random = ReplyWriter(), Random(0)
    for _ in range(30):
        example = writer.write(Template("no, \x02the red 1\x03", "no", kind="point"), random)
        ((start, end),) = example.spans
        assert example.text[start:end].endswith("red 1") and "no" not in example.text[start:end]


def test_another_colour_is_a_no_but_another_noun_is_not():
    writer, random = ReplyWriter(), Random(0)
    examples = [writer.write(Template("{other.word}", "no", kind="contrast"), random) for _ in range(200)]
    assert {x.label for x in examples if x.question in ("is it red?", "is it blue?", "is it big?")} == {"no"}
    assert {x.label for x in examples if x.question.startswith("is it a ")} == {"unsure"}


def test_only_the_training_split_of_the_files_is_used(data):
    stage, random = ReplyReaderStage(kind="reply_reader", steps=1, **data), Random(0)
    assert {each.text for each in stage.examples() if "wording" in each.text} == {"{{train}} wording"}
    written = " ".join(stage.vary(Template("{description}", "unsure", kind="open"), random).text for _ in range(100))
    assert "in train" in written and "in valid" not in written and "in test" not in written


def test_a_held_out_wording_is_not_trained_on_and_common_ones_always_are():
    train, valid = ({each.text for each in side} for side in ReplyReaderStage(kind="reply_reader", steps=1).split())
    assert valid and not train & valid and {"yes", "nein", "no sé", "👎"} <= train


@pytest.mark.slow
def test_the_packaged_recipe_leaves_a_reader(data, tmp_path):
    changes = {"steps": 3, "held_out": 0.01, "config.changes.encoder": tiny_encoder(tmp_path / "encoder")} | data
    settings = [f"stages.replies.{name}={value}" for name, value in changes.items()]
    others = [f"stages.{name}=null" for name in ("people", "calibration", "reinforce")]
    askwell.train("game/player", [f"output={tmp_path / 'run'}", "init=null", *settings, *others])
    reader = ReplyReader.of(Checkpoint.load(tmp_path / "run"))
    assert reader.model.config.feature_size == 16 and 0 < reader.read("is it red?", "sure is").yes < 1
