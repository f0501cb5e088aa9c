"""The game with a chat model that gives lined-up replies, so that the belief can be worked out by hand."""

import json

import pytest
from PIL import Image

from askwell import ChatError, GuessWhatPipeline, InputError
from askwell.writers.chat.prompting import jpeg_base64
from tests.tiny_checkpoints import save_game
from tests.tiny_visual import tiny_visual

BOXES = [{"xmin": 10 + 25 * n, "ymin": 10, "xmax": 30.1 + 25 * n, "ymax": 40} for n in range(4)]
SCENE = {"width": 120, "height": 50, "objects": [{"label": "cup", "box": box} for box in BOXES]}
PHOTO = Image.new("RGB", (120, 50), "teal")
LEFT = {"question": "¿Está a la izquierda?", "yes": {"1": 1, "2": 1}}
RED = {"question": "¿Es la roja?", "yes": {"1": 1}}
USELESS = {"question": "¿Es una taza?", "yes": dict.fromkeys("1234", 1)}


class Script:
    def __init__(self, *replies):
        self.replies, self.prompts, self.photos = list(replies), [], []

    def __call__(self, messages):
        *photo, text = content if isinstance(content := messages[0]["content"], list) else [{"text": content}]
        self.prompts.append(text["text"]), self.photos.append(photo)
        return json.dumps(self.replies.pop(0))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return save_game(tmp_path_factory.mktemp("game"))


@pytest.fixture
def playing(folder):
    def start(*replies, **options):
        return GuessWhatPipeline.load(folder, writer=(model := Script(*replies)), confidence=0.9, **options), model

    return start


def next_move(game, move, history, answer, **options):
    history.append({key: move[key] for key in ("question", "kind", "choices", "points_at")} | {"answer": answer})
    return game(json.loads(json.dumps(move["scene"])), history=history, **options)


def test_the_planner_takes_the_even_split_and_a_bare_answer_needs_no_reading(playing):
    game, model = playing({"yes_no": [USELESS, RED, LEFT]}, {"yes_no": [LEFT, RED]}, language="Spanish")
    move, history = game(SCENE | {"image": PHOTO}), []
    assert move["question"] == LEFT["question"] and "Ask in Spanish" in model.prompts[0]
    move = next_move(game, move, history, "yes")
    assert move["belief"] == pytest.approx([0.485, 0.485, 0.015, 0.015]) and move["question"] == RED["question"]
    assert move["missing"] == pytest.approx(0.4 * 0.5 / (2 + 0.4 * 0.5))
    assert '"replies"' not in model.prompts[1] and model.photos[1], "the scene carries the photo to later turns"
    move = next_move(game, move, history, "yes")
    assert (move["status"], move["guess"], len(model.prompts)) == ("found", 0, 2)


def test_a_clear_request_ends_the_game_in_one_call(playing):
    game, _ = playing({"request": {"boxes": {"3": 0.99}, "unboxed": 0.01}, "yes_no": [LEFT]})
    move = game(SCENE | {"objects": SCENE["objects"] * 4}, hint="pásame la taza azul", confidence=0.98)
    assert (move["status"], move["question"], move["guess"]) == ("found", None, 2)
    assert game(move["scene"], hint="pásame la taza azul")["belief"] == move["belief"]


def test_a_request_for_a_thing_without_a_box_is_not_found(playing):
    game, _ = playing({"request": {"boxes": {}, "unboxed": 0.95}})
    assert game(SCENE, hint="die Gabel")["status"] == "not_found"


def test_a_reply_is_read_once_with_its_description(playing):
    read = {"turn": 1, "yes": 0.1, "no": 0.7, "description": "la azul", "fit": {"boxes": {"2": 0.5, "4": 0.5}}}
    game, model = playing({"yes_no": [RED]}, {"replies": [read], "yes_no": [LEFT]})
    move, history = game(SCENE, confidence=0.8), []
    move = next_move(game, move, history, "creo que no, la azul")
    assert (move["heard"][0]["answer"], move["heard"][0]["hint"]) == ("no", "la azul")
    weights = [0.002 * (0.1 * 0.97 + 0.7 * 0.03 + 0.05), *(x * (0.003 + 0.679 + 0.05) for x in (0.5, 0.002, 0.5))]
    assert move["belief"] == pytest.approx([weight / sum(weights) for weight in weights], rel=1e-4)
    move = next_move(game, move, history, "no")
    assert (move["status"], move["guess"], move["heard"][0]["hint"], len(model.prompts)) == ("found", 3, "la azul", 2)


