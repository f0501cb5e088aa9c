"""The page in headless Chromium, on one server with tiny models and a stand-in detector."""

import re
import shutil

import pytest
from PIL import Image

from askwell import GuessWhatPipeline, VisualQuestionGenerationPipeline
from askwell.app.studies.design import create_guessing_study, create_rating_study
from askwell.app.studies.report import summarise
from askwell.app.studies.responses import Responses
from askwell.core.records import Box, Scene, SceneObject, Turn
from askwell.data.predictions import write_predictions
from askwell.game.evaluation.transcripts import Transcript, write_transcripts
from tests.tiny_checkpoints import save_game, save_natural
from tests.tiny_vision import noise_photo

playwright = pytest.importorskip("playwright.sync_api")
page_module = pytest.importorskip("askwell.app.page")
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
pytestmark = [
    pytest.mark.skipif(CHROMIUM is None, reason="needs Chromium on the PATH"),
    pytest.mark.filterwarnings("ignore:The model doesn't know the label"),
]
expect = playwright.expect

MARKUP = "<img src=x class=injected>{{value}}${1+1}`"
OBJECTS = (
    SceneObject("dog", Box(2, 2, 16, 20)),
    SceneObject(MARKUP, Box(24, 10, 16, 20)),
    SceneObject("cat", Box(44, 20, 16, 20)),
)
SYSTEMS = ("system-one", "system-two")
FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


def detect(photo):
    """Finds nothing in a photo of one colour, and three objects in any other."""
    return Scene(photo.width, photo.height, () if photo.getcolors(1) else OBJECTS)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("app")
    (folder / "photos").mkdir()
    for seed in (1, 2):
        noise_photo(seed).save(folder / "photos" / f"{seed}.png")
    return folder


@pytest.fixture(scope="module")
def guessing(folder):
    for system in SYSTEMS:
        scenes, turns = [Scene(64, 48, OBJECTS, image_id) for image_id in "12"], (Turn(f"is it {MARKUP}?", "no"),)
        games = [Transcript(system, scene.image_id, scene, "t", (2,), turns, [[0, 0, 1]] * 2) for scene in scenes]
        write_transcripts(games, folder / system)
    return create_guessing_study(folder / "guessing", {name: folder / name for name in SYSTEMS}, folder / "photos")


@pytest.fixture(scope="module")
def rating(folder):
    write_predictions({"1": "Is it good?", "2": "Is it good?"}, folder / "one.jsonl")
    write_predictions({"1": MARKUP, "2": MARKUP}, folder / "two.jsonl")
    systems = dict(zip(SYSTEMS, (folder / "one.jsonl", folder / "two.jsonl"), strict=True))
    return create_rating_study(folder / "rating", systems, folder / "photos")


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
def address(game, ask, guessing, rating):
    page = page_module.build_page(game, ask, [guessing, rating])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("askwell.app.play.PAUSE_SECONDS", 0)
        yield page_module.launch(page, "127.0.0.1", None)
    page.close(verbose=False)


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=30_000)
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM, args=FLAGS).new_context(reduced_motion="reduce")


@pytest.fixture
def visit(browser, address):
    """Opens a tab as a new visitor. No visit may ask another host for anything, or turn text into markup."""
    requested = []

    def open_tab(name):
        page = browser.new_page()
        page.on("request", lambda request: requested.append(request.url))
        page.goto(address)
        page.get_by_role("tab", name=name).click()
        return page.locator(f"#{name.lower()}")

    yield open_tab
    injected = sum(page.locator(".injected").count() for page in browser.pages)
    for page in browser.pages:
        page.close()
    assert not injected
    assert [url for url in requested if not url.startswith((address, "data:", "blob:"))] == []


def press(tab, name):
    tab.get_by_role("button", name=name, exact=True).click()


def upload(tab, path):
    with tab.page.expect_file_chooser() as chooser:
        press(tab, "Upload a photo")
    chooser.value.set_files(path)


def join(tab, name):
    tab.get_by_label("Your name or code").fill(name)
    press(tab, "Start")


