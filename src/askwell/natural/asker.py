"""The asker of natural questions: it listens, has a writer propose, and lets the checkpoint's judges choose."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import compress, islice

from askwell.core.writer import DialogueState, Proposal, Writer
from askwell.models.checkpoint import Checkpoint
from askwell.natural.interfaces import Pick
from askwell.natural.listening.checks import QuestionChecks
from askwell.natural.listening.classifiers import Classifiers
from askwell.natural.listening.conversation import Conversation
from askwell.natural.listening.reader import DEATHS, LearnedReader, Reader
from askwell.natural.listening.repertoire import Repertoire, sections_for
from askwell.natural.listening.wordings import Wordings, english_wordings, topic_of
from askwell.natural.loading import ranker_of, situations_of, writer_of
from askwell.writers.boxes import UNNAMED

_HEARD = {"unclear": "ordinary", "bare_no": "ordinary", "death": "sad", "pet": "sad", "painful": "refusal"}
"""The kinds of answer that callers know by a wider name."""
_WRITTEN_AFTER = ("ordinary", "bare_no", "correction", "question")
_SPARE_CHOICES = 8
"""Ranked beyond those that are wanted, since some may ask what was already told."""


@dataclass(frozen=True)
class Question:
    """A question, its score from 0 to 1, a few words to say before it, and how the last answer was read."""

    question: str
    score: float
    lead_in: str | None = None
    heard: str | None = None


class Asker:
    """Asks about photos. It is stateless and deterministic, if its writer is.

    Args:
        checkpoint: Holds the judges, and the default writer and reader.
        writer: Proposes candidates in place of the checkpoint's own.
        reader: Reads answers in place of the checkpoint's own.
        wordings: What is said after a delicate answer, in place of the English of `listening/wordings.yaml`.
    """

    def __init__(
        self,
        checkpoint: Checkpoint,
        writer: Writer | None = None,
        reader: Reader | None = None,
        wordings: Mapping[str, Wordings] | None = None,
    ) -> None:
        classifiers = Classifiers(checkpoint)
        self.situations = situations_of(checkpoint)
        self.own_writer, self.ranker = writer_of(checkpoint), ranker_of(checkpoint, self.situations)
        self.checks = QuestionChecks(classifiers)
        self.writer: Writer = self.own_writer if writer is None else writer
        self.repertoire = Repertoire.of(checkpoint)
        self.reader: Reader = reader or LearnedReader(classifiers, self.repertoire.sorrow if self.repertoire else None)
        self.wordings = wordings or english_wordings()

    @property
    def converses(self) -> bool:
        """Whether its writer can use a topic, a context, an audience and a history."""
        return self.writer is not self.own_writer or self.own_writer.converses

    def ask(self, states: Sequence[DialogueState], count: int = 1) -> list[list[Question]]:
        """At most `count` questions for each state, best first; none if the person asked to stop."""
        conversations = [Conversation.read(state, self.reader) for state in states]
        choices = [self._checked_reply(conversation) for conversation in conversations]
        if rows := [row for row, found in enumerate(choices) if found is None]:
            proposed = self.writer.propose([conversations[row].for_writer() for row in rows], self.own_writer.count)
            for row, proposals in zip(rows, proposed, strict=True):
                choices[row] = self._choose(conversations[row], proposals, count)
        return [
            self._with_lead_in(each, (found or [])[:count]) for each, found in zip(conversations, choices, strict=True)
        ]

    def _checked_reply(self, conversation: Conversation) -> list[tuple[str, float]] | None:
        """The reply to a delicate answer, or None if the writer may ask. Checked wordings score 1."""
        state, kind = conversation.state, conversation.last_kind
        if kind == "stop":
            return []
        if kind == "not_heard":
            return [(state.history[-1].question, 1.0)]
        if conversation.opens_on_loss:
            return [(text, 1.0) for text in self.wordings["opening_after_loss"].questions_for(state)]
        if kind is None or kind in _WRITTEN_AFTER:
            return [(text, 1.0)] if (text := self._checked_topic(conversation)) else None
        if kind == "unclear" and (gentle := self._gentle_picks(conversation)):
            return [(text, 1.0) for text in gentle]
        pronoun = self.repertoire.pronoun(state) if self.repertoire and kind in DEATHS else "them"
        return [(text, 1.0) for text in self.wordings[kind].questions_for(state, pronoun=pronoun)]

    def _checked_topic(self, conversation: Conversation) -> str | None:
        """The first question on a topic that no writer should improvise on: a sorrow, or a box without a name."""
        is_unnamed = conversation.about == UNNAMED and self.writer is self.own_writer
        if not (conversation.about and (is_unnamed or conversation.has_delicate_topic)):
            return None
        situation = "topic" if is_unnamed else "delicate_topic"
        return self._new_question(situation, conversation.state, topic_of(conversation.about, ""))

    def _new_question(self, situation: str, state: DialogueState, topic: str) -> str | None:
        """A wording about the `topic`, unless all have been asked."""
        question = self.wordings[situation].questions_for(state, topic)[0]
        return None if any(question in turn.question for turn in state.history) else question

    def _gentle_picks(self, conversation: Conversation) -> list[str]:
        """The repertoire's questions that are safe if the last answer hid a loss.

        It has none for a child, or for a hardship: they ask fondly after someone who may have caused it.
        """
        state, last = conversation.state, conversation.answers[-1]
        if self.repertoire is None or state.audience == "child" or last is None or last.may_be_hardship:
            return []
        texts = [x.question for x in self.repertoire.safe_picks(state, conversation.holds_death, last.may_be_loss)]
        return list(compress(texts, self.checks.keep_off(texts, conversation.closed_subjects)))

    def _choose(self, conversation: Conversation, proposals: Sequence[Proposal], count: int) -> list[tuple[str, float]]:
        """The best proposals that suit the conversation, or an invitation to say more if none is good enough."""
        state, told = conversation.for_writer(), conversation.told
        if not (proposals or state.history or state.about or told):
            return []  # There is nothing to ask about a blank picture.
        picks = self._picks(conversation) if self.writer is self.own_writer else []
        texts = [each.question for each in (*proposals, *picks)]
        allowed = list(
            compress([*proposals, *picks], self.checks.may_ask(texts, conversation, texts[len(proposals) :]))
        )
        ranked = self.ranker.rank(state, allowed, count + _SPARE_CHOICES * bool(told)) if allowed else []
        chosen = list(islice((each for each in ranked if not self.checks.is_told(each.question, told)), count))
        # The threshold is calibrated on the checkpoint's own candidates, and says little about another writer's.
        if chosen and (self.writer is not self.own_writer or chosen[0].score >= self.ranker.good_score):
            return [(each.question, each.score) for each in chosen]
        return [(self._invitation(conversation), self.ranker.good_score)]

    def _picks(self, conversation: Conversation) -> list[Pick]:
        """Written questions: the repertoire's after a plain answer, or else those of the photo's situations.

        Those are for the photo's owner, and so not for a child.
        """
        state = conversation.for_writer()
        if self.repertoire and conversation.awaits_follow_up:
            return self.repertoire.picks(state, sections_for(state, conversation.holds_death))
        opens = not (state.about or state.audience or (state.history and state.history[-1].answer))
        return self.situations.picks(state) if self.situations and opens else []

    def _invitation(self, conversation: Conversation) -> str:
        """A request to tell more: about the caller's topic, which needs no check, the last answer or the picture."""
        state = conversation.for_writer()
        answer = state.history[-1].answer if state.history else ""
        if topic := topic_of(state.about, answer if conversation.last_kind == "ordinary" else ""):
            question = self._new_question("topic", state, topic)
            if question and (state.about or self.checks.may_ask([question], conversation)[0]):
                return question
        return self.wordings["more" if answer else "opening"].questions_for(state)[0]

    def _with_lead_in(self, conversation: Conversation, choices: Sequence[tuple[str, float]]) -> list[Question]:
        *earlier, last = conversation.answers or [None]
        if last is None:
            return [Question(*choice) for choice in choices]
        wordings = self.wordings.get(last.kind, Wordings())
        earlier_uses = sum(reading is not None and reading.kind == last.kind for reading in earlier)
        lead_in = None if last.kind == "unclear" and not last.may_be_loss else wordings.lead_in(earlier_uses)
        return [Question(text, score, lead_in, _HEARD.get(last.kind, last.kind)) for text, score in choices]
