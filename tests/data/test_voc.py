import pytest

from askwell.data import InputError, read_scenes, read_voc
from askwell.data.rows import report_of


def box(*corners):
    sides = zip(("xmin", "ymin", "xmax", "ymax"), corners, strict=True)
    return "<bndbox>" + "".join(f"<{side}>{value}</{side}>" for side, value in sides) + "</bndbox>"


def document(*objects, size=(200, 100)):
    listed = "".join(f"<object>{each}</object>" for each in objects)
    size = "<size><width>{}</width><height>{}</height></size>".format(*size)
    return f"<annotation><filename>IMG_1.jpg</filename>{size}{listed}</annotation>"


FOX = f"<name> fox </name><part><name>ear</name>{box(1, 1, 5, 5)}</part>{box(10, 20, 50.5, 60)}"


def test_a_folder_or_one_file_gives_objects_without_their_parts(write, photo, tmp_path):
    file = write("set/Annotations/yard.xml", document(FOX))
    photo("set/JPEGImages/yard.jpg")
    (of_folder,), (of_file,) = read_scenes(tmp_path / "set"), read_scenes(file)
    objects = {"id": ["1"], "label": ["fox"], "supercategory": [""], "bbox": [[10, 20, 40.5, 40]]}
    assert of_file == {"image_id": "yard", "file_name": "IMG_1.jpg", "width": 200, "height": 100, "objects": objects}
    assert of_folder == of_file | {"file_name": "JPEGImages/yard.jpg"}


def test_bad_records_are_repaired_or_reported_and_the_rest_go_on(write, photo, tmp_path):
    turned = "<attributes><attribute><name>rotation</name><value>90.0</value></attribute></attributes>"
    write("a.xml", document(f"<name>pen</name>{box(30, 35, 70, 45)}{turned}", "<name>hen</name>", size=(0, 0)))
    photo("a.png", (120, 90))
    write("b.xml", document(FOX)[:-9])
    write("c.xml", document(FOX, size=("", "")))
    (scene,) = scenes = read_voc(tmp_path)
    assert (scene["width"], scene["height"], scene["objects"]["bbox"]) == (120, 90, [[45, 20, 10, 40]])
    assert {reason: found.count for reason, found in report_of(scenes).skipped.items()} == {
        "object without a usable name or bndbox": 1,
        "XML file that can't be used": 2,
    }


def test_files_of_one_name_stay_apart_and_an_edit_is_seen(write, photo, tmp_path):
    for split in ("test", "train"):
        write(f"{split}/xml/1.xml", document(FOX))
        photo(f"{split}/1.jpg")
    assert list(read_voc(tmp_path)["image_id"]) == ["test/1.jpg", "train/1.jpg"]
    write("test/xml/1.xml", document(FOX.replace("fox", "hen")))
    assert read_voc(tmp_path)[0]["objects"]["label"] == ["hen"]


@pytest.mark.parametrize(
    ("text", "message"), [("<annotations><image/></annotations>", "is not Pascal VOC"), (document(), "no image has")]
)
def test_xml_without_objects_is_refused(write, text, message):
    with pytest.raises(InputError, match=message):
        read_scenes(write("annotations.xml", text))


@pytest.mark.parametrize(
    ("named", "photos", "found"),
    [
        ("yard.jpg", ["Annotations/yard.png", "JPEGImages/yard.jpg"], "JPEGImages/yard.jpg"),
        ("C:\\old\\IMG_1.jpg", ["Annotations/yard.png", "JPEGImages/IMG_1.JPG"], "JPEGImages/IMG_1.JPG"),
        ("yard.png", ["Masks/yard.png", "Photos/yard.png"], "Photos/yard.png"),
        ("", ["SegmentationClass/yard.png", "photos/2024/yard.jpg"], "photos/2024/yard.jpg"),
        ("yard.jpg", ["SegmentationClass/yard.png"], "yard.jpg"),
        ("barn.jpg", ["JPEGImages/barn.jpg", "JPEGImages/yard.jpg"], "JPEGImages/yard.jpg"),
    ],
)
def test_the_photo_is_the_named_one_and_neither_a_mask_nor_another_files(write, photo, tmp_path, named, photos, found):
    write("Annotations/barn.xml", document(FOX).replace("IMG_1", "barn"))
    write("Annotations/yard.xml", document(FOX).replace("IMG_1.jpg", named))
    for name in photos:
        photo(name)
    assert read_voc(tmp_path)[1]["file_name"] == found


def test_swapped_corners_are_put_in_order(write):
    scenes = read_voc(write("a.xml", document(*(f"<name>pen</name>{box(*x)}" for x in [(9, 2, 4, 8), (9, 8, 4, 2)]))))
    assert scenes[0]["objects"]["bbox"] == [[4, 2, 5, 6]] * 2
    assert report_of(scenes).noted["box with swapped corners, put in order"].count == 2


@pytest.mark.parametrize(
    ("declared", "codec"),
    [("gb2312", "gbk"), ("utf8", "utf-8"), ("UTF8", "utf-8-sig"), ("Shift_JIS", "sjis"), ("UTF-16", "utf-16")],
)
def test_a_declared_encoding_is_followed(write, declared, codec):
    text = f"<?xml version='1.0' encoding='{declared}'?>\n{document(FOX.replace('fox', '山'))}"
    assert read_voc(write("a.xml", text.encode(codec)))[0]["objects"]["label"] == ["山"]
