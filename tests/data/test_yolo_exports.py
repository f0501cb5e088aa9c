"""YOLO data sets as the labelling tools lay them out. Each holds a fox in a.jpg and a hen in b.jpg."""

import pytest

from askwell.data import InputError, read_scenes, read_yolo
from askwell.data.rows import report_of

FOX, HEN = "0 0.25 0.5 0.1 0.2\n", "1 0.5 0.5 0.5 0.5\n"
NAMES, YAML_NAMES = "fox\nhen\n", "names: [fox, hen]\n"
SPLIT = {"images/train/a.jpg": None, "labels/train/a.txt": FOX, "images/val/b.jpg": None, "labels/val/b.txt": HEN}
SPLITS = "train: images/train\nval: images/val\n"
FLAT = {"images/a.jpg": None, "images/b.jpg": None, "labels/a.txt": FOX, "labels/b.txt": HEN}
ROBOFLOW = {"train/images/a.jpg": None, "valid/images/b.jpg": None}
ROBOFLOW |= {"data.yaml": f"train: ../train/images\nval: ../valid/images\n{YAML_NAMES}roboflow:\n  url: https://a.b\n"}


def beside(folder, other=None):
    return {
        f"{folder}a.jpg": None,
        f"{folder}a.txt": FOX,
        f"{other or folder}b.jpg": None,
        f"{other or folder}b.txt": HEN,
    }


EXPORTS = {
    "label studio": FLAT | {"classes.txt": "\ufefffox\r\nhen\r\n\r\n", "notes.json": "{}"},
    "labelimg": FLAT | {"labels/classes.txt": NAMES},
    "labelimg in one folder": beside("") | {"classes.txt": NAMES},
    "numbered names": FLAT | {"labels.txt": "1 hen\n0 fox\n"},
    "names by path": SPLIT | {"data.yaml": f"{SPLITS}names: C:\\set\\farm.names\n", "farm.names": NAMES},
    "names left out": SPLIT | {"farm.yml": f"{SPLITS}nc: 2\n", "classes.txt": NAMES},
    "yaml of another name": SPLIT | {"farm.yaml": (SPLITS + YAML_NAMES).replace("\n", "\r"), "hyp.yaml": "lr0: 0.01\n"},
    "one folder down": {f"export/{name}": text for name, text in (SPLIT | {"data.yaml": SPLITS + YAML_NAMES}).items()},
    "cvat yolo 1.1": beside("obj_train_data/", "obj_Validation_data/")
    | {
        "obj.data": "classes = 2\ntrain = data/train.txt\nValidation = data/Validation.txt\nnames = data/obj.names\n",
        "obj.names": NAMES,
        "train.txt": "data/obj_train_data/a.jpg\n",
        "Validation.txt": "data/obj_Validation_data/b.jpg\n",
    },
    "cvat ultralytics": SPLIT
    | {
        "data.yaml": f"path: .\nTrain: Train.txt\nnight: night.txt\n{YAML_NAMES}",
        "Train.txt": "data/images/train/a.jpg\n",
        "night.txt": "data/images/val/b.jpg\n",
        "labels/val/b.txt": "1 0.5 0.5 0.5 0.5 17\n",
    },
    "roboflow darknet": beside("train/", "valid/")
    | {f"{split}/_darknet.labels": NAMES for split in ("train", "valid")},
    "roboflow oriented": ROBOFLOW
    | {
        "train/labelTxt/a.txt": "40 40 60 40 60 60 40 60 fox 0",
        "valid/labelTxt/b.txt": "100 25 150 50 100 75 50 50 hen 0",
    },
    "annotations folder": {name.replace("labels", "annotations"): text for name, text in SPLIT.items()}
    | {"data.yaml": SPLITS + YAML_NAMES},
    "photos folder": {name.replace("images", "photos"): text for name, text in FLAT.items()} | {"obj.names": NAMES},
    "labels in both places": {"images/a.jpg": None, "images/b.jpg": None, "labels/a.txt": FOX, "images/b.txt": HEN}
    | {"labels/b.txt": "", "data.yaml": f"train: images\n{YAML_NAMES}"},
    "a split of any name": beside("day/", "dark/")
    | {"data.yaml": f"train: day\nholdout: dark\nweights: best.pt\nsave_dir: runs\n{YAML_NAMES}"}
    | {"best.pt": b"\x80\x02", "runs/plot.jpg": None},
    "windows paths": SPLIT | {"data.yaml": f"train: D:\\farm\\images\\train\nval: D:\\farm\\images\\val\n{YAML_NAMES}"},
    "paths from the project": SPLIT
    | {"data.yaml": f"train: datasets/farm/images/train/\nval: ./farm/images/val\n{YAML_NAMES}"},
    "lists from elsewhere": SPLIT
    | {
        "data.yaml": f"path: /content/farm\ntrain: lists/train.txt\nval: /content/farm/lists/val.txt\n{YAML_NAMES}",
        "lists/train.txt": "/content/farm/images/train/a.jpg\r\n",
        "lists/val.txt": "b.jpg\n",
    },
}


