"""A `datasets.Dataset` gives the rows that its file would."""

import pytest
from datasets import Dataset, DatasetDict

from askwell.data import InputError, join_scenes, read_coco, read_games, read_questions, read_scenes

VQG = {"image_id": [9, 12], "image_url": ["u", "v"], "questions": ["Who is that?---Why?", "When?"]}


def by_column(records):
    return {key: [record.get(key) for record in records] for key in records[0]}


def test_games_as_the_json_loader_and_the_hub_store_them(write, official_game):
    second = {key: value for key, value in official_game.items() if key != "status"} | {"id": 2, "object_id": 11}
    expected = read_games(path := write("games.jsonl", [official_game, second]))
    hub = [
        {key: value for key, value in game.items() if key != "object_id"}
        | {"target_id": game["object_id"], "qas": by_column(game["qas"]), "objects": by_column(game["objects"])}
        for game in (official_game, second)
    ]
    for dataset in (Dataset.from_list([official_game, second]), Dataset.from_list(hub).with_format("numpy"), expected):
        assert read_games(dataset).to_list() == expected.to_list()
        assert list(read_games(dataset.select([1, 0]), status=["success"])["game_id"]) == ["2", "1"]
        assert read_scenes(dataset).to_list() == read_scenes(path).to_list()


def test_a_bad_game_is_refused_by_its_row(official_game):
    with pytest.raises(InputError, match="the dataset, row 2: object_id is missing"):
        read_games(Dataset.from_list([official_game, official_game | {"object_id": None}]))
    uneven = {"question": ["is it red?", "is it big?"], "answer": ["Yes"]}
    with pytest.raises(InputError, match="row 1: its lists of question, answer differ in length"):
        read_games(Dataset.from_list([official_game | {"qas": uneven}]))
    with pytest.raises(InputError, match=r"one split as a datasets\.Dataset, not a DatasetDict"):
        read_games(DatasetDict(train=Dataset.from_list([official_game])))


def test_vqg_rows_are_read_and_joined(write, instances):
    dataset = Dataset.from_dict(VQG)
    assert read_questions(dataset.select([1, 0])).to_list() == [
        {"image_id": "12", "questions": ["When?"], "captions": []},
        {"image_id": "9", "questions": ["Who is that?", "Why?"], "captions": []},
    ]
    (joined,) = join_scenes(dataset, read_coco(write("coco.json", instances)))
    assert (joined["file_name"], joined["questions"]) == ("park.jpg", ["Who is that?", "Why?"])
    with pytest.raises(InputError, match="the dataset: a table needs a column called image_id"):
        read_questions(dataset.select_columns("questions"))
