import pytest

from askwell.data import InputError, read_scenes, read_yolo
from askwell.data.rows import report_of


@pytest.fixture
def folder(write, photo, tmp_path):
    write("data.yaml", "path: /another/machine\ntrain: images/train\nval: images/val\nnames: [dog, no]\n")
    photo("images/train/a.JPG", (200, 100))
    photo("images/val/b.jpg", (200, 100), orientation=6)
    write("labels/train/a.txt", "0 0.25 0.5 0.1 0.2\r\n\r\n1 0.1 0.1 0.5 0.2 0.3 0.6\r\n")
    write("labels/val/b.txt", "0 0.5 0.5 1 0.5 0.93\n")
    return tmp_path


def test_boxes_and_polygons_become_pixels_of_the_upright_photo(folder):
    a, b = read_scenes(folder)
    assert (a["image_id"], a["file_name"], a["objects"]["label"]) == ("a", "images/train/a.JPG", ["dog", "no"])
    assert a["objects"]["bbox"] == [[40, 40, 20, 20], [20, 10, 80, 50]]
    assert (b["width"], b["height"], b["objects"]["bbox"]) == (100, 200, [[0, 50, 100, 100]])


def test_one_split_can_be_read_alone(folder):
    assert list(read_yolo(folder / "data.yaml", split="val")["image_id"]) == ["b"]
    with pytest.raises(InputError, match="has no split 'test'; it has train, val"):
        read_yolo(folder, split="test")


def test_an_edited_label_is_seen(folder, write):
    read_yolo(folder)
    write("labels/val/b.txt", "1 0.5 0.5 1 0.5 0.93\n")
    assert read_yolo(folder)[1]["objects"]["label"] == ["no"]


def test_an_export_with_numbered_names_and_paths_that_lead_out_of_it(write, photo, tmp_path):
    write("set/data.yaml", "train: ../train/images\nval: ../valid/images\ntest: ../test/images\nnames:\n  5: cup\n")
    for split in ("train", "valid"):
        photo(f"set/{split}/images/1.png")
        write(f"set/{split}/labels/1.txt", "5 0.5 0.5 0.5 0.5")
    scenes = read_yolo(tmp_path / "set")
    assert list(scenes["image_id"]) == ["train/images/1.png", "valid/images/1.png"]
    assert report_of(scenes).lines() == ["skipped 1: split whose photos aren't where data.yaml says (test)"]


def test_a_bad_photo_and_a_stray_label_are_reported_and_the_rest_go_on(folder, write, photo):
    write("images/train/broken.jpg", "not a photo")
    write("labels/train/gone.txt", "0 0.5 0.5 0.1 0.1")
    photo("images/train/empty.png")
    scenes = read_yolo(folder)
    report = report_of(scenes)
    assert list(scenes["image_id"]) == ["a", "empty", "b"]
    assert report.skipped["label file without a photo"].places == ["labels/train/gone.txt"]
    assert "broken.jpg" in report.skipped["photo that can't be read"].places[0]
    assert report.noted["image without objects, kept"].places == ["images/train/empty.png"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("2 0.5 0.5 0.1 0.1", "class 2 isn't among the 2 names"),
        ("0 50 50 10 10", "coordinates should be fractions"),
        ("0 0.5 nan 0.1 0.1", "coordinates should be fractions"),
        ("0 0,5 0,5 0,1 0,1", "expected numbers"),
        ("0 0.5 0.5", "found 3 numbers"),
    ],
)
def test_a_bad_label_is_refused_by_file_and_line(folder, write, line, message):
    write("labels/val/b.txt", f"\n{line}\n")
    with pytest.raises(InputError, match=rf"b\.txt, line 2: .*{message}"):
        read_yolo(folder)


def test_keypoints_are_not_taken_for_a_polygon(folder, write):
    write("data.yaml", "val: images/val\nkpt_shape: [2, 2]\nnames: [dog]\n")
    write("labels/val/b.txt", "0 0.5 0.5 1 0.5 0.1 0.1 0.2 0.2\n")
    assert read_yolo(folder)[0]["objects"]["bbox"] == [[0, 50, 100, 100]]


@pytest.mark.parametrize(
    ("lines", "box"),
    [
        ("0 0.5 0.5 1 0.5 0.93 1", [0, 50, 100, 100]),
        ("0 0.5 0.5 1 0.5 0.93 17", [0, 50, 100, 100]),
        ("0 0.9 0.5 0.4 0.5 0.93 1\n0 0.1 0.1 0.1 0.1 0.5 2", [70, 50, 30, 100]),
        ("0 0.5 0.5 1 0.5 0.93 1.0", [50, 100, 50, 100]),
        ("0 0.1 0.5 0.9 0.5 0.5 1", [10, 100, 80, 100]),
        ("0 0.5 0.5 1 0.5 0.93 1\n0 0 0 1 0 1 1 0 1", [50, 100, 50, 100]),
    ],
)
def test_a_confidence_and_a_tracks_id_are_told_from_a_triangle(folder, write, lines, box):
    write("labels/val/b.txt", lines)
    assert read_yolo(folder)[1]["objects"]["bbox"][0] == pytest.approx(box)
