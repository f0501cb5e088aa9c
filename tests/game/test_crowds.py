"""A crowded scene never makes the small ones beside it as wide as itself."""

import pytest
import torch

from askwell import AskwellProcessor, GuessWhatPipeline
from askwell.core.batches import alike_in_size
from askwell.core.records import Game, Turn
from askwell.data.scene_dicts import scene_to_dict
from askwell.game.evaluation.cases import CaseSettings, GameSet, GameSetup
from askwell.game.evaluation.next_questions import score_next_questions
from askwell.game.evaluation.recorded import evaluate_guesser, evaluate_oracle, evaluate_questioner
from askwell.game.evaluation.whole_games import PlaySettings, evaluate_game
from askwell.natural.generation import generate_questions
from tests.tiny import QUESTIONS, random_scenes, tiny_checkpoint

SCENES = random_scenes(5)
SCENES[2] = random_scenes(3, fewest=70, most=70)[2]
GAMES = [Game(scene=scene, target=0, turns=(Turn("is it a dog?", "no"),)) for scene in SCENES]


@pytest.fixture
def shapes(monkeypatch):
    """The [scenes, objects] of every batch that is encoded."""
    seen, encode = [], AskwellProcessor.encode_scenes

    def watched(self, scenes):
        seen.append(tuple((batch := encode(self, scenes)).categories.shape))
        return batch

    monkeypatch.setattr(AskwellProcessor, "encode_scenes", watched)
    return seen


def test_crowded_scenes_go_with_their_like_in_groups_of_at_most_a_thousand_objects():
    sizes = [3, 1000, 32, 300, 0, 33, 200, 999, 129, 64, 256, 130]
    scenes = [random_scenes(1, fewest=size, most=size)[0] for size in sizes]
    groups = [[sizes[place] for place in group] for group in alike_in_size(scenes)]
    assert groups == [[3, 32, 0], [1000], [999], [300], [33, 64], [200, 129, 256], [130]]


def test_a_pipelines_batch_gives_the_moves_of_the_scenes_one_by_one(shapes):
    tiny = tiny_checkpoint(seeing=True)
    game = GuessWhatPipeline(tiny.models["questioner"], tiny.processor, companions=tiny.models, device="cpu")
    history, scenes = [{"question": "is it a dog?", "answer": "no"}], list(map(scene_to_dict, SCENES))
    for move, scene in zip(game(scenes, history=history), scenes, strict=True):
        alone = game(scene, history=history)
        assert move == alone | {key: pytest.approx(alone[key], abs=1e-5) for key in ("belief", "missing")}
    assert shapes[:2] == [(4, 5), (1, 70)]


@pytest.mark.parametrize(
    "evaluate",
    [
        evaluate_oracle,
        evaluate_guesser,
        evaluate_questioner,
        lambda checkpoint, games: score_next_questions(checkpoint, games, ["bleu"]),
        lambda checkpoint, _: generate_questions(checkpoint, SCENES, "greedy"),
    ],
)
def test_evaluations_keep_a_crowded_scene_apart(shapes, evaluate):
    evaluate(tiny_checkpoint(seeing=True), GAMES)
    assert shapes == [(4, 5), (1, 70)]


@pytest.mark.parametrize("answerer", ["oracle", "scripted"])
def test_whole_games_keep_it_apart_and_in_its_place(shapes, answerer):
    cases = GameSet(
        [GameSetup("", scene, 0, scene, (0,)) for scene in SCENES], CaseSettings(scenes="unread"), None, None
    )
    played = evaluate_game(tiny_checkpoint(seeing=True), cases, PlaySettings(answerer=answerer)).transcripts
    assert shapes == [(4, 5), (1, 70)]
    assert [len(game.beliefs[0]) for game in played] == [len(scene.objects) for scene in SCENES]


def test_the_oracle_answers_alike_in_one_pass_and_in_several(monkeypatch):
    tiny = tiny_checkpoint(seeing=True)
    questions = tiny.processor.encode_questions(QUESTIONS).expand(len(SCENES), -1, -1)
    inputs = {"questions": questions, **vars(tiny.processor.encode_scenes(SCENES))}
    whole = tiny.models["oracle"](**inputs).logits
    monkeypatch.setattr("askwell.models.recurrent.oracle.network._MOST_PAIRS", 2 * 5 * 70)
    torch.testing.assert_close(tiny.models["oracle"](**inputs).logits, whole)
