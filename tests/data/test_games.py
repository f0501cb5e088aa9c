import gzip
import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from askwell.core.limits import MAX_LINE_CHARACTERS, MAX_OBJECTS, MAX_QUESTION_CHARACTERS, MAX_TURNS
from askwell.data import Box, Game, InputError, Scene, SceneObject, Turn, read_games, write_games
from askwell.data.rows import report_of

OBJECTS = (SceneObject("dog", Box(0, 5, 20, 30), "11"), SceneObject("kite", Box(50.5, 10, 10, 10), "12"))
TURNS = (Turn("is it a dog?", "no"), Turn("is it red?", "n/a"))
GAME = Game(Scene(100, 80, OBJECTS, "9", "park.jpg"), 1, TURNS, "success", "1")


def games_in(path, status=None):
    return [Game.from_row(row) for row in read_games(path, status)]


@pytest.mark.parametrize("name", ["games.jsonl", "games.jsonl.gz"])
def test_reads_the_first_schema(write, official_game, name):
    assert games_in(write(name, [official_game])) == [GAME]


def test_reads_the_second_schema(write, official_game):
    game = {
        "dialogue_id": 1,
        "status": "success",
        "picture_id": 9,
        "picture": {"width": 100, "height": 80, "file_name": "park.jpg"},
        "object_id": 12,
        "qas": [{"q": "is it a dog?", "a": "No"}, {"q": "is it red?", "a": "N/A"}],
        "objects": {str(item.pop("id")): item for item in official_game["objects"]},
    }
    assert games_in(write("games.jsonl", [game])) == [GAME]


def test_an_untidy_file_gives_the_same_game(write, official_game):
    official_game |= {"id": "1", "object_id": "12", "status": "Success"}
    official_game["image"] |= {"id": 9.0, "width": "100"}
    official_game["qas"][0]["answer"], official_game["qas"][1]["answer"] = "NO", "NA"
    path = write("games.txt", f"\ufeff\r\n{json.dumps(official_game)}\r\n  \r\n")
    assert games_in(path) == [GAME]
    assert report_of(read_games(path)).lines() == []


def test_keeps_only_the_statuses_asked_for(write, official_game):
    statuses = ["success", "failure", "incomplete", "success"]
    path = write("games.jsonl", [official_game | {"id": n, "status": status} for n, status in enumerate(statuses)])
    assert [game.game_id for game in games_in(path, {"success", "incomplete"})] == ["0", "2", "3"]
    assert games_in(path, []) == []
    with pytest.raises(InputError, match="'won' is not a game status"):
        read_games(path, ["won"])


def test_the_target_is_still_itself_after_objects_are_left_out(write, official_game):
    official_game["objects"][:0] = [
        {"id": 1, "category": "dog", "bbox": [3, 3, 0, 9]},
        {"id": 2, "category": "dog", "bbox": [3, 3, 9, 9], "iscrowd": 1},
    ]
    path = write("games.jsonl", [official_game])
    assert games_in(path) == [GAME]
    assert report_of(read_games(path)).lines() == [
        "skipped 1: crowd region (line 1, object 2)",
        "skipped 1: box of no size, or outside its image (line 1, object 1)",
    ]


@pytest.mark.parametrize("ending", ["", "\n", "\n\n"])
def test_a_lost_target_and_a_last_line_cut_short_are_reported(write, official_game, caplog, ending):
    line = json.dumps(official_game)
    path = write("games.jsonl", f"{json.dumps(official_game | {'object_id': 99})}\n{line}\n{line[:24]}{ending}")
    assert games_in(path) == [GAME]
    assert caplog.messages == [
        f"{path}: skipped 1: game whose target isn't among its objects (line 1)",
        f"{path}: skipped 1: last line cut short (line 3)",
    ]


def test_a_last_line_cut_inside_a_character_is_named(write, official_game):
    path = write("games.jsonl", f'{json.dumps(official_game)}\n{{"qas": [{{"question": "caf\xe9'.encode()[:-1])
    with pytest.raises(InputError, match="is cut short near"):
        read_games(path)


