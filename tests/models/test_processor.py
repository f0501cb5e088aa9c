import warnings
from dataclasses import replace

import numpy as np
import pytest

from askwell.core.errors import InputError
from askwell.core.records import Turn
from askwell.core.tokens import ANSWER_TOKENS, PAD, QUESTION_MARK, START, STOP, UNKNOWN
from askwell.models.processor import AskwellProcessor
from tests.tiny import random_scenes, tiny_processor


def test_the_vocabulary_has_common_words_and_every_category():
    processor = AskwellProcessor.build(["Is it red?", "is it big", "is he?"], {"Hex_Bolt": ""}, min_count=2)
    assert processor.words[8:] == ["is", "it", "hex", "bolt"]


def test_text_comes_back_as_it_would_be_typed_in_lower_case():
    text = "What\u2019s that, a T-shirt ??"
    processor = tiny_processor([text])
    assert processor.decode_questions(processor.encode_questions([text])) == ["what's that, a t-shirt?"]


def test_text_that_looks_like_special_tokens_stays_text():
    ids = tiny_processor().encode_questions(["<yes> dog? <stop>"])[0].tolist()
    assert ids == [UNKNOWN, tiny_processor().word_ids["dog"], UNKNOWN, QUESTION_MARK]


def test_a_long_question_is_cut_but_keeps_its_mark():
    processor = tiny_processor()
    assert processor.decode_questions(processor.encode_questions(["is it on the left"], max_length=3)) == ["is it?"]


def test_dialogues_are_padded_and_can_end_in_a_stop():
    processor = tiny_processor()
    dog = processor.word_ids["dog"]
    questions, answers = processor.encode_dialogues([[Turn("dog?", "n/a")], []], stop=True)
    assert questions.tolist() == [[[dog, QUESTION_MARK], [STOP, PAD]], [[STOP, PAD], [PAD, PAD]]]
    assert answers.tolist() == [[2, -1], [-1, -1]]
    inputs = processor(random_scenes(2), [[Turn("dog?", "no")], []])
    assert inputs["input_ids"].tolist() == [[START, dog, QUESTION_MARK, ANSWER_TOKENS[1]], [PAD, PAD, PAD, START]]
    with pytest.raises(InputError, match="maybe"):
        processor.encode_dialogues([[Turn("dog?", "maybe")]])


def test_labels_match_by_name_and_an_unknown_one_warns_once():
    processor, (scene,) = tiny_processor(), random_scenes(1, fewest=3, most=3)
    objects = [replace(item, label=label) for item, label in zip(scene.objects, ["DOG", "yeti", "yeti"], strict=True)]
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        batch = processor.encode_scenes([replace(scene, objects=tuple(objects))] * 2)
    assert batch.categories[0].tolist() == [2, 0, 0]
    assert ["yeti" in str(warning.message) for warning in caught] == [True]


def test_return_tensors_chooses_among_tensors_arrays_and_lists():
    processor, scenes = tiny_processor(), random_scenes(2)
    tensors, arrays, lists = (processor(scenes, return_tensors=kind) for kind in ("pt", "np", None))
    for name, tensor in processor(scenes).items():
        assert tensors[name].equal(tensor) and isinstance(arrays[name], np.ndarray)
        assert arrays[name].tolist() == lists[name] == tensor.tolist()
    with pytest.raises(InputError, match="return_tensors"):
        processor(scenes, return_tensors="tf")
