"""A tiny player whose reader is never wrong, so that the tests see the game's own logic."""

import pytest
import torch

from askwell import GuessWhatPipeline
from askwell.game.visual.grounder import TextGrounder
from askwell.game.visual.training.examples import Teacher
from askwell.game.visual.training.reading import slots_of
from askwell.models.pretrained.game.reader import Meanings
from tests.tiny_visual import TEXT_SIZE, tiny_visual

TEACHER = Teacher([], seed=0)


def read_rightly(_, texts, labels):
    examples = [TEACHER.question(text) if text.endswith("?") else TEACHER.description(text) for text in texts]

    def matches(example, label):
        def names(mention):
            is_person = mention and "person" in mention.labels and label.endswith("man")
            return bool(mention) and (label in mention.labels or is_person)

        return [names(example.subject), example.needs is None, names(example.landmark), 0.5, 0.5]

    slots = torch.tensor([slots_of(example) for example in examples])
    pairs = (
        torch.tensor([[matches(example, label) for label in labels] for example in examples])
        .float()
        .view(len(texts), len(labels), 5)
    )
    return Meanings(24 * slots - 12, torch.zeros(len(texts), TEXT_SIZE), 24 * pairs - 12)


@pytest.fixture(scope="module")
def checkpoint(tmp_path_factory):
    return tiny_visual(tmp_path_factory.mktemp("visual"))


@pytest.fixture
def right_reader(monkeypatch):
    monkeypatch.setattr(TextGrounder, "_read_anew", read_rightly)


@pytest.fixture
def game(checkpoint, right_reader):
    """It plans among all questions. The first two values of an appearance say how red and how blue an object is."""
    colours, guesser = checkpoint.models["oracle"].looks.colours, checkpoint.models["guesser"]
    with torch.no_grad():
        for weight in (*colours.parameters(), *guesser.parameters()):
            weight.zero_()
        colours.bias -= 6
        colours.weight[3, 0] = colours.weight[7, 1] = 12
        guesser.linear.weight[0, [11, 16]] = 2  # The logarithms of fitting the kind, and the place.
        guesser.linear.weight[0, 9] = 0.5  # The colour.
    models = checkpoint.models
    return GuessWhatPipeline(models["questioner"], checkpoint.processor, companions=models, num_candidates=256)
