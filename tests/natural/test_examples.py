import numpy as np
import pytest
import torch

from askwell.core.errors import InputError
from askwell.core.records import Box, Scene, SceneObject
from askwell.natural.concepts import directions_of, visual_words
from askwell.natural.examples import Example, load_examples
from askwell.natural.new_words import with_words
from askwell.natural.retrieval import nearest, retrieve
from tests.tiny import random_scenes, tiny_checkpoint
from tests.training.natural_recipes import NATURAL, write_source, write_table


def scene_of(**sides):
    return Scene(100, 100, tuple(SceneObject(label, Box(0, 0, side, side)) for label, side in sides.items()))


def test_rows_find_their_features_by_file_name_and_the_rest_are_counted(tmp_path, caplog):
    table = write_table(tmp_path / "q.csv", ("image", "question"), [("rex.jpg", "Who?"), ("gone.jpg", "Why?")])

    [example] = load_examples(table, features={"tom": np.zeros(2), "rex": np.ones(2)})

    assert (example.questions, example.scene.features.tolist()) == (["Who?"], [1, 1])
    assert "skipped 1: row with neither detections nor features (gone.jpg)" in caplog.text
    with pytest.raises(InputError, match="none of its 2 images"):
        load_examples(table, features={"tom": np.zeros(2)})


def test_detections_replace_annotations_where_there_are_any(tmp_path):
    scenes = random_scenes(2, fewest=1, most=1)

    examples = load_examples(**write_source(tmp_path, "a", NATURAL, scenes), detections={"2": scene_of(kite=5)})

    assert [x.scene.objects[0].label for x in examples] == [scenes[0].objects[0].label, "kite"]
    assert [x.scene.image_id for x in examples] == ["1", "2"]


def test_the_nearest_scene_has_the_same_large_object():
    pool = [scene_of(dog=80, cat=5), scene_of(dog=5, cat=80), scene_of(car=50), scene_of()]

    cosines, places = nearest([scene_of(cat=60, dog=10)], pool, 3)

    assert places[0, :2].tolist() == [1, 0]
    assert cosines[0, 2] == 0


def test_retrieval_returns_what_the_neighbours_agree_on():
    pool = [
        Example(scene_of(dog=50), ["Is he asleep on your sofa again?", "What breed is the dog?"], []),
        Example(scene_of(dog=60), ["What breed is the dog there?", "Who took this?"], []),
        *[Example(scene_of(car=50), ["How fast does it go?"] * 2, [])] * 3,
    ]

    dog, car = retrieve([scene_of(dog=9), scene_of(car=9)], pool, neighbours=2, temperature=0.2)

    assert dog.startswith("What breed is the dog")
    assert car == "How fast does it go?"
    assert retrieve([scene_of(dog=9)], pool, 2, 0.2, lambda _: ["Has it had a walk?"] * 9) == ["Has it had a walk?"]


def test_visual_words_are_those_that_people_share_about_few_images():
    examples = [Example(scene_of(), [f"why is thing{n} here?", "why is it old?"], []) for n in range(20)]
    examples += [Example(scene_of(), ["whose wedding?", "is the wedding over?", "a zorb?", "what zorb?"], [])]

    assert visual_words(examples, {"why", "is", "old", "wedding", "whose", "thing1"}) == ["wedding"]


def test_directions_drop_what_all_texts_and_all_photos_share():
    texts, photos = torch.tensor([[1.0, 5, 2], [-1, 5, -2]]), torch.tensor([[0.0, 0, 3]])

    torch.testing.assert_close(directions_of(texts, photos), torch.tensor([[1.0, 0, 0], [-1, 0, 0]]))


def test_new_words_leave_what_was_learned_as_it_was():
    old = tiny_checkpoint()
    inputs, size = old.processor(random_scenes(2)), len(old.processor.words)

    new = with_words(old, ["orchid", "dogma"])

    assert new.processor.words == [*old.processor.words, "orchid", "dogma"]
    assert "orchid" not in old.processor.tokenizer.get_vocab()
    before, after = (each.models["questioner"](**inputs).logits for each in (old, new))
    torch.testing.assert_close(after[..., :size], before)
