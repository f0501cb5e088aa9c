"""The scripted guesser of the person-like dialogues."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from askwell.core.records import Scene, Turn
from askwell.game.english.reading import Reader
from askwell.game.protocols import Histories
from askwell.game.scripted.layout import Layout, Layouts


@dataclass(frozen=True)
class AgreementGuesser:
    """Believes equally in the objects that fit the most answers."""

    reader: Reader
    layouts: Layouts

    def believe(self, scenes: Sequence[Scene], histories: Histories) -> list[list[float]]:
        return list(map(self._belief, map(self.layouts, scenes), histories))

    def _belief(self, layout: Layout, history: Sequence[Turn]) -> list[float]:
        agreements = np.zeros(len(layout.labels), dtype=int)
        for question, answer in history:
            reading = self.reader.read(question)
            if reading is None or (truth := layout.truth(reading)) is None:
                continue
            if answer == "yes" or (answer == "no" and not reading.unsettled):
                agreements += truth[0] == (answer == "yes")
        best = agreements == agreements.max()
        return (best / best.sum()).tolist()
