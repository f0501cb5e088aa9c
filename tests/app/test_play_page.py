"""Play and Ask in a browser, on one server with tiny models and a stand-in detector."""

import base64
import re
import tempfile
from itertools import combinations
from pathlib import Path

import httpx
import pytest
from PIL import Image

from askwell import GuessWhatPipeline, VisualQuestionGenerationPipeline
from askwell.app.photos import data_url, open_photo, to_jpeg
from askwell.core.records import Box, Scene, SceneObject
from tests.app.browser import MARKUP, PHONE, both_speeds, button, expect, press, press_twice, serving
from tests.tiny_checkpoints import save_game, save_natural
from tests.tiny_vision import noise_photo

pytestmark = pytest.mark.filterwarnings("ignore:The model doesn't know the label")

OBJECTS = (
    SceneObject("dog", Box(2, 2, 16, 20)),
    SceneObject(MARKUP, Box(24, 10, 16, 20)),
    SceneObject("cat", Box(44, 20, 16, 20)),
)
CROWD = (
    *(SceneObject("person", Box(100 + 14 * index, 150 + 3 * index, 70, 220)) for index in range(10)),
    *(SceneObject("cup", Box(330 + 19 * (index % 3), 200 + 19 * (index // 3), 16, 16)) for index in range(9)),
)


def detect(photo, **_):
    """Finds nothing in a photo of one colour, a crowd in a large one, and three objects in any other."""
    return Scene(photo.width, photo.height, () if photo.getcolors(1) else CROWD if photo.width > 64 else OBJECTS)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("app")
    noise_photo(1).save(folder / "three.png")
    noise_photo(2).resize((640, 480)).save(folder / "crowd.png")
    Image.new("RGB", (640, 480), "white").save(folder / "wall.png")
    (folder / "notes.jpg").write_text("not a photo")
    return folder


@pytest.fixture(scope="module")
def photo(folder):
    """What the pipelines get of `three.png`."""
    return open_photo(data_url(to_jpeg(Image.open(folder / "three.png"))))


@pytest.fixture(scope="module")
def game(folder):
    pipeline = GuessWhatPipeline.load(save_game(folder))
    pipeline.reader.detector = detect
    return pipeline


@pytest.fixture(scope="module")
def ask(folder):
    pipeline = VisualQuestionGenerationPipeline.load(save_natural(folder))
    pipeline.reader.detector = detect
    return pipeline


@pytest.fixture(scope="module")
def server(game, ask):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("askwell.app.play.screen.PAUSE_SECONDS", 0)
        with serving(game, ask) as site:
            yield site


@pytest.fixture
def site(server):
    yield server
    server.end_test()


def upload(page, path):
    with page.expect_file_chooser() as chooser:
        press(page, "Upload a photo")
    chooser.value.set_files(path)


def expect_answers(page, *answers):
    expect(page.locator("#play .dialogue b")).to_have_text(list(answers))


def test_a_whole_game_while_another_visitor_plays(site, folder, photo, game):
    page, other, history = site.visit(), site.visit(), []
    upload(page, folder / "three.png")
    press(other, "Use the example")
    expect(page.locator(".chip span")).to_have_text(["dog", MARKUP, "cat"])
    for answer, name in [("yes", "Yes"), ("n/a", "Not sure"), ("no", "No")]:
        question = game(photo, history)["question"]
        expect(page.locator(".dialogue li")).to_have_count(len(history))
        expect(page.locator(".prompt")).to_have_text(question)
        press(page, name)
        history.append({"question": question, "answer": answer})
    end = game(photo, history)
    expect(page.locator(".chip i")).to_have_text([f"{share:.0%}" for share in end["belief"]])
    expect(button(page, "Yes")).to_be_hidden()

    press(other, "Not sure")
    expect_answers(other, "Not sure")
    expect(other.locator(".chip")).to_have_count(8)
    expect_answers(page, "Yes", "Not sure", "No")


@both_speeds
def test_a_double_click_answers_once_and_undoes_twice(site, delay):
    page, site.delay = site.visit(), delay
    press(page, "Use the example")
    expect(page.locator(".prompt")).to_be_visible()
    place = button(page, "Undo").bounding_box()
    press_twice(page, "Yes")
    press(page, "No")
    press(page, "Not sure")
    expect_answers(page, "Yes", "No", "Not sure")
    assert button(page, "Undo").bounding_box() == place
    press_twice(page, "Undo")
    expect_answers(page, "Yes")


@both_speeds
def test_a_late_reply_never_replaces_a_newer_screen(site, folder, photo, game, delay):
    page, site.delay, history = site.visit(), delay, []
    for late in ("upload", "look"):
        with site.hold(page, late) as request:
            upload(page, folder / "three.png")
            assert request.value
            press(page, "Use the example")
            expect(page.locator(".chip")).to_have_count(8)
            press(page, "No")
            expect_answers(page, "No")
        expect(page.locator(".chip")).to_have_count(8)
        expect_answers(page, "No")

    page.get_by_label("Watch the models").check()
    for interrupt, objects in [
        (lambda: press(page, "Start again"), 8),
        (lambda: upload(page, folder / "three.png"), 3),
    ]:
        with site.hold(page, "oracle") as request:
            page.locator(".box[data-object='4']").click()
            assert request.value
            interrupt()
            expect(page.locator(".status")).to_contain_text("Click an object. The Oracle")
        expect_answers(page)
        expect(page.locator(".chip")).to_have_count(objects)

    while question := game(photo, history)["question"]:
        history.append({"question": question, "answer": game.answer(photo, question, target=2)})
    page.locator(".box[data-object='2']").click()
    expect(page.locator(".status")).to_contain_text("watch again")
    expect(page.locator(".box.target")).to_have_attribute("data-object", "2")
    expect(page.locator(".dialogue span")).to_have_text([turn["question"] for turn in history])


@both_speeds
def test_a_game_outlasts_a_bad_file_a_reload_and_a_lost_connection(site, folder, tmp_path, delay):
    page, site.delay = site.visit(), delay
    upload(page, folder / "three.png")
    press(page, "Yes")
    expect_answers(page, "Yes")

    upload(page, folder / "notes.jpg")
    expect(page.get_by_role("alert")).to_have_text(re.compile(r"^notes\.jpg: not a photo"))
    (tmp_path / "huge.jpg").write_bytes(bytes(25 * 2**20 + 1))
    upload(page, tmp_path / "huge.jpg")
    expect(page.get_by_role("alert")).to_have_text("huge.jpg: larger than the limit of 25 MB")
    expect_answers(page, "Yes")

    site.context.set_offline(True)
    press(page, "No")
    expect(page.get_by_text("No connection")).to_be_visible()
    site.context.set_offline(False)
    expect_answers(page, "Yes", "No")

    page.reload()
    press(page, "Not sure")
    expect_answers(page, "Yes", "No", "Not sure")
    expect(page.locator("#play .photo")).to_have_js_property("naturalWidth", 64)


def test_a_hint_and_a_typed_answer_reach_the_player(site, folder, photo, game):
    page, hint, typed = site.visit(), "the cat", f"Nope, on the left {MARKUP}"
    upload(page, folder / "three.png")
    expect(page.locator(".chip")).to_have_count(3)
    page.get_by_label("Hint").fill(hint)
    page.keyboard.press("Enter")
    first = game(photo, hint=hint)
    assert first["belief"] != game(photo)["belief"]
    expect(page.locator(".chip i")).to_have_text([f"{share:.0%}" for share in first["belief"]])

    page.get_by_label("Your answer").fill(typed)
    press(page, "Send")
    expect_answers(page, "No")
    expect(page.locator(".dialogue q")).to_have_text(typed)
    expect(page.get_by_label("Your answer")).to_be_empty()
    second = game(photo, [{"question": first["question"], "answer": typed}], hint=hint)
    expect(page.locator(".chip i")).to_have_text([f"{share:.0%}" for share in second["belief"]])
    press(page, "Start again")
    expect(page.get_by_label("Hint")).to_be_empty()


def test_drawn_boxes_and_things_to_look_for_join_a_running_game(site, folder, game, monkeypatch):
    def draw(start, end, name):
        press(page, "Draw a box")
        expect(page.locator("#play .sketch")).to_be_visible()
        frame = page.locator("#play .scene").bounding_box()
        for step, (x, y) in zip((page.mouse.down, page.mouse.up), (start, end), strict=True):
            page.mouse.move(frame["x"] + x * frame["width"], frame["y"] + y * frame["height"])
            step()
        page.get_by_label("What is it?").fill(name)
        press(page, "Add it")

    page = site.visit()
    upload(page, folder / "wall.png")
    expect(page.locator(".status")).to_contain_text("No object was found")
    draw((0.5, 0.5), (0.5, 0.5), "")
    expect(page.get_by_role("alert")).to_contain_text("Drag across the photo first")
    press(page, "Cancel")
    draw((0.5, 0.75), (0.25, -0.05), "dog")
    expect(page.locator(".chip span")).to_have_text(["dog"])
    box = page.evaluate("JSON.parse(sessionStorage['askwell:play']).state.scene.objects[0].box")
    assert box == pytest.approx({"xmin": 160, "ymin": 0, "xmax": 320, "ymax": 360}, abs=2)
    draw((0.6, 0.6), (0.9, 0.9), "")
    press(page, "Yes")
    expect_answers(page, "Yes")

    def find(given, labels=None, **options):
        things = tuple(SceneObject(label, Box(9, 9, 50, 50)) for label in labels or ())
        return Scene(640, 480, things) if things else read(given, **options)

    read = game.reader.read
    monkeypatch.setattr(game.reader, "read", find)
    page.get_by_label("Look for").fill(" red stapler,mug, ")
    press(page, "Look")
    expect(page.locator(".chip span")).to_have_text(["red stapler", "mug", "dog", "object"])
    expect_answers(page, "Yes")


def test_doubtful_objects_stay_out_of_sight_and_an_open_end_says_so(site, folder, game, monkeypatch):
    def doubting(played):
        move = postprocess(played)
        for item, score in zip(move["scene"]["objects"], (0.9, 0.05, 0.05), strict=True):
            item["score"] = score
        if not move["heard"]:
            return move | {"belief": [0.9, 0.05, 0.05], "guess": 0}
        status = {"yes": "found", "no": "not_found", "n/a": "unsure"}[move["heard"][0]["answer"]]
        return move | {"question": None, "status": status, "belief": [0.4, 0.05, 0.55], "guess": 2}

    page, postprocess = site.visit(), game.postprocess
    monkeypatch.setattr(game, "postprocess", doubting)
    upload(page, folder / "three.png")
    expect(page.locator(".box")).to_have_count(1)
    press(page, "Show 2 doubtful")
    expect(page.locator(".box")).to_have_count(3)
    press(page, "Hide 2 doubtful")
    for answer, words in [("Yes", "My guess: cat (3)"), ("No", "I can't find it."), ("Not sure", "I'm not sure.")]:
        press(page, answer)
        expect(page.locator(".prompt")).to_have_text(words)
        expect(page.locator(".chip span")).to_have_text(["dog", "cat"])
        expect(page.locator(".box.guess")).to_have_count(int(answer == "Yes"))
        press(page, "Undo")


def test_a_crowd_on_a_phone_hides_no_button_no_tag_and_no_small_object(site, folder):
    page = site.visit(size=PHONE)
    upload(page, folder / "crowd.png")
    expect(page.locator(".chip")).to_have_count(19)
    for name in ("Yes", "No", "Not sure"):
        expect(button(page, name)).to_be_in_viewport(ratio=1)
    assert page.evaluate("[scrollY, document.documentElement.scrollWidth]") == [0, PHONE["width"]]

    def shared(first, second):
        sides = (
            min(first[start] + first[size], second[start] + second[size]) - max(first[start], second[start])
            for start, size in (("x", "width"), ("y", "height"))
        )
        return max(next(sides), 0) * max(next(sides), 0)

    rectangles = "(found) => found.map((each) => each.getBoundingClientRect().toJSON())"
    tags, boxes = (page.locator(f"{kind}:visible").evaluate_all(rectangles) for kind in (".tag", ".box"))
    assert len(tags) >= 12
    assert max(shared(*pair) for pair in combinations(tags, 2)) < 1
    assert max(shared(tag, box) / shared(box, box) for tag in tags for box in boxes) < 0.2
    page.locator(".chip[data-object='14']").hover()
    expect(page.locator(".box[data-object='14'] .tag")).to_be_visible()


def test_an_upload_is_never_stored_on_the_server(site, folder, tmp_path, monkeypatch):
    page, content = site.visit(), (folder / "crowd.png").read_bytes()
    uploads = Path(tempfile.gettempdir()) / "gradio"
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    upload(page, folder / "crowd.png")
    expect(page.locator(".chip")).to_have_count(19)
    assert httpx.post(f"{site.address}gradio_api/upload", files={"files": ("crowd.png", content)}).is_client_error
    kept = [path.read_bytes() for top in (uploads, tmp_path) for path in top.rglob("*") if path.is_file()]
    assert not any(content in each or base64.b64encode(content) in each for each in kept)


def test_ask_shows_the_pipelines_questions_whatever_is_in_the_count_box(site, folder, photo, ask, caplog):
    page, questions = site.visit(), [entry["question"] for entry in ask(photo, num_questions=4)]
    page.get_by_role("tab", name="Ask").click()
    with site.hold(page, "ask") as request:
        press(page, "Use the example")
        assert request.value
        upload(page, folder / "three.png")
        expect(page.locator("#ask .dialogue span")).to_have_text(questions)
    expect(page.locator("#ask .dialogue span")).to_have_text(questions)
    for typed in ("", "9"):
        page.get_by_role("spinbutton").fill(typed)
    expect(page.get_by_role("alert")).to_contain_text("from 1 to 8")
    page.get_by_role("spinbutton").fill("1")
    expect(page.locator("#ask .dialogue span")).to_have_text(questions[:1])
    assert [record for record in caplog.records if record.exc_info] == []


def test_ask_says_when_it_has_fewer_questions(site, ask, monkeypatch):
    monkeypatch.setattr(ask, "postprocess", lambda _: [{"question": MARKUP, "score": 0.5}])
    page = site.visit()
    page.get_by_role("tab", name="Ask").click()
    press(page, "Use the example")
    expect(page.locator("#ask .dialogue span")).to_have_text([MARKUP])
    expect(page.locator("#ask")).to_contain_text("That is 1 of the 4 that you asked for")
