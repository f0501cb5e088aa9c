import re
from pathlib import Path

import pytest
from huggingface_hub import ModelCard

from askwell import InputError
from askwell.cli.push import card
from askwell.hub.cards import render_card
from askwell.hub.publish import preview
from askwell.metrics.results import write_result
from askwell.models.checkpoint import Checkpoint
from tests.tiny import tiny_checkpoint, tiny_processor
from tests.tiny_checkpoints import save_game, save_natural
from tests.tiny_vision import noise_photo


def save_oracle(folder):
    tiny = tiny_checkpoint()
    Checkpoint(tiny.processor, {"oracle": tiny.models["oracle"]}).save(folder)
    return folder


def test_figures_come_from_the_result_file(tmp_path):
    folder = Path(save_game(tmp_path))
    (folder / "recipe.yaml").write_text("stages:\n  a:\n    kind: simulate\n    scenes: coco/instances.json\n")
    protocol = {"views": ["objects"], "answerer": "oracle", "cases": {"scenes": "test.json"}}
    metrics = {"games": 8, "success": 0.75, "success_interval": [0.41, 0.93], "mean_questions": 3.5}
    write_result(tmp_path / "result.json", "game", protocol, metrics | {"scripted": {"games": 8, "success": 0.5}})
    card(folder, [tmp_path / "result.json"])
    written = ModelCard.load(folder / "README.md")
    assert [(each.metric_type, each.metric_value, each.dataset_config) for each in written.data.eval_results] == [
        ("success", 0.75, "games: 8, views: objects, answerer: oracle"),
        ("mean_questions", 3.5, "games: 8, views: objects, answerer: oracle"),
        ("success", 0.5, "games: 8, views: objects, answerer: scripted"),
    ]
    for expected in ["| Success | 75.0 | 41.0 to 93.0 |", "| Mean questions | 3.50 |", "    kind: simulate"]:
        assert expected in written.text
    for expected in [
        "# game\n",
        "CC BY 4.0",
        "learned from simulated dialogues",
        "English only",
        "person, dog, cat, car",
    ]:
        assert expected in written.text
    assert "VQG" not in written.text
    with pytest.raises(InputError, match="--overwrite"):
        card(folder)


def test_results_that_differ_only_in_dtype_can_be_told_apart(tmp_path):
    results = [
        {"kind": "game", "protocol": {"dtype": dtype}, "metrics": {"games": 8, "success": 0.5}}
        for dtype in ("float32", "bfloat16")
    ]
    entries = render_card(Path(save_game(tmp_path)), results).data.eval_results
    assert [each.dataset_config for each in entries] == ["games: 8", "games: 8, dtype: bfloat16"]


def test_a_paired_comparison_is_shown(tmp_path):
    lead = {"cider": {"difference": 0.05, "interval": [-0.02, 0.11]}}
    metrics = {"cider": 0.72, "compared_with": {"knn.jsonl": {"lead": lead}}}
    result = {"kind": "natural", "protocol": {"data": "test.csv"}, "metrics": metrics}
    assert "| knn.jsonl | CIDEr-D | 5.0 | -2.0 to 11.0 |" in render_card(Path(save_natural(tmp_path)), [result]).text


@pytest.mark.parametrize("save", [save_game, save_natural, save_oracle])
def test_the_example_runs(save, tmp_path, monkeypatch):
    monkeypatch.chdir(folder := Path(save(tmp_path)))
    noise_photo().save("photo.jpg")
    [example] = re.findall(r"```python\n(.*?)```", render_card(folder).text, re.DOTALL)
    exec(example, names := {})
    assert names.keys() & {"move", "ask", "model"}


def test_labels_stay_text(tmp_path):
    label = '<img src=x> [a](b) "|\n```'
    tiny_checkpoint(processor=tiny_processor(categories={label: "odd"})).save(tmp_path)
    text = render_card(tmp_path).text
    example = re.search(r"^```python\n(.*?)^```", text, re.DOTALL | re.MULTILINE)
    exec(example[1].replace('checkpoint = "."', f"checkpoint = {str(tmp_path)!r}"), names := {})
    assert names["scene"]["objects"][0]["label"] == label
    assert r'\<img src=x\> \[a\](b) "\| \`\`\`' in text[example.end() :]


def test_a_card_left_from_other_weights_is_not_published(tmp_path):
    tiny_checkpoint(seed=1).save(tmp_path)
    card(tmp_path)
    tiny_checkpoint(seed=1).save(tmp_path, half=True)
    assert "README.md" in preview(tmp_path, "owner/name")
    assert (tmp_path / "README.md").exists()
    tiny_checkpoint(seed=2).models["questioner"].save_pretrained(tmp_path)
    with pytest.raises(InputError, match="describes other weights"):
        preview(tmp_path, "owner/name")
