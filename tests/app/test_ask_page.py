"""The Ask tab in a browser. Its pipelines are tiny, and their results are replaced by ones that a test can tell."""

import pytest

from askwell import GuessWhatPipeline, VisualQuestionGenerationPipeline
from tests.app import browser
from tests.app.browser import MARKUP, both_speeds, button, expect, press_twice, serving, settle, tab_to, upload
from tests.tiny_checkpoints import save_game
from tests.tiny_vision import noise_photo
from tests.tiny_vlm import save_seeing_vlm

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore:The model doesn't know the label")]
HAT = {"xmin": 100, "ymin": 100, "xmax": 200, "ymax": 200}


def find(photo):
    return [{"label": "person", "box": HAT | {"xmin": 50, "ymax": 350}}, {"label": "hat", "box": HAT}]


class Recording(VisualQuestionGenerationPipeline):
    """Each call's questions have its number, so that a test can tell which call is on screen."""

    calls: list

    def __call__(self, inputs, **options):
        super().__call__(inputs, **options)
        self.calls.append(options | {"inputs": inputs})
        said = (options["history"] or [{"answer": ""}])[-1]["answer"]
        reading = {"score": 0.5, "lead_in": "I'm so sorry." if "died" in said else None, "heard": None}
        return [{"question": f"{len(self.calls)}{each}: {MARKUP}?", **reading} for each in "ab" if said != "stop"]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ask")
    noise_photo().resize((640, 480)).save(folder / "photo.png")
    asker, game = Recording.load(save_seeing_vlm(folder)), GuessWhatPipeline.load(save_game(folder), detector=find)
    with serving(ask=asker, game=game) as site:
        yield site, asker, folder / "photo.png"


@pytest.fixture
def visit(server):
    site, asker, photo = server

    def with_photo(delay=0):
        site.delay, asker.calls, page = delay, [], site.visit()
        page.get_by_role("tab", name="Ask").click()
        upload(page, photo)
        shows(page, "1a")
        return page, asker.calls

    yield with_photo
    site.end_test()
    assert site.errors == []


def shows(page, name):
    expect(page.locator("#ask .prompt")).to_have_text(f"{name}: {MARKUP}?")


def press(page, name):
    settle(page)
    browser.press(page, name)


def typed(page):
    return page.locator("#ask").get_by_label("Your answer")


def say(page, words):
    typed(page).fill(words)
    press(page, "Send")


def click_at(page, x, y):
    settle(page)
    frame = page.locator("#ask .scene").bounding_box()
    page.mouse.click(frame["x"] + x / 640 * frame["width"], frame["y"] + y / 480 * frame["height"])


@both_speeds
def test_a_conversation_has_lead_ins_outlasts_a_reload_and_ends_on_request(visit, delay):
    page, calls = visit(delay)
    say(page, f"He died. {MARKUP}")
    shows(page, "2a")
    assert calls[-1]["history"] == [{"question": f"1a: {MARKUP}?", "answer": f"He died. {MARKUP}"}]
    page.reload()
    expect(page.locator("#ask .status .quiet")).to_have_text("I'm so sorry.")
    say(page, "stop")
    expect(page.locator("#ask .prompt")).to_have_text("Thank you for talking with me.")
    expect(page.locator("#ask .dialogue q")).to_have_text([f"He died. {MARKUP}", "stop"])
    settle(page)
    press_twice(page, "Undo")
    shows(page, "2a")
    expect(typed(page)).to_have_value("stop")


def test_a_click_asks_about_what_the_games_finder_sees_there_and_keeps_the_conversation(visit):
    page, calls = visit()
    say(page, "Mine.")
    click_at(page, 150, 150)
    shows(page, "3a")
    assert calls[-1]["about"] == HAT and calls[-1]["inputs"]["objects"] == [{"label": "hat", "box": HAT}]
    assert [turn["answer"] for turn in calls[-1]["history"]] == ["Mine.", ""]
    say(page, "A gift.")
    expect(page.locator("#ask .box")).to_have_count(0)
    press(page, "Undo")
    expect(page.locator("#ask .box.lit")).to_be_visible()
    click_at(page, 600, 400)
    shows(page, "5a")
    assert calls[-1]["about"] == pytest.approx({"xmin": 514, "ymin": 314, "xmax": 640, "ymax": 480}, abs=3)
    expect(page.locator("#ask .dialogue q")).to_have_text(["Mine."])


def test_typed_text_stays_with_its_question(visit):
    page, _ = visit()
    typed(page).fill("for the first")
    press(page, f"1b: {MARKUP}?")
    shows(page, "1b")
    expect(typed(page)).to_be_empty()
    press(page, f"1a: {MARKUP}?")
    expect(typed(page)).to_have_value("for the first")
    for name in ("Skip", "Use the example"):
        press(page, name)
        expect(typed(page)).to_be_empty()
        press(page, "Undo")
        expect(typed(page)).to_have_value("for the first")


def test_the_keyboard_alone_answers_and_steers(visit):
    page, calls = visit()
    for number, (label, words) in enumerate([("Known", "Cork"), ("Your answer", "Mine"), ("About", "the cake")], 2):
        settle(page)
        tab_to(page, page.locator("#ask").get_by_role("textbox", name=label))
        page.keyboard.type(words + "\n")
        shows(page, f"{number}a")
    tab_to(page, page.get_by_label("Ask a child"))
    page.keyboard.press("Space")
    shows(page, "5a")
    assert [calls[-1][name] for name in ("context", "about", "audience")] == ["Cork", "the cake", "child"]
    settle(page)
    tab_to(page, button(page, "Start again"))
    page.keyboard.press("Enter")
    shows(page, "6a")
    assert (calls[-1]["history"], calls[-1]["about"]) == (None, None)
