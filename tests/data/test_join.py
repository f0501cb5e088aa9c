import pytest

from askwell.data import InputError, join_scenes, read_coco, read_questions
from askwell.data.image_index import ImageIndex

IMAGES = [
    ("9", "COCO_val2014_000000000009.jpg"),
    ("007", "007.jpg"),
    ("7", "7.jpg"),
    ("1", "pets/Dog.JPG"),
    ("2", "a/twin.png"),
    ("3", "b/twin.png"),
]


@pytest.fixture
def asked(write):
    return lambda *names: read_questions(write("q.csv", "photo,question\n" + "".join(f"{n},On {n}?\n" for n in names)))


@pytest.mark.parametrize(
    ("names", "position"),
    [
        (["9", "0009", "9.0", "000000000009.jpg"], 0),
        (["007", "007.JPG"], 1),
        (["7", "7.jpg"], 2),
        (["1", "dog", "dog.jpg", "C:\\photos\\pets\\Dog.JPG"], 3),
        (["b/twin.png", "./b/twin"], 5),
        (["8", "1.jpg", "strays/Dog.JPG"], None),
    ],
)
def test_an_image_is_found_by_any_of_its_names_and_by_no_other(names, position):
    assert {ImageIndex(IMAGES).find(name) for name in names} == {position}


def test_a_name_that_fits_two_images_is_an_error():
    with pytest.raises(InputError, match="could mean 2 images"):
        ImageIndex(IMAGES).find("twin.png")


def test_rows_take_annotations_or_else_a_photo_and_the_rest_are_counted(asked, write, photo, instances, caplog):
    photos = photo("photos/cat.PNG", (30, 10), orientation=8).parent
    write("photos/broken.jpg", "not a photo")
    questions = asked("park.jpg", "cat.png", "gone", "broken", "09")
    park, cat = join_scenes(questions, read_coco(write("instances.json", instances)), photos)
    assert (park["image_id"], park["objects"]["label"]) == ("9", ["dog", "kite"])
    assert park["questions"] == ["On park.jpg?", "On 09?"]
    assert (cat["image_id"], cat["file_name"], cat["width"], cat["height"]) == ("cat", "cat.PNG", 10, 30)
    assert "skipped 1: row with neither annotations nor a photo (gone)" in caplog.text
    assert "skipped 1: photo that can't be read" in caplog.text


def test_annotations_of_the_stored_pixels_follow_a_scaled_down_photo(asked, write, photo, instances):
    photos = photo("photos/park.jpg", (50, 40), orientation=6).parent
    (row,) = join_scenes(asked("9"), read_coco(write("instances.json", instances)), photos)
    assert (row["width"], row["height"], row["objects"]["bbox"][0]) == (80, 100, [45, 0, 30, 20])


def test_no_match_at_all_is_an_error(asked, photo):
    with pytest.raises(InputError, match=r"no row of the questions has annotations or a photo.*dog"):
        join_scenes(asked("dog"), photos=photo("photos/cat.png").parent)


def test_without_any_source_rows_keep_their_names(asked):
    assert [(row["image_id"], row["objects"]["id"]) for row in join_scenes(asked("007"))] == [("007", [])]
