"""The environment's answerer."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache

from askwell.core.records import Answer, Scene
from askwell.game.dialogue import Referee
from askwell.game.english.nouns import COCO_CATEGORIES
from askwell.game.free_text.conditions import UNKNOWN, View
from askwell.game.free_text.parser import QuestionParser
from askwell.game.protocols import Answerer

_TRUTHS: dict[Answer, float] = {"yes": 1.0, "no": 0.0, "n/a": UNKNOWN}
_ANSWERS = {truth: answer for answer, truth in _TRUTHS.items()}


class FreeTextAnswerer:
    """An `Answerer` for English as language models write it. It answers from labels and boxes, and else says n/a.

    Args:
        categories: Names and their supercategories, besides COCO's and those of the scene in play.
        numbers: Whether it answers questions about the boxes' numbers, such as "is it one of 1, 2 or 5?".
        looks: Answers the parts of a question that boxes can't settle, as a `VqaAnswerer` does.
    """

    def __init__(
        self, categories: Mapping[str, str] | None = None, numbers: bool = True, looks: Answerer | None = None
    ) -> None:
        self._categories, self._numbers, self._looks = dict(categories or {}), numbers, looks

    def answer(self, scenes: Sequence[Scene], questions: Sequence[str], targets: Sequence[int]) -> list[Answer]:
        """The answer to each question about the object of its scene at the index `target`."""
        by_id = {id(scene): scene for scene in scenes}
        about = cache(lambda scene, question: self.answer_all(by_id[scene], question))
        return [about(id(scene), text)[target] for scene, text, target in zip(scenes, questions, targets, strict=True)]

    def answer_all(self, scene: Scene, question: str) -> list[Answer]:
        """The answer about each object."""

        def look(part: str, index: int) -> float:
            if self._looks is None:
                return UNKNOWN
            return _TRUTHS[Referee(self._looks, [scene], [index], every_object=False).reply([0], [part])[0][0]]

        own = {item.label: item.supercategory for item in scene.objects if item.label not in COCO_CATEGORIES}
        condition = _parser(frozenset((own | self._categories).items()), self._numbers).parse(question)
        if condition is None:
            return ["n/a"] * len(scene.objects)
        return [_ANSWERS[truth] for truth in condition(View(scene, look)).tolist()]


@lru_cache(maxsize=64)
def _parser(categories: frozenset[tuple[str, str]], numbers: bool) -> QuestionParser:
    return QuestionParser(dict(sorted(categories)), numbers)
