"""The Play tab in a browser, with tiny models and a stand-in detector."""

import re
from itertools import combinations

import pytest
from PIL import Image

from askwell import GuessWhatPipeline
from askwell.core.records import Box, Scene, SceneObject
from askwell.data.scene_dicts import scene_to_dict
from tests.app import browser
from tests.app.browser import MARKUP, PHONE, both_speeds, button, expect, press_twice, serving, settle, tab_to, upload
from tests.tiny_checkpoints import save_game
from tests.tiny_vision import noise_photo

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore:The model doesn't know the label")]

OBJECTS = (
    SceneObject("dog", Box(2, 2, 16, 20)),
    SceneObject(MARKUP, Box(24, 10, 16, 20)),
    SceneObject("cat", Box(44, 20, 16, 20)),
)
CROWD = (
    *(SceneObject("person", Box(100 + 14 * index, 150 + 3 * index, 70, 220)) for index in range(10)),
    *(SceneObject("cup", Box(330 + 19 * (index % 3), 200 + 19 * (index // 3), 16, 16)) for index in range(9)),
)
JUST_ASK = "I'd rather you asked"


class Recording(GuessWhatPipeline):
    """Keeps each call's options. `moves` has changes to the move after so many answers."""

    calls: list
    moves: dict

    def __call__(self, inputs, **options):
        self.calls.append(options)
        move = super().__call__(inputs, **options | {"labels": None})
        return move | self.moves.get(len(move["heard"]), {})


def detect(photo):
    """Finds nothing in a photo of one colour, a crowd in a large one, and three objects in any other."""
    objects = () if photo.getcolors(1) else CROWD if photo.width > 64 else OBJECTS
    return scene_to_dict(Scene(*photo.size, objects))["objects"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("app")
    noise_photo(1).save(folder / "three.png")
    noise_photo(2).resize((640, 480)).save(folder / "crowd.png")
    Image.new("RGB", (640, 480), "white").save(folder / "wall.png")
    (folder / "notes.jpg").write_text("not a photo")
    return folder


@pytest.fixture(scope="module")
def game(folder):
    return Recording.load(save_game(folder), detector=detect)


@pytest.fixture(scope="module")
def server(game):
    with serving(game=game) as site:
        yield site


@pytest.fixture
def site(server, game):
    game.calls, game.moves = [], {}
    yield server
    server.end_test()
    assert server.errors == []


def press(page, *names):
    for name in names:
        settle(page)
        browser.press(page, name)


def started(site, photo, **options):
    page = site.visit(**options)
    upload(page, photo)
    expect(prompt(page)).to_have_text("What are you looking for?")
    return page


def prompt(page):
    return page.locator("#play .prompt")


def labels(page):
    return page.locator(".chip[data-object] span")


def say(page, words):
    page.locator("#play").get_by_label("Your answer").fill(words)
    press(page, "Send")


def expect_answers(page, *answers):
    expect(page.locator("#play .dialogue b")).to_have_text(list(answers))


def draw(page, start, end, name=""):
    press(page, "Draw a box")
    frame = page.locator("#play .sketch").bounding_box()
    for step, (x, y) in zip((page.mouse.down, page.mouse.up), (start, end), strict=True):
        page.mouse.move(frame["x"] + x * frame["width"], frame["y"] + y * frame["height"])
        step()
    page.get_by_label("What is it?").fill(name)
    press(page, "Add it")


def test_a_request_and_the_answers_reach_the_player_while_another_visitor_plays(site, folder, game):
    page, other, typed = started(site, folder / "three.png"), site.visit(), f"Nope, on the left {MARKUP}"
    game.moves = {turn: {"question": f"{turn} {MARKUP}?", "kind": "yes_no", "status": "asking"} for turn in range(3)}
    press(other, "Use the example", JUST_ASK, "No")
    expect(labels(page)).to_have_text(["dog", MARKUP, "cat"])
    say(page, "the cat")
    expect(prompt(page)).to_have_text(f"0 {MARKUP}?")
    press(page, "Yes")
    say(page, typed)
    expect_answers(page, "Yes", "No")
    expect(page.locator("#play .dialogue q")).to_have_text(["the cat", typed])
    assert (game.calls[-1]["hint"], game.calls[-1]["kinds"]) == ("the cat", ["yes_no", "choice", "open", "point"])
    assert [turn["answer"] for turn in game.calls[-1]["history"]] == ["yes", typed]
    expect_answers(other, "No")
    expect(labels(other)).to_have_count(8)


def test_every_kind_of_question_is_shown_and_a_click_ends_the_game(site, folder, game):
    asking, choices = {"status": "asking", "choices": None, "points_at": None}, ["the dog", "the cat"]
    game.moves = {
        0: asking | {"question": "the dog, or the cat?", "kind": "choice", "choices": choices},
        1: asking | {"question": "which one do you mean?", "kind": "open"},
        2: asking | {"question": "this one?", "kind": "point", "points_at": 2},
        3: asking | {"question": "is it red?", "kind": "yes_no"},
    }
    page = started(site, folder / "three.png")
    press(page, JUST_ASK)
    expect(page.locator(".options button")).to_have_text([*choices, "Neither", "Not sure"])
    press(page, "the cat")
    expect(page.locator(".options button")).to_have_text(["Not sure"])
    say(page, "the small one")
    expect(page.locator("#play .box.lit")).to_have_attribute("data-object", "2")
    press(page, "No")
    expect(prompt(page)).to_have_text("is it red?")
    sent = [(turn["kind"], turn["choices"], turn.get("points_at")) for turn in game.calls[-1]["history"]]
    assert sent == [("choice", choices, None), ("open", None, None), ("point", None, 2)]
    settle(page)
    page.locator("#play .box[data-object='0']").click()
    expect(prompt(page)).to_have_text("You chose dog (1).")


@both_speeds
def test_a_double_click_answers_once_and_undoes_once(site, game, delay):
    game.moves = {turn: {"question": f"{turn}?", "kind": "yes_no", "status": "asking"} for turn in range(9)}
    page, site.delay = site.visit(), delay
    press(page, "Use the example", JUST_ASK)
    settle(page)
    press_twice(page, "Yes")
    press(page, "No", "Not sure")
    expect_answers(page, "Yes", "No", "Not sure")
    settle(page)
    press_twice(page, "Undo")
    settle(page)
    expect_answers(page, "Yes", "No")


def test_a_late_reply_never_replaces_a_newer_screen(site, folder):
    page, held = site.visit(), site.gate("game")
    upload(page, folder / "three.png")
    assert held.reached.wait(30)
    browser.press(page, "Use the example")
    expect(labels(page)).to_have_count(8)
    held.opened.set()
    settle(page)
    expect(labels(page)).to_have_count(8)


def test_a_refusal_stays_on_screen_while_the_models_play(site, folder, game):
    game.moves = {turn: {"question": f"is it a dog? {turn}", "kind": "yes_no", "status": "asking"} for turn in range(3)}
    game.moves[3] = {"question": None, "status": "found", "guess": 2}
    page = started(site, folder / "three.png")
    page.get_by_label("Watch the models").check()
    settle(page)
    page.locator("#play .box[data-object='2']").click()
    upload(page, folder / "notes.jpg")
    expect(page.locator("#play .status")).to_contain_text("Right. Click an object to watch again.")
    expect(page.locator("#play .dialogue b")).to_have_count(3)
    expect(page.get_by_role("alert")).to_have_text(re.compile(r"^notes\.jpg: not a photo"))


def test_a_game_outlasts_a_large_file_a_long_text_a_reload_and_a_lost_connection(site, folder, game, tmp_path):
    game.moves = {turn: {"question": f"{turn}?", "kind": "yes_no", "status": "asking"} for turn in range(9)}
    page = started(site, folder / "three.png")
    say(page, "x" * 1001)
    expect(page.get_by_role("alert")).to_have_text("That is too long. Please say it in at most 1,000 characters.")
    press(page, JUST_ASK, "Yes")
    (tmp_path / "huge.jpg").write_bytes(bytes(25 * 2**20 + 1))
    upload(page, tmp_path / "huge.jpg")
    expect(page.get_by_role("alert")).to_have_text("huge.jpg: larger than the limit of 25 MB")
    site.context.set_offline(True)
    press(page, "No")
    expect(page.get_by_text("No connection")).to_be_visible()
    site.context.set_offline(False)
    expect(prompt(page)).to_have_text("2?")
    page.locator("#play").get_by_label("Your answer").fill("half a thought")
    page.reload()
    expect(page.locator("#play").get_by_label("Your answer")).to_have_value("half a thought")
    expect(page.locator("#play .photo")).to_have_js_property("naturalWidth", 64)
    press(page, "Undo")
    expect_answers(page, "Yes")


def test_an_empty_picture_says_so_and_takes_drawn_boxes(site, folder):
    page = site.visit()
    upload(page, folder / "wall.png")
    expect(prompt(page)).to_have_text("I see nothing in this picture.")
    draw(page, (0.5, 0.5), (0.5, 0.5))
    expect(page.get_by_role("alert")).to_contain_text("Drag across the photo first")
    press(page, "Cancel")
    draw(page, (0.5, 0.75), (0.25, -0.05), "dog")
    expect(labels(page)).to_have_text(["dog"])
    scene, box = (page.locator(f"#play {part}").bounding_box() for part in (".scene", ".box"))
    assert (box["width"] / scene["width"], box["height"] / scene["height"]) == pytest.approx((0.25, 0.75), abs=0.01)


def test_a_drawn_box_replaces_its_twin_keeps_a_pointing_turn_and_can_be_removed(site, folder, game):
    game.moves = {0: {"question": "this one?", "kind": "point", "points_at": 2, "status": "asking"}}
    page = started(site, folder / "three.png")
    press(page, JUST_ASK, "No")
    draw(page, (1 / 64, 1 / 48), (19 / 64, 23 / 48))
    expect(labels(page)).to_have_text([MARKUP, "cat", "dog"])
    assert game.calls[-1]["history"][0]["points_at"] == 1
    press(page, "Remove box 3")
    expect(labels(page)).to_have_text(["dog", MARKUP, "cat"])


def test_a_list_of_things_to_look_for_belongs_to_its_photo(site, folder, game):
    page = started(site, folder / "three.png")
    page.get_by_label("Look for").fill("pliers, saw")
    press(page, "Look")
    settle(page)
    upload(page, folder / "crowd.png")
    expect(labels(page)).to_have_count(19)
    assert [call["labels"] for call in game.calls if "labels" in call] == [None, "pliers, saw", None]
    expect(page.get_by_label("Look for")).to_be_empty()


@pytest.mark.parametrize(
    "status, missing, words, shares",
    [
        ("found", 0, "I think it is cat (3).", ["0%", "0%", "100%"]),
        ("not_found", 0.96, "I can't find it.", ["0%", "0%", "4%", "96%"]),
        ("unsure", 0.4, "I'm not sure.", ["0%", "0%", "60%", "40%"]),
    ],
)
def test_what_is_shown_agrees_with_what_is_said(site, folder, game, status, missing, words, shares):
    game.moves = {0: {"question": None, "status": status, "belief": [0, 0, 1], "guess": 2, "missing": missing}}
    page = started(site, folder / "three.png")
    press(page, JUST_ASK)
    expect(prompt(page)).to_have_text(words)
    expect(page.locator(".chip i")).to_have_text(shares)
    expect(page.locator("#play .box.lit")).to_have_count(int(status == "found"))


def test_doubtful_objects_stay_out_of_sight(site, folder, game, monkeypatch):
    scored = tuple(SceneObject(x.label, x.box, score=score) for x, score in zip(OBJECTS, (0.9, 0.1, 0.1), strict=True))
    monkeypatch.setitem(detect.__globals__, "OBJECTS", scored)
    page = started(site, folder / "three.png")
    expect(page.locator("#play .box")).to_have_count(1)
    press(page, "Show 2 doubtful")
    expect(page.locator("#play .box")).to_have_count(3)


def test_the_keyboard_alone_plays_draws_and_picks(site, game):
    def use(target, *keys):
        settle(page)
        tab_to(page, target)
        for key in keys or ["Enter"]:
            page.keyboard.press(key)

    game.moves = {turn: {"question": f"{turn}?", "kind": "yes_no", "status": "asking"} for turn in range(2)}
    page = site.visit()
    for name in ("Use the example", JUST_ASK, "Yes", "Draw a box"):
        use(button(page, name))
    use(page.get_by_role("application"), "ArrowUp", "Shift+ArrowRight")
    use(button(page, "Add it"))
    use(page.locator(".chip[data-object='8']"))
    expect(prompt(page)).to_have_text("You chose object (9).")
    expect_answers(page, "Yes")


def test_a_crowd_on_a_phone_hides_no_button_no_tag_and_no_small_object(site, folder, game):
    game.moves = {0: {"question": "is it a cup?", "kind": "yes_no", "status": "asking"}}
    page = started(site, folder / "crowd.png", size=PHONE)
    press(page, JUST_ASK)
    for name in ("Yes", "No", "Not sure"):
        expect(button(page, name)).to_be_in_viewport(ratio=1)
    assert page.evaluate("[scrollY, document.documentElement.scrollWidth]") == [0, PHONE["width"]]

    def shared(first, second):
        sides = (
            min(first[start] + first[size], second[start] + second[size]) - max(first[start], second[start])
            for start, size in (("x", "width"), ("y", "height"))
        )
        return max(next(sides), 0) * max(next(sides), 0)

    settle(page)
    rectangles = "(found) => found.map((each) => each.getBoundingClientRect().toJSON())"
    tags, boxes, buttons = (page.locator(f"{x}:visible").evaluate_all(rectangles) for x in (".tag", ".box", "button"))
    assert min(each["height"] for each in buttons) >= 44
    assert len(tags) >= 8 and max(shared(*pair) for pair in combinations(tags, 2)) < 1
    assert max(shared(tag, box) / shared(box, box) for tag in tags for box in boxes) < 0.2