def test_a_broken_line_before_the_last_is_an_error(write, official_game):
    line = json.dumps(official_game)
    with pytest.raises(InputError, match=r"games\.jsonl, line 2: not one whole game"):
        read_games(write("games.jsonl", f"{line}\n{line[:50]}\n{line}\n"))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"qas": [{"question": "big?", "answer": "maybe"}]}, "'maybe' is not an answer"),
        ({"qas": [{"question": "big?"}]}, r"qas\[0\].answer is missing"),
        ({"status": "won"}, "status should be one of"),
        ({"objects": [{"id": 12, "category": "dog"}]}, r"objects\[0\].bbox is missing"),
        ({"objects": {"12": {"category": "dog", "bbox": [0, 0, "wide", 1]}}}, r"objects.12.bbox\[2\]: .*'wide'"),
        ({"objects": [{"id": 12, "category": "dog", "bbox": [0, 0, float("nan"), 1]}]}, "objects.*finite"),
        ({"image": {"id": 9, "width": 0, "height": 80}}, "image.width: .*greater than 0"),
        ({"format_version": 99}, ".*format_version 99 is newer"),
        ({"qas": [{"q": "a?", "a": "No"}] * (MAX_TURNS + 1)}, f"qas: .*at most {MAX_TURNS}"),
        ({"qas": [{"q": "a" * (MAX_QUESTION_CHARACTERS + 1), "a": "No"}]}, f"qas.*at most {MAX_QUESTION_CHARACTERS}"),
        (
            {"objects": {n: {"category": "dog", "bbox": [0, 0, 1, 1]} for n in range(MAX_OBJECTS + 1)}},
            f"objects: .*at most {MAX_OBJECTS}",
        ),
    ],
)
def test_a_bad_game_is_refused_by_line_and_cause(write, official_game, change, message):
    with pytest.raises(InputError, match=rf"games\.jsonl, line 2: {message}"):
        read_games(write("games.jsonl", [official_game, official_game | change]))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "holds no usable records"),
        (b"caf\xe9 au lait\n", "is not UTF-8"),
        (gzip.compress(b" " * 5000)[:-9], "gzip data is damaged or cut short"),
        (gzip.compress(b"x" * (MAX_LINE_CHARACTERS + 1)), "line 1: longer than the limit"),
    ],
    ids=["empty", "latin-1", "cut gzip", "long line"],
)
def test_an_unreadable_file_is_refused(write, content, message):
    with pytest.raises(InputError, match=message):
        read_games(write("games.jsonl", content))


def test_writes_the_official_format(tmp_path):
    assert write_games([GAME], tmp_path / "games.jsonl.gz", extra={"seed": 3}) == 1
    line = json.loads(gzip.decompress((tmp_path / "games.jsonl.gz").read_bytes()))
    assert (line["id"], line["object_id"], line["seed"], line["format_version"]) == (1, 12, 3, 1)
    assert line["image"] == {"id": 9, "width": 100, "height": 80, "file_name": "park.jpg"}
    assert [turn["answer"] for turn in line["qas"]] == ["No", "N/A"]
    assert [(item["category_id"], item["area"]) for item in line["objects"]] == [(1, 600), (2, 100)]


def test_records_without_ids_are_numbered(tmp_path):
    scene = Scene(10, 10, (SceneObject("dog", Box(0, 0, 5, 5)), SceneObject("cat", Box(5, 5, 5, 5))))
    write_games([Game(scene, 1), Game(scene, 0)], tmp_path / "games.jsonl")
    assert [(game.game_id, game.target) for game in games_in(tmp_path / "games.jsonl")] == [("1", 1), ("2", 0)]


def test_an_interrupted_write_keeps_the_old_file(write):
    def interrupted():
        yield GAME
        raise KeyboardInterrupt

    path = write("games.jsonl", "old")
    with pytest.raises(KeyboardInterrupt):
        write_games(interrupted(), path)
    assert [(file.name, file.read_text()) for file in path.parent.iterdir()] == [("games.jsonl", "old")]


names = st.text(st.characters(exclude_categories=["Cs", "Z", "Cc"]), min_size=1, max_size=6)
ids = names | st.from_regex(r"[0-9]{1,20}", fullmatch=True)
boxes = st.builds(Box, st.floats(0, 50), st.floats(0, 50), st.floats(0.01, 50), st.floats(2, 50))  # Not all fractions.
objects = st.builds(SceneObject, names, boxes, ids, st.just("") | names)
turns = st.builds(Turn, st.text(max_size=20), st.sampled_from(["yes", "no", "n/a"]))


@st.composite
def games(draw):
    listed = tuple(draw(st.lists(objects, min_size=1, max_size=4, unique_by=lambda item: item.id)))
    scene = Scene(draw(st.floats(100, 5000)), draw(st.integers(100, 5000)), listed, draw(ids), draw(names))
    status = draw(st.sampled_from(["success", "failure", "incomplete"]))
    return Game(
        scene, draw(st.integers(0, len(listed) - 1)), tuple(draw(st.lists(turns, max_size=3))), status, draw(ids)
    )


@settings(max_examples=60, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))
@given(st.lists(games(), min_size=1, max_size=3), st.sampled_from(["games.jsonl", "games.jsonl.gz"]))
def test_written_games_read_back_equal(tmp_path, written, name):
    write_games(written, tmp_path / name)
    assert games_in(tmp_path / name) == written
