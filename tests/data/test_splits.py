"""Each data set has the photos a (train), b (val) and c (test), with two objects each."""

import pytest

from askwell import train
from askwell.cli.simulate import hold_out, simulate
from askwell.data import InputError, read_games, read_scenes
from askwell.data.check import check_data
from askwell.data.scenes import scenes_for, validation_scenes
from askwell.game.evaluation.cases import CaseSettings, load_cases
from askwell.game.targets import write_targets

YOLO = "0 0.25 0.5 0.1 0.2\n1 0.75 0.5 0.1 0.2\n"
BOX = "<bndbox><xmin>1</xmin><ymin>1</ymin><xmax>9</xmax><ymax>9</ymax></bndbox>"
VOC = f"<annotation><size><width>40</width><height>20</height></size>{f'<object><name>fox</name>{BOX}</object>' * 2}"
VOC += "</annotation>"
PURPOSES = ("training", "validation", "evaluation")


def yolo(folders, keys=""):
    files = {f"images/{folder}/{name}.jpg": None for name, folder in folders.items()}
    files |= {f"labels/{folder}/{name}.txt": YOLO for name, folder in folders.items()}
    return files | {"data.yaml": f"{keys}names: [fox, hen]\n"}


def voc(**lists):
    files = {f"VOC2007/Annotations/{name}.xml": VOC for name in "abc"}
    return files | {f"VOC2007/ImageSets/Main/{name}.txt": text for name, text in lists.items()}


FOLDERS = {"a": "train", "b": "val", "c": "test"}
KEYS = "train: images/train\nval: images/val\ntest: images/test\n"
SEGMENTATION = {"VOC2007/ImageSets/Segmentation/train.txt": "c\n"}


@pytest.fixture
def export(write, photo, tmp_path):
    def export(files):
        for name, text in files.items():
            photo(f"set/{name}") if text is None else write(f"set/{name}", text)
        return tmp_path / "set"

    return export


def used(path):
    return ["".join(scenes_for(path, purpose)["image_id"]) for purpose in PURPOSES]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (yolo(FOLDERS, KEYS), ["a", "b", "c"]),
        (yolo({"a": "train2017", "b": "valid", "c": "Testing"}), ["a", "b", "c"]),
        (yolo(FOLDERS, KEYS.replace("test: images/test\n", "")), ["a", "b", "b"]),
        (yolo(FOLDERS, KEYS) | {"labels/test/c.txt": ""}, ["a", "b", "b"]),
        (yolo(FOLDERS, KEYS.replace("images/train", "images")), ["a", "b", "c"]),
        (yolo(FOLDERS, KEYS.replace("images/val", "images/train")), ["a", "a", "c"]),
        (yolo({"a": "car", "b": "train", "c": "valley"}), ["abc"] * 3),
        (voc(train="a\r\n", val="b\n\n", test="c", trainval="a\nb", fox_train="c 1") | SEGMENTATION, ["a", "b", "c"]),
        (voc(trainval="a\nb", test="JPEGImages/c.jpg Annotations/c.xml"), ["ab", "ab", "c"]),
        (voc(trainval="a\nb", Validation="b"), ["a", "b", "b"]),
        ({f"{folder}/{name}.xml": VOC for name, folder in FOLDERS.items()}, ["a", "b", "c"]),
        (voc(), ["abc"] * 3),
    ],
    ids=range(12),
)
def test_each_purpose_gets_its_split(export, files, expected):
    assert used(export(files)) == expected


def test_the_split_is_named_and_so_is_an_overlap_with_training(export, caplog):
    used(folder := export(voc(trainval="a\nb", test="c")))
    assert caplog.messages == [
        f"{folder}: training uses the split trainval: 2 of 3 images",
        f"{folder}: validation uses the split trainval: 2 of 3 images, of which training uses 2 too",
        f"{folder}: evaluation uses the split test: 1 of 3 images",
    ]


def test_an_edited_list_is_seen_even_from_the_folder_of_annotations(export):
    assert used(export(voc(train="a", test="b\nc")) / "VOC2007/Annotations") == ["a", "a", "bc"]
    assert used(export(voc(train="a\nb", test="c")) / "VOC2007/Annotations") == ["ab", "ab", "c"]


def test_a_split_is_read_by_any_of_its_names_and_counted(export):
    folder = export(voc(train="a\nc", Validation="b"))
    assert list(read_scenes(folder, "val")["image_id"]) == ["b"]
    assert check_data(folder)[0]["splits"] == {"train": 2, "Validation": 1}
    with pytest.raises(InputError, match="has no split 'test'; it has train, Validation"):
        read_scenes(folder, "test")


def test_a_stage_without_valid_takes_the_val_split_but_never_another(export):
    assert list(validation_scenes(export(voc(train="a", val="b", test="c")), None)["image_id"]) == ["b"]
    assert validation_scenes(export(voc(val="")), None) is None


def test_the_commands_keep_the_splits_apart(export, tmp_path):
    folder, games, targets = export(yolo(FOLDERS, KEYS)), tmp_path / "games.jsonl", tmp_path / "targets.json"
    simulate(folder, games)
    assert set(read_games(games)["image_id"]) == {"a"}
    simulate(folder, games, purpose="validation")
    assert set(read_games(games)["image_id"]) == {"b"}
    assert [case.scene.image_id for case in load_cases(CaseSettings(scenes=folder)).cases] == ["c"]
    hold_out(folder, targets)
    assert [case.scene.image_id for case in load_cases(CaseSettings(scenes=folder, targets=targets)).cases] == ["a"]


def test_a_runs_dialogues_come_from_train_and_are_not_reused_after_its_held_out_targets_change(export, write, tmp_path):
    folder, games, targets = export(yolo(FOLDERS, KEYS)), tmp_path / "games.jsonl", tmp_path / "targets.json"
    stage = {"kind": "simulate", "scenes": str(folder), "file": str(games), "simulator": {"held_out": str(targets)}}
    recipe = write("recipe.yaml", {"output": str(tmp_path / "run"), "stages": {"games": stage}})
    write_targets([("a", "1")], targets)
    train(recipe)
    assert {(game["image_id"], game["target"]) for game in read_games(games)} == {("a", 1)}
    write_targets([("a", "2")], targets)
    with pytest.raises(InputError, match=r"targets\.json has changed"):
        train(recipe)
