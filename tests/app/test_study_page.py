"""Both studies in a browser, on one server."""

import random
import re
import shutil

import pytest

from askwell.app.site import build_site
from askwell.app.studies.design import create_guessing_study, create_rating_study
from askwell.app.studies.report import summarise
from askwell.app.studies.responses import Responses
from askwell.app.studies.routes import addresses
from askwell.app.studies.screens import StudyScreens
from askwell.app.studies.study import Study
from askwell.core.records import Box, Scene, SceneObject, Turn
from askwell.data.predictions import write_predictions
from askwell.game.evaluation.transcripts import Transcript, write_transcripts
from tests.app.browser import DESKTOP, MARKUP, SMALL_PHONE, both_speeds, browsing, button, expect, press, press_twice
from tests.tiny_vision import noise_photo

pytestmark = pytest.mark.slow
OBJECTS = tuple(SceneObject(label, Box(2 + 21 * at, 10, 16, 20)) for at, label in enumerate(["dog", MARKUP, "cat"]))
SYSTEMS = ("system-one", "system-two")
GRADE_OF = {"is it good?": "3 Good", f"{MARKUP}?": "1 Poor"}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("studies")
    (folder / "photos").mkdir()
    for seed in (1, 2):
        noise_photo(seed).save(folder / "photos" / f"{seed}.png")
    for system, question in zip(SYSTEMS, ("Is it good?", MARKUP), strict=True):
        scenes, turns = [Scene(64, 48, OBJECTS, image_id) for image_id in "12"], (Turn(f"is it {MARKUP}?", "no"),)
        games = [Transcript(system, scene.image_id, scene, "t", (2,), turns, [[0, 0, 1]] * 2) for scene in scenes]
        write_transcripts(games, folder / system)
        write_predictions({"1": question, "2": question}, folder / f"{system}.jsonl")
    return folder


def make_rating(folder, output):
    return create_rating_study(output, {each: folder / f"{each}.jsonl" for each in SYSTEMS}, folder / "photos")


@pytest.fixture
def rating(folder, tmp_path):
    return make_rating(folder, tmp_path / "rating")


@pytest.fixture
def guessing(folder, tmp_path):
    return create_guessing_study(tmp_path / "guessing", {name: folder / name for name in SYSTEMS}, folder / "photos")


@pytest.fixture(scope="module")
def browser():
    with browsing() as site:
        yield site


@pytest.fixture
def site(browser, monkeypatch):
    def late_screen(screens, action, after=StudyScreens.after):
        screen = after(screens, action)
        browser.slow_down(action.do)
        return screen

    monkeypatch.setattr(StudyScreens, "after", late_screen)
    yield browser
    browser.end_test()
    assert browser.errors == []


def serve(site, *studies):
    site.start(build_site(studies))


def start_as(page, code):
    page.get_by_label("Your name or code").fill(code)
    press(page, "Start")


@pytest.fixture
def join(site):
    def serve_and_start(study, code="P01", **options):
        serve(site, study)
        page = site.visit(*addresses([study]), **options)
        start_as(page, code)
        expect(page.locator(".progress")).to_contain_text(f"as {code}")
        return page

    return serve_and_start


def values(study):
    return [response.value for response in Responses(study).all()]


def expect_screen(page, number):
    expect(page.locator(".progress")).to_contain_text(f"{number} of ")


@both_speeds
def test_a_double_click_grades_one_question_and_can_be_taken_back(site, join, rating, delay):
    page, site.delay = join(rating, size=SMALL_PHONE), delay
    first = page.locator(".question").inner_text(), page.locator(".photo").get_attribute("src")
    press_twice(page, "2 Fair")
    expect(button(page, "2 Fair")).to_be_enabled()
    expect_screen(page, 2)
    expect(button(page, "3 Good")).to_be_in_viewport(ratio=1)
    assert values(rating) == [2]

    press_twice(page, "Take back the last response")
    expect_screen(page, 1)
    assert (page.locator(".question").inner_text(), page.locator(".photo").get_attribute("src")) == first
    for number in (1, 2, 3, 4):
        expect_screen(page, number)
        press(page, GRADE_OF[page.locator(".question").inner_text()])
    expect(page.get_by_text("Thank you")).to_be_visible()
    systems = summarise(rating, Responses(rating).all())["systems"]
    assert [systems[name]["counts"] for name in SYSTEMS] == [{"1": 0, "2": 0, "3": 2}, {"1": 2, "2": 0, "3": 0}]


