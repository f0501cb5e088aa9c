"""Both studies in a browser, on one server."""

import re
import shutil

import pytest

from askwell.app.studies.design import create_guessing_study, create_rating_study
from askwell.app.studies.report import summarise
from askwell.app.studies.responses import Responses
from askwell.core.records import Box, Scene, SceneObject, Turn
from askwell.data.predictions import write_predictions
from askwell.game.evaluation.transcripts import Transcript, write_transcripts
from tests.app.browser import MARKUP, PHONE, both_speeds, button, expect, press, press_twice, serving
from tests.tiny_vision import noise_photo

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


def make_rating(folder, name):
    return create_rating_study(folder / name, {each: folder / f"{each}.jsonl" for each in SYSTEMS}, folder / "photos")


@pytest.fixture(scope="module")
def studies(folder):
    guessing = create_guessing_study(folder / "guessing", {name: folder / name for name in SYSTEMS}, folder / "photos")
    return {"guessing": guessing} | {name: make_rating(folder, name) for name in ("rating", "rebuilt")}


@pytest.fixture(scope="module")
def server(studies):
    with serving(None, None, list(studies.values())) as site:
        yield site


@pytest.fixture
def site(server, studies):
    yield server
    server.end_test()
    for study in studies.values():
        (study.folder / "responses.sqlite").unlink(missing_ok=True)


@pytest.fixture
def join(site, studies):
    from askwell.app.page import addresses

    paths = {study.folder.name: path for path, study in addresses(list(studies.values())).items()}

    def open_and_start(name, code, **options):
        page = site.visit(paths[name], **options)
        page.get_by_label("Your name or code").fill(code)
        press(page, "Start")
        expect(page.locator(".progress")).to_contain_text(f"as {code}")
        return page

    return open_and_start


def values(study):
    return [response.value for response in Responses(study).all()]


def expect_screen(page, number):
    expect(page.locator(".progress")).to_contain_text(f"{number} of ")


@both_speeds
def test_a_double_click_grades_one_question_and_can_be_taken_back(site, join, studies, delay):
    page, rating, site.delay = join("rating", "P01", size=PHONE), studies["rating"], delay
    first = page.locator(".prompt").inner_text(), page.locator(".photo").get_attribute("src")
    expect(button(page, "3 Good")).to_be_in_viewport(ratio=1)
    press_twice(page, "2 Fair")
    expect(button(page, "2 Fair")).to_be_enabled()
    expect_screen(page, 2)
    assert values(rating) == [2]

    press_twice(page, "Take back the last response")
    expect_screen(page, 1)
    assert (page.locator(".prompt").inner_text(), page.locator(".photo").get_attribute("src")) == first
    for number in (1, 2, 3, 4):
        expect_screen(page, number)
        press(page, GRADE_OF[page.locator(".prompt").inner_text()])
    expect(page.get_by_text("Thank you")).to_be_visible()
    systems = summarise(rating, Responses(rating).all())["systems"]
    assert [systems[name]["counts"] for name in SYSTEMS] == [{"1": 0, "2": 0, "3": 2}, {"1": 2, "2": 0, "3": 0}]


@both_speeds
def test_a_choice_is_marked_as_no_hover_is_and_never_reaches_the_next_game(site, join, studies, delay):
    page, guessing, site.delay = join("guessing", "007"), studies["guessing"], delay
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
    expect(page.locator(".box[data-object='0']")).to_be_enabled()
    expect(page.locator("[aria-pressed=true]")).to_have_count(0)
    expect(button(page, "Confirm")).to_be_disabled()
    page.locator(".chip[data-object='0']").click()
    press(page, "Confirm")
    expect(page.get_by_text("Thank you")).to_be_visible()
    assert values(guessing) == [2, 0]


def test_a_stale_tab_is_told_that_its_response_was_not_saved(join, studies):
    page, stale = join("rating", "P01"), join("rating", "P01")
    press(page, "3 Good")
    expect_screen(page, 2)
    press(stale, "1 Poor")
    expect(stale.get_by_role("alert")).to_contain_text("Your first response stands")
    expect_screen(stale, 2)
    assert values(studies["rating"]) == [3]


def test_a_reload_keeps_the_study_and_the_code_until_the_end(site, join, studies):
    page = join("rating", "P01")
    press(page, "1 Poor")
    expect_screen(page, 2)
    with site.hold(page, "respond") as request:
        press(page, "2 Fair")
        assert request.value
        saved = page.evaluate("JSON.stringify(sessionStorage)")
    page.evaluate("(saved) => Object.assign(sessionStorage, JSON.parse(saved))", saved)  # as if no reply had come
    page.reload()
    expect(page.locator(".progress")).to_contain_text("3 of 4, as P01")
    assert values(studies["rating"]) == [1, 2]
    for _ in range(2):
        press(page, "3 Good")
    expect(page.get_by_label("Your name or code")).to_be_visible()
    expect(page.get_by_label("Your name or code")).to_be_empty()
    page.reload()
    expect(page.get_by_text("Each response is saved at once")).to_be_visible()
    assert "P01" not in page.content() + page.evaluate("JSON.stringify(sessionStorage)")


def test_a_folder_rebuilt_under_the_server_takes_no_response(join, folder, caplog):
    page = join("rebuilt", "P01")
    shutil.rmtree(folder / "rebuilt")
    for rebuilt in (False, True):
        study = rebuilt and make_rating(folder, "rebuilt")
        with page.expect_response(re.compile("component_server")) as reply:
            press(page, "3 Good")
        assert not re.search("sqlite|" + re.escape(folder.name), reply.value.text())
        expect(page.get_by_role("alert")).to_contain_text("can't take responses")
    assert values(study) == []
    assert "now holds another study" in caplog.text


def test_the_front_page_leads_to_each_study(site):
    page = site.visit()
    expect(page.get_by_role("link")).to_have_count(3)
    page.get_by_role("link", name="Guessing study").click()
    expect(page.get_by_text("Click the one they chose")).to_be_visible()
    expect(page.get_by_role("link")).to_have_count(0)
