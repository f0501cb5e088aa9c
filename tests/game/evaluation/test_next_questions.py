import pytest
import torch

from askwell.core.records import ANSWERS, Game, Turn
from askwell.game.evaluation.next_questions import score_next_questions
from askwell.game.recurrent.games import play
from askwell.game.recurrent.models import RecurrentModels
from askwell.game.state import Strategy
from tests.tiny import random_scenes, tiny_checkpoint


@pytest.mark.parametrize("seeing", [False, True])
def test_a_questioner_scores_perfectly_on_its_own_greedy_games(seeing):
    checkpoint, scenes = tiny_checkpoint(seeing), random_scenes(6)
    for weights in checkpoint.models["questioner"].parameters():
        torch.nn.init.normal_(weights)  # so that its questions depend on the scene and the dialogue
    batch, processor = checkpoint.processor.encode_scenes(scenes), checkpoint.processor
    played = play(RecurrentModels.of(checkpoint), batch, torch.zeros(6, dtype=torch.long), Strategy(max_questions=3))
    games = [
        Game(scene, 0, tuple(map(Turn, processor.decode_questions(asked[real]), (ANSWERS[a] for a in answers[real]))))
        for scene, asked, answers, real in zip(scenes, played.questions, played.answers, played.asked, strict=True)
    ]
    figures = score_next_questions(checkpoint, games, ["rouge_l"])
    assert figures["examples"] == played.asked.sum() > len(games)
    assert figures["distinct"] > 1 / figures["examples"]
    assert figures["rouge_l"] == pytest.approx(1)