@both_speeds
def test_a_choice_is_marked_as_no_hover_is_and_never_reaches_the_next_game(site, join, guessing, delay):
    page, site.delay = join(guessing, "007"), delay
    expect(page.locator(".dialogue span")).to_have_text(f"is it {MARKUP}?")
    assert not re.search("system-(one|two)", page.content() + page.evaluate("JSON.stringify(sessionStorage)"))
    page.locator(".box[data-object='2']").click()
    page.locator(".box[data-object='0']").hover()
    for kind in (".box", ".chip"):
        chosen, hovered = (page.locator(f"{kind}[data-object='{index}']") for index in (2, 0))
        violet = """(each) => ["borderColor", "outline", "backgroundColor"].some(
            (name) => getComputedStyle(each)[name].includes("124, 58, 237"))"""
        assert (chosen.evaluate(violet), hovered.evaluate(violet)) == (True, False)

    with site.hold(page, "respond"):
        press(page, "Confirm")
        page.locator(".box[data-object='1']").click(force=True)
    expect_screen(page, 2)
    expect(page.locator(".chosen, :checked")).to_have_count(0)
    expect(button(page, "Confirm")).to_be_disabled()
    page.locator(".chip[data-object='0']").click()
    press(page, "Confirm")
    expect(page.get_by_text("Thank you")).to_be_visible()
    assert values(guessing) == [2, 0]


@pytest.mark.parametrize("size", [DESKTOP, SMALL_PHONE], ids=["desktop", "phone"])
def test_a_tap_on_a_tag_chooses_its_own_object_whatever_lies_under_it(join, folder, tmp_path, size):
    draw = random.Random(0).uniform
    boxes = [Box(0, 0, 64, 48), *(Box(draw(0, 54), draw(0, 38), draw(2, 10), draw(2, 10)) for _ in range(11))]
    scene = Scene(64, 48, tuple(SceneObject("cup", box) for box in boxes), "1")
    write_transcripts([Transcript("a", "1", scene, "t", (0,), (), [[1] + [0] * 11])], tmp_path / "a")
    page = join(create_guessing_study(tmp_path / "crowded", {"a": tmp_path / "a"}, folder / "photos"), size=size)
    expect(page.get_by_text("No question was asked.")).to_be_visible()
    tags = [(tag.inner_text(), tag.bounding_box()) for tag in page.locator(".tag:visible").all()]
    assert len(tags) >= 10
    for number, place in tags:
        page.touchscreen.tap(place["x"] + place["width"] / 2, place["y"] + place["height"] / 2)
        expect(page.get_by_role("radio", name=f"{number} cup", exact=True)).to_be_checked(timeout=5000)


def test_both_studies_can_be_done_by_keyboard_alone(site, rating, guessing):
    def keys(*names):
        for name in names:
            page.keyboard.press(name)

    def arrive(number):
        expect_screen(page, number)
        expect(page.locator("#task")).to_be_focused()
        expect(button(page, "Leave")).to_be_enabled()

    serve(site, rating, guessing)
    page = site.visit()
    expect(page.get_by_role("link")).to_have_text(["Guessing study", "Rating study"])
    keys("Tab", "Enter")
    expect(page.get_by_label("Your name or code")).to_be_focused()
    keys("k", "Enter")
    arrive(1)
    keys("Tab", "Space", "Enter")
    arrive(2)
    keys("Tab", "ArrowDown", "ArrowDown")
    expect(page.locator(".box.chosen")).to_have_attribute("data-object", "2")
    keys("Tab", "Enter")
    expect(page.get_by_role("heading", name="Thank you")).to_be_focused()
    assert values(guessing) == [0, 2]

    page = site.visit(*addresses([rating]))
    keys("1", "Enter")
    arrive(1)
    keys("Tab", "Tab", "Space")
    arrive(2)
    keys("3")
    arrive(3)
    assert values(rating) == [2, 3]
    keys(*["Tab"] * 4, "Enter")
    arrive(2)
    keys("Shift+Tab", "Enter")
    expect(page.get_by_label("Your name or code")).to_be_focused()
    assert values(rating) == [2]


def test_a_long_question_is_whole_on_a_small_phone(join, folder, tmp_path):
    write_predictions({"1": "Who " + "really " * 40 + "x" * 60}, tmp_path / "a.jsonl")
    page = join(
        create_rating_study(tmp_path / "long", {"a": tmp_path / "a.jsonl"}, folder / "photos"), size=SMALL_PHONE
    )
    is_cut = "(all) => all.some((each) => each.scrollHeight > each.clientHeight + 1 || each.scrollWidth > 320)"
    assert not page.locator("body, :has(> .question), .question").evaluate_all(is_cut)
    question, grade = page.locator(".question").bounding_box(), button(page, "1 Poor").bounding_box()
    assert question["y"] + question["height"] <= grade["y"] and grade["height"] >= 44