def test_each_kind_is_asked_only_if_the_caller_can_show_it(playing):
    options = [{"phrase": f"la {n}", "boxes": {n: 1}} for n in "1234"]
    advice = {
        "yes_no": [RED],
        "choice": {"question": "¿Cuál?", "options": options},
        "open": "¿Cómo?",
        "point": "¿Esta?",
    }
    read = {"replies": [{"turn": 1, "choice": 2, "fit": {"boxes": {"2": 1}}}]}
    game, model = playing(*[advice] * 4, read)
    kinds = [["yes_no"], ["yes_no", "open"], ["point"], ["yes_no", "open", "choice", "point"]]
    moves = [game(SCENE, kinds=each) for each in kinds]
    assert [move["kind"] for move in moves] == ["yes_no", "open", "point", "choice"]
    assert moves[3]["choices"] == ["la 1", "la 2", "la 3", "la 4"] and '"choice"' not in model.prompts[0]
    assert next_move(game, moves[2], [], "yes", kinds=["point"])["guess"] == moves[2]["points_at"]
    move = next_move(game, moves[3], [], "la segunda")
    assert (move["status"], move["guess"], move["heard"][0]["choice"]) == ("found", 1, 1)


def test_what_was_said_of_other_boxes_is_asked_for_anew(playing):
    read = {"replies": [{"turn": 1, "yes": 1, "fit": {"boxes": {"4": 1}}}]}
    game, model = playing({"yes_no": [RED]}, read)
    move = game(SCENE)
    move["scene"]["objects"].reverse()
    assert next_move(game, move, [], "yes")["guess"] == 3 and "In the turns [1]" in model.prompts[1]


def test_the_request_is_read_once_although_a_scene_dict_rounds_the_boxes(playing):
    box = {"xmin": 10, "ymin": 10, "xmax": 30.6 + 1e-10, "ymax": 40}  # 51.5 thousandths wide, give or take.
    boxes = [box, box | {"xmax": 30.6 - 1e-10}]
    scene = SCENE | {"width": 400, "objects": [{"label": "cup", "box": each} for each in boxes]}
    game, _ = playing({"request": {"boxes": {"1": 1}}})
    assert game(game(scene, hint="la roja")["scene"], hint="la roja")["status"] == "found"


def test_the_model_is_told_when_the_thing_probably_has_no_box(playing):
    game, model = playing({"request": {"boxes": {"1": 0.1}, "unboxed": 1}, "yes_no": [RED]}, {"yes_no": [LEFT]})
    next_move(game, game(SCENE, hint="die Gabel"), [], "n/a", hint="die Gabel")
    assert f"without a box: {0.4 / (0.4 + 0.1 + 0.006):.0%}" in model.prompts[1] and "] 20%" in model.prompts[1]


def test_a_crowded_photo_is_also_sent_without_its_numbers(playing):
    game, model = playing(*[{"yes_no": [LEFT, RED]}] * 3)
    game(SCENE | {"image": PHOTO})
    next_move(game, game(SCENE | {"image": PHOTO, "objects": SCENE["objects"] * 5}), [], "yes")
    assert [len(each) for each in model.photos] == [1, 2, 2]
    assert ["plain photo" in each for each in model.prompts] == [False, True, True]
    assert [each["image_url"]["url"].endswith(jpeg_base64(PHOTO)) for each in model.photos[2]] == [True, False]


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ({"yes_no": [{"question": "¿Es?", "yes": {"5": 1}}]}, "there is no box 5"),
        ({"yes_no": [{"question": "¿Es?", "yes": {"1": 90}}]}, "yes_no.0.yes.1: .* less than or equal to 1"),
        ({"answer": "I can't"}, 'it lacks "yes_no"'),
    ],
)
def test_a_malformed_reply_is_an_error_after_a_second_try(playing, reply, cause):
    with pytest.raises(ChatError, match=f"Script: .*{cause}"):
        playing(reply, reply)[0](SCENE)


def test_a_callers_memory_cannot_name_a_file(playing, tmp_path):
    PHOTO.save(path := tmp_path / "private.png")
    with pytest.raises(InputError, match=r"memory\.chat\.photo"):
        playing()[0](SCENE | {"memory": {"chat": {"photo": str(path)}}})


def test_another_language_needs_a_chat_model(folder):
    with pytest.raises(InputError, match="For German, give a ChatModel"):
        GuessWhatPipeline.load(folder, language="German")


def test_the_finder_gets_the_request_in_english(tmp_path, monkeypatch):
    model, checkpoint = Script({"thing": "red cup"}, {"request": {"boxes": {"1": 1}}}), tiny_visual(tmp_path)
    models, hints = checkpoint.models, []
    game = GuessWhatPipeline(
        models["questioner"], checkpoint.processor, companions=models, writer=model, confidence=0.9
    )
    read = game.reader.read
    monkeypatch.setattr(game.reader, "read", lambda _, hint, **options: hints.append(hint) or read(SCENE, **options))
    assert game(PHOTO, hint="la taza roja")["guess"] == 0 and hints == ["red cup"] and len(model.prompts) == 2
