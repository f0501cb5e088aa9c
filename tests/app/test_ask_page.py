"""Steering and follow-ups in a browser, with a tiny language model."""

import pytest

from askwell import VisualQuestionGenerationPipeline
from askwell.core.records import Box, Scene, SceneObject
from tests.app.browser import MARKUP, both_speeds, expect, press, serving
from tests.tiny_checkpoints import save_natural
from tests.tiny_vision import noise_photo
from tests.tiny_vlm import save_vlm

DOG = {"xmin": 100, "ymin": 100, "xmax": 200, "ymax": 200}


class Recording(VisualQuestionGenerationPipeline):
    """Each call's questions have its number, so that a test can tell which call is on screen."""

    calls: list

    def __call__(self, inputs, **options):
        found = super().__call__(inputs, **options)
        self.calls.append(options)
        return [each | {"question": f"{len(self.calls)}: {MARKUP}?"} for each in found]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ask")
    noise_photo().resize((640, 480)).save(folder / "photo.png")
    asker = Recording.load(save_vlm(folder))
    objects = (SceneObject("person", Box(50, 50, 300, 300)), SceneObject("dog", Box(100, 100, 100, 100)))
    asker.reader.detector = lambda photo: Scene(*photo.size, objects, image=photo)
    with serving(None, asker, (), (None, VisualQuestionGenerationPipeline.load(save_natural(folder)))) as site:
        yield site, asker, folder / "photo.png"


@pytest.fixture
def visit(server):
    site, asker, photo = server

    def with_photo(delay):
        site.delay, asker.calls, page = delay, [], site.visit()
        page.locator("#ask [type=file]").set_input_files(photo)
        shows(page, 1)
        return page, asker.calls

    yield with_photo
    site.end_test()


def shows(page, call):
    expect(page.locator(".questions li span").first).to_have_text(f"{call}: {MARKUP}?")


def click_at(page, x, y):
    frame = page.locator("#ask .scene").bounding_box()
    page.mouse.click(frame["x"] + x / 640 * frame["width"], frame["y"] + y / 480 * frame["height"])


@both_speeds
def test_a_click_asks_about_the_smallest_thing_there_or_about_that_place(visit, delay):
    page, calls = visit(delay)
    click_at(page, 150, 150)
    shows(page, 2)
    assert calls[-1]["about"] == DOG
    expect(page.locator("#ask .box.target")).to_be_visible()
    click_at(page, 600, 400)
    shows(page, 3)
    assert calls[-1]["about"] == pytest.approx({"xmin": 514, "ymin": 314, "xmax": 640, "ymax": 480}, abs=3)
    page.get_by_label("About").fill("the cake")
    press(page, "Use")
    shows(page, 4)
    assert calls[-1]["about"] == "the cake"
    expect(page.locator("#ask .box.target")).to_have_count(0)


@both_speeds
def test_an_answer_gets_follow_ups_and_outlasts_a_reload(visit, delay):
    page, calls = visit(delay)
    page.get_by_role("button", name="Answer").first.click()
    page.get_by_label("Your answer").fill(f"Mine. {MARKUP}")
    press(page, "Send")
    shows(page, 2)
    assert calls[-1]["history"] == [{"question": f"1: {MARKUP}?", "answer": f"Mine. {MARKUP}"}]
    page.reload()
    expect(page.locator(".conversation q")).to_have_text(f"Mine. {MARKUP}")
    press(page, "Undo")
    shows(page, 3)
    assert calls[-1]["history"] is None


def test_the_example_goes_to_the_model_that_needs_no_download(visit):
    page, calls = visit(0)
    press(page, "Use the example")
    expect(page.get_by_text("The example has a small model")).to_be_visible()
    expect(page.locator(".questions li span").first).not_to_contain_text(MARKUP)
    assert (len(calls), page.get_by_role("button", name="Answer").count()) == (1, 0)