@pytest.fixture
def export(write, photo, tmp_path):
    def export(files):
        for name, text in files.items():
            photo(f"set/{name}", (200, 100)) if text is None else write(f"set/{name}", text)
        return tmp_path / "set"

    return export


@pytest.mark.parametrize("files", EXPORTS.values(), ids=EXPORTS)
def test_every_export_gives_the_same_objects(export, files):
    scenes = read_scenes(export(files))
    found = {row["image_id"]: (row["objects"]["label"], row["objects"]["bbox"]) for row in scenes}
    assert found == {"a": (["fox"], [[40, 40, 20, 20]]), "b": (["hen"], [[50, 25, 100, 50]])}
    assert not report_of(scenes).skipped


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (FLAT, "needs its class names"),
        (FLAT | {"classes.txt": "fox\n\nhen\n"}, "line 2: is empty"),
        (SPLIT | {"one.yaml": YAML_NAMES, "two.yaml": YAML_NAMES}, "several descriptions.*one.yaml, two.yaml"),
        (SPLIT | {"labels/train/classes.txt": NAMES, "labels/val/classes.txt": "hen\nfox"}, "different lists"),
        (ROBOFLOW, "no image has an object.*no label file was found"),
        (ROBOFLOW | {"train/old/a.txt": FOX, "train/new/a.txt": HEN}, "could be those in train/new or train/old"),
    ],
    ids=range(6),
)
def test_a_set_that_is_in_doubt_is_refused(export, files, message):
    with pytest.raises(InputError, match=message):
        read_scenes(export(files))


def test_no_split_borrows_the_photos_or_labels_of_another(export):
    files = {"images/train/1.jpg": None, "images/val/1.jpg": None, "train_labels/1.txt": FOX}
    folder = export(files | {"data.yaml": f"{SPLITS}test: /old/test/images\n{YAML_NAMES}"})
    scenes = read_yolo(folder)
    assert [row["objects"]["label"] for row in scenes] == [["fox"], []]
    assert report_of(scenes).skipped["split whose photos aren't where data.yaml says"].places == ["test"]


def test_labels_that_are_left_unread_are_reported(export):
    folder = export(SPLIT | {"data.yaml": f"train: images/train\n{YAML_NAMES}", "images/train/a.txt": HEN})
    (unread,) = report_of(read_yolo(folder)).skipped.values()
    assert unread.places == ["images/train/a.txt", "labels/val/b.txt"]


def test_a_renamed_class_is_seen(export):
    read_yolo(export(FLAT | {"classes.txt": NAMES}))
    assert read_yolo(export({"classes.txt": "cat\nhen\n"}))[0]["objects"]["label"] == ["cat"]
