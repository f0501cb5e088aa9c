"""What the stages of `natural-vlm` share: their lessons, and how they begin a checkpoint."""

import logging
from typing import Annotated, Any

from pydantic import Field

from askwell.core.errors import InputError
from askwell.data.questions import read_lone_questions
from askwell.models.base import AskwellModel
from askwell.models.building import build_config
from askwell.models.checkpoint import Checkpoint
from askwell.models.pretrained.natural.judge import TextJudgeModel
from askwell.models.processor import AskwellProcessor
from askwell.natural.vlm.roles import NAMER, SCREEN
from askwell.natural.vlm.training.lessons import Lesson, Source, lone_lessons
from askwell.natural.vlm.training.teaching import Teaching
from askwell.natural.vlm.training.written import Written
from askwell.training.inputs import ReadBy
from askwell.training.plan import Plan
from askwell.training.run import Run
from askwell.training.settings import Location, ModelSettings
from askwell.training.stage import TrainingStage

logger = logging.getLogger(__name__)
_PASSES_SCREEN = 0.5


def begin(run: Run) -> Checkpoint:
    """The checkpoint so far, or an empty one. Its processor needs no words, since each base has its own tokenizer."""
    run.held = run.held or Checkpoint(AskwellProcessor.build([], {}))
    return run.held.to(run.accelerator.device)


def plan_model(plan: Plan, role: str, model_class: type[AskwellModel], config: ModelSettings | None) -> Any:
    """`Plan.model` for a stage that may be the first."""
    plan.roles = plan.roles or set()
    return plan.model(role, model_class, config)


def settings_of(model_class: type[AskwellModel], config: ModelSettings) -> Any:
    """The config that `config` describes, before anything is derived from a base model."""
    return build_config(model_class, config.read())


class LessonStage(TrainingStage):
    """A stage that learns from lessons.

    Args:
        train: People's questions.
        alone: Files of questions without images.
        written: How many model-written lessons join them.
        valid: People's questions to validate on.
    """

    train: list[Source] = Field(default_factory=list)
    alone: list[Annotated[Location, ReadBy(read_lone_questions)]] = Field(default_factory=list)
    written: Written = Written()
    valid: list[Source] = Field(default_factory=list)
    teaching: Teaching = Teaching()

    def check(self, plan: Plan) -> None:
        self.teaching.vocabulary()
        if any(source.photos for source in (*self.train, *self.valid)):
            plan.needs(NAMER)

    def lessons(self, run: Run, with_images: bool = False) -> tuple[list[Lesson], list[Lesson]]:
        """Those for training, and those for validation."""
        has_photos = all(source.photos for source in (*self.train, *self.valid))
        if with_images and (self.written != Written() or self.alone or not has_photos):
            raise InputError(f"stage {run.stage}: this base model looks at photos, so every lesson needs `photos`")
        vocabulary = self.teaching.vocabulary()
        train, valid = (
            [lesson for source in sources for lesson in source.lessons(vocabulary, run, with_images)]
            for sources in (self.train, self.valid)
        )
        train += [lesson for path in self.alone for lesson in lone_lessons(path, vocabulary, run.seed)]
        return [*self._screened(train, run), *self.written.lessons(self.teaching, run.seed)], self._screened(valid, run)

    def _screened(self, lessons: list[Lesson], run: Run) -> list[Lesson]:
        """Nothing that the checkpoint's screen would stop is learned."""
        if not isinstance(screen := run.checkpoint.models.get(SCREEN), TextJudgeModel):
            return lessons
        texts = list(dict.fromkeys(text for lesson in lessons for text in lesson.questions))
        with run.accelerator.autocast():
            passes = dict(zip(texts, (screen.eval().judge(texts) > _PASSES_SCREEN).tolist(), strict=True))
        if stopped := [text for text in texts if not passes[text]]:
            logger.warning(
                f"The screen leaves out {len(stopped):,} of {len(texts):,} questions, such as {stopped[0]!r}"
            )
        kept = (lesson._replace(questions=list(filter(passes.get, lesson.questions))) for lesson in lessons)
        return [lesson for lesson in kept if lesson.questions]
