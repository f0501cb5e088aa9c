"""A writer, a ranker and short ways to hold a conversation."""

from askwell.core.writer import Proposal
from askwell.natural.interfaces import Choice
from tests.tiny_checkpoints import SCENE

TASK = "visual-question-generation"
CANDIDATES = [
    "How did your brother die?",
    "Where does your brother live now?",
    "Where was this taken?",
    "What songs did he sing?",
]


class ListWriter:
    def propose(self, states, count):
        self.states = states
        return [[Proposal(text) for text in CANDIDATES] for _ in states]


class InOrder:
    good_score = 0.5

    def __init__(self, score):
        self.score = score

    def rank(self, state, proposals, count):
        return [Choice(each.question, self.score) for each in proposals][:count]


def after(ask, *answers, **options):
    return ask(SCENE, history=[{"question": "Who is that?", "answer": answer} for answer in answers], **options)


def questions(results):
    return [each["question"] for each in results]