def test_a_whole_game_with_undo_while_another_visitor_plays(visit, folder, game):
    tab, other, photo = visit("Play"), visit("Play"), folder / "photos" / "1.png"
    upload(tab, photo)
    press(other, "Use the example")
    expect(tab.locator(".chip span")).to_have_text(["dog", MARKUP, "cat"])
    press(tab, "No")
    expect(tab.locator(".dialogue b")).to_have_text(["No"])
    press(tab, "Undo")
    history = []
    for answer, button in [("yes", "Yes"), ("n/a", "Not sure"), ("no", "No")]:
        question = game(photo, history)["question"]
        expect(tab.locator(".dialogue li")).to_have_count(len(history))
        expect(tab.locator(".prompt")).to_have_text(question)
        press(tab, button)
        history.append({"question": question, "answer": answer})
    end = game(photo, history)
    expect(tab.locator(".prompt")).to_have_text(f"My guess: {OBJECTS[end['guess']].label} ({end['guess'] + 1})")
    expect(tab.locator(".chip i")).to_have_text([f"{share:.0%}" for share in end["belief"]])
    expect(tab.locator(".box.guess")).to_have_attribute("data-object", str(end["guess"]))
    expect(tab.get_by_role("button", name="Yes", exact=True)).to_be_hidden()

    press(other, "Not sure")
    expect(other.locator(".dialogue b")).to_have_text(["Not sure"])
    expect(other.locator(".chip")).to_have_count(8)
    expect(tab.locator(".dialogue b")).to_have_text(["Yes", "Not sure", "No"])


def test_the_models_play_about_the_clicked_object(visit, folder, game):
    tab, photo, history = visit("Play"), folder / "photos" / "1.png", []
    while question := game(photo, history)["question"]:
        history.append({"question": question, "answer": game.answer(photo, question, target=2)})
    tab.get_by_label("Watch the models").check()
    upload(tab, photo)
    tab.locator(".box[data-object='2']").click()
    expect(tab.locator(".box.guess")).to_have_attribute("data-object", str(game(photo, history)["guess"]))
    expect(tab.locator(".box.target")).to_have_attribute("data-object", "2")
    expect(tab.locator(".dialogue span")).to_have_text([turn["question"] for turn in history])


def test_bad_uploads_get_plain_messages(visit, tmp_path):
    (tmp_path / "notes.jpg").write_text("not a photo")
    (tmp_path / "huge.jpg").write_bytes(bytes(26 * 2**20))
    Image.new("RGB", (64, 48), "white").save(tmp_path / "wall.png")
    tab = visit("Play")
    upload(tab, tmp_path / "notes.jpg")
    expect(tab.get_by_role("alert")).to_have_text(re.compile(r"^notes\.jpg: not a photo"))
    upload(tab, tmp_path / "huge.jpg")
    expect(tab.page.get_by_text("exceed the maximum allowed size of 25")).to_be_visible()
    upload(tab, tmp_path / "wall.png")
    expect(tab.get_by_role("alert")).to_contain_text("No object was found")


def test_asking_about_a_photo_shows_the_questions_of_the_pipeline(visit, folder, ask):
    tab, photo = visit("Ask"), folder / "photos" / "2.png"
    questions = [entry["question"] for entry in ask(photo, num_questions=4)]
    upload(tab, photo)
    expect(tab.locator(".dialogue span")).to_have_text(questions)
    tab.get_by_role("spinbutton").fill("1")
    expect(tab.locator(".dialogue span")).to_have_text(questions[:1])


def test_the_guessing_study_from_start_to_report(visit, guessing):
    tab = visit("Guessing")
    join(tab, "first")
    for number, clicked in [(1, 2), (2, 0)]:
        expect(tab).to_contain_text(f"{number} of 2")
        expect(tab.locator(".dialogue span")).to_have_text(f"is it {MARKUP}?")
        assert not re.search("system-(one|two)", tab.page.content())
        tab.locator(f".box[data-object='{clicked}']").click()
        press(tab, "Confirm")
    expect(tab).to_contain_text("Thank you")
    systems = summarise(guessing, Responses(guessing.folder).all())["systems"]
    assert sorted((figures["items"], figures["won"]) for figures in systems.values()) == [(1, 0), (1, 1)]


def test_the_rating_study_resumes_and_reports(visit, rating):
    for numbers in ([1], [2, 3, 4]):
        tab = visit("Rating")
        join(tab, "first")
        for number in numbers:
            expect(tab).to_contain_text(f"{number} of 4")
            press(tab, {"is it good?": "3 Good", f"{MARKUP}?": "1 Poor"}[tab.locator(".prompt").inner_text()])
            expect(tab).to_contain_text(f"{number + 1} of 4" if number < 4 else "Thank you")
    systems = summarise(rating, Responses(rating.folder).all())["systems"]
    assert [systems[name]["counts"] for name in SYSTEMS] == [{"1": 0, "2": 0, "3": 2}, {"1": 2, "2": 0, "3": 0}]