def test_a_participant_is_told_whether_their_code_is_new(join, rating):
    page = join(rating, "O'Brien")
    expect(page.locator("#notice")).to_contain_text("O'Brien is a new code")
    press(page, "1 Poor")
    expect_screen(page, 2)
    press(page, "Leave")
    start_as(page, " ")
    expect(page.get_by_role("alert")).to_contain_text("1 to 60 characters")
    start_as(page, "o\u2019brien")
    expect(page.locator("#notice")).to_contain_text("Welcome back, O'Brien")
    expect_screen(page, 2)


def test_a_stale_tab_is_told_that_its_response_was_not_saved(join, rating):
    page, stale = join(rating), join(rating)
    press(page, "3 Good")
    expect_screen(page, 2)
    press(stale, "1 Poor")
    expect(stale.locator("#notice")).to_contain_text("Your first response stands")
    expect_screen(stale, 2)
    assert values(rating) == [3]


def test_a_reload_keeps_the_code_until_the_end_and_the_next_person_finds_nothing_of_it(site, join, rating):
    page = join(rating)
    press(page, "1 Poor")
    expect_screen(page, 2)
    with site.hold(page, "respond"):
        press(page, "2 Fair")
        saved = page.evaluate("JSON.stringify(sessionStorage)")
    page.evaluate("(saved) => Object.assign(sessionStorage, JSON.parse(saved))", saved)  # as if no reply had come
    page.reload()
    expect(page.locator(".progress")).to_contain_text("3 of 4, as P01")
    press(page, "3 Good")
    expect(page.get_by_text("This is the last one")).to_be_visible()
    press(page, "3 Good")
    expect(page.get_by_text("Thank you")).to_be_visible()
    expect(page.get_by_role("button")).to_have_text(["Start"])
    expect(page.get_by_label("Your name or code")).to_be_empty()
    assert "P01" not in page.content() + page.evaluate("JSON.stringify(sessionStorage)")
    start_as(page, "P01")
    expect(page.locator("#notice")).to_contain_text("already finished")
    expect(page.get_by_role("button")).to_have_text(["Start"])
    assert values(rating) == [1, 2, 3, 3]


def test_a_press_outlasts_a_restart_with_other_studies(site, join, rating, guessing):
    page = join(rating)
    site.stop()
    press(page, "2 Fair")
    expect(page.get_by_text("No connection")).to_be_visible()
    serve(site, guessing, rating)
    expect_screen(page, 2)

    serve(site, guessing)
    press(page, "3 Good")
    expect(page.get_by_role("alert")).to_contain_text(re.compile("no longer has a study.*is not saved"))
    expect(page.locator(".busy")).to_be_hidden()
    expect(button(page, "Try again")).to_be_focused()
    page.reload()
    expect(page.get_by_text("No study is at this address")).to_be_visible()
    serve(site, rating)
    page.reload()
    expect_screen(page, 3)
    assert values(rating) == [2, 3]


def test_a_copy_that_comes_to_have_the_address_takes_no_press_meant_for_the_original(site, join, rating, tmp_path):
    page = join(rating)
    serve(site, copy := Study.load(shutil.copytree(rating.folder, tmp_path / "backup" / "rating")))
    press(page, "3 Good")
    expect(page.locator("#notice")).to_contain_text("nothing was saved")
    assert values(copy) == []


def test_a_database_that_is_moved_away_closes_the_study_until_it_is_back(join, rating, tmp_path, caplog):
    page, database = join(rating), rating.folder / "responses.sqlite"
    database.rename(tmp_path / "moved")
    press(page, "3 Good")
    expect(page.get_by_role("alert")).to_contain_text(re.compile("can't take responses.*is not saved"))
    assert not database.exists() and "put it back" in caplog.text
    (tmp_path / "moved").rename(database)
    press(page, "Try again")
    expect_screen(page, 2)
    assert values(rating) == [3]


def test_a_folder_rebuilt_under_the_server_takes_no_response(join, rating, folder, caplog):
    page = join(rating)
    shutil.rmtree(rating.folder)
    for name in ("3 Good", "Try again"):
        study = name == "Try again" and make_rating(folder, rating.folder)
        with page.expect_response(lambda response: response.request.method == "POST") as reply:
            press(page, name)
        assert not re.search("sqlite|" + re.escape(rating.folder.parent.name), reply.value.text())
        expect(page.get_by_role("alert")).to_contain_text("can't take responses")
    assert values(study) == []
    assert "now holds another study" in caplog.text
