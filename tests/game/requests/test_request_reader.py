"""The reader that `game/requests` trains on tiny models. Its parser has hardly learned, so the tests give parses."""

import pytest
import torch
from transformers import pipeline

import askwell
from askwell.core.records import Box, Scene, SceneObject
from askwell.data.scene_dicts import scene_to_dict
from askwell.game.requests.parsing import Description, Request
from askwell.game.requests.reader import RequestReader
from askwell.models.checkpoint import Checkpoint
from askwell.models.pretrained.requests.geometry import place_cues
from askwell.models.pretrained.requests.ranker import RankerInputs
from tests.tiny_requests import tiny_changes
from tests.tiny_vision import noise_photo

pytestmark = pytest.mark.slow


def named(name, **more):
    return Description(name, phrase=name, **more)


PARSES = {
    "the stapler": Request(named("stapler")),
    "the zebra": Request(named("zebra")),
    "something to sit on": Request(Description(use="sit on")),
    "the cup on the left": Request(named("cup", directions=("left",))),
    "the right one": Request(Description(directions=("right",))),
    "not the couch": Request(excluded=named("couch")),
    "thanks": Request(),
}
BOXES = {"couch": (20, 20, 60, 70), "stapler": (90, 90, 4, 3), "cup": (5, 50, 8, 8), "Cups": (80, 50, 8, 8)}
SCENE = Scene(100, 100, tuple(SceneObject(label, Box(*box)) for label, box in BOXES.items()))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("requests")
    askwell.train("game/requests", tiny_changes(folder, simulated=[250, 4, 2], steps=80, batch_size=24, repeats={}))
    return folder


@pytest.mark.slow
def test_the_players_recipe_calibrates_it_and_teaches_it_to_choose_among_all_kinds(folder):
    changes = [f"paths.data={folder / 'data'}", f"paths.sights={folder / 'sights'}", f"init={folder / 'run'}"]
    changes += [f"output={folder / 'player'}", "stages.replies=null", "stages.people.steps=2"]
    summaries = askwell.train("game/player", [*changes, "stages.reinforce.steps=3", "stages.reinforce.batch_size=2"])
    assert summaries["calibration"]["loss"] < summaries["calibration"]["loss_before"]
    game = askwell.GuessWhatPipeline.load(folder / "player", kinds=["point"])
    assert game.model.score[-1].weight.any()  # It starts at zero.
    assert game(folder / "data/photos/0.png")["kind"] == "point"


@pytest.fixture
def reader(folder, monkeypatch):
    monkeypatch.setattr(RequestReader, "_parse", lambda _, text: PARSES[text])
    return RequestReader.of(Checkpoint.load(folder / "run"))


def test_a_checkpoint_without_the_ranker_has_no_reader(folder):
    assert RequestReader.of(Checkpoint.load(folder / "visual")) is None


def test_the_parser_tags_every_word_of_a_text_longer_than_its_window(folder):
    parser = Checkpoint.load(folder / "run").models["request_parser"]
    assert parser.adapters[0]["query"].up.weight.any()
    assert [word.text for word in parser.tag("The dog, " * 60)] == ["the", "dog", ","] * 60
    assert parser.tag(" ") == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "index"), [("something to sit on", 0), ("could you pass the stapler", 1), ("the mug on the left", 2)]
)
def test_the_shipped_reader_knows_uses_commands_and_everyday_names(text, index):
    belief = RequestReader.of(Checkpoint.load("game-vision")).belief(text, SCENE)
    assert belief[index] > 0.6


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("close in on the kitten", "kitten"),
        ("get rid of the shine on his helmet", "helmet"),
        ("keep an eye on the kettle", "kettle"),
    ],
)
def test_the_shipped_parser_takes_no_word_of_the_command_for_a_relation_or_a_name(text, name):
    assert RequestReader.of(Checkpoint.load("game-vision")).parse(text).meant.name == name


@pytest.mark.parametrize(("text", "index"), [("the stapler", 1), ("the cup on the left", 2), ("the zebra", 4)])
def test_the_ranker_learns_names_places_and_absence_from_scenes_of_other_kinds(reader, text, index):
    belief = reader.belief(text, SCENE)
    assert belief.argmax() == index and belief.sum() == pytest.approx(1)


@pytest.fixture
def game(folder, reader):
    return pipeline("guess-what", model=str(folder / "run"), device="cpu")


def test_a_game_opens_with_the_readers_belief(game, reader):
    move, belief = game(scene_to_dict(SCENE), hint="the cup on the left"), reader.belief("the cup on the left", SCENE)
    assert [*(each * (1 - move["missing"]) for each in move["belief"]), move["missing"]] == pytest.approx(
        belief.tolist(), abs=1e-4
    )


def test_a_later_description_counts_among_the_boxes_still_believed_in(reader):
    joint = torch.tensor([[0, 0, 0.5, 0.5, 0.01]]).T
    weights = reader.weights("the right one", SCENE, [], joint, is_request=False)[:, 0]
    assert weights[3] > 3 * weights[2]


def test_words_that_describe_nothing_change_nothing(game):
    assert game(scene_to_dict(SCENE), hint="thanks")["belief"] == game(scene_to_dict(SCENE))["belief"]


def test_the_thing_meant_is_searched_for_in_a_photo(game):
    objects = game(noise_photo(), hint="the zebra")["scene"]["objects"]
    assert any("zebra" in item["names"] for item in objects)


@pytest.mark.parametrize(
    ("name", "label", "fit"),
    [
        ("sofa", "couch", 1),
        ("mugs", "Cup", 0.9),
        ("pawn", "white_pawn", 1),
        ("dog", "hot dog", 0),
        ("sandwhich", "sandwich", 1),
    ],
)
def test_the_lexicon_knows_synonyms_looser_words_compounds_and_slips(reader, name, label, fit):
    assert reader.cues.lexicon.fits(named(name), [label]).item() == pytest.approx(fit)


def test_an_excluded_kind_fits_no_label(reader):
    assert reader.label_fits("not the couch", ["sofa", "cup"]).tolist() == [0, 1]


def test_the_finder_is_prompted_with_the_thing_meant_and_never_with_a_word_for_a_person(reader):
    assert reader.prompt(named("crowbar", relation="near", landmark=named("dog"))) == ("crowbar", ("crowbar",))
    assert "waitress" not in reader.prompt(named("waitress")).names


def test_padding_changes_no_belief(reader):
    request = Request(named("cup", directions=("left",), relation="near", landmark=named("couch")), named("stapler"))
    inputs = reader.cues(request, SCENE)
    padded = [*inputs[:5], *(torch.cat([each, torch.zeros_like(each)]) for each in inputs[5:])]
    alone, beside = (reader.ranker(RankerInputs(*(x[None] for x in each))).logits[0] for each in (inputs, padded))
    torch.testing.assert_close(beside.softmax(-1)[[0, 1, 2, 3, 8]], alone.softmax(-1), atol=1e-4, rtol=0)


def test_a_rank_counts_only_peers():
    corners = torch.tensor([[[x, 0, x + 0.1, 0.1] for x in (0.0, 0.2, 0.4, 0.6)]])
    cues = place_cues(corners, torch.tensor([0]), torch.tensor([[0.0, 1, 1, 1]]), torch.zeros(1, 4, dtype=torch.bool))
    assert cues[0, 1:, 3:6].round().tolist() == [[0, 0, 0], [1, 1, 0], [1, 0, 1]]
