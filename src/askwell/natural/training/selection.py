"""The stage that stores how a checkpoint chooses among candidates, and calibrates its scores."""

import math
from collections.abc import Mapping, Sequence
from itertools import product
from statistics import median
from typing import Any, Literal

import torch
from pydantic import Field, TypeAdapter
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, softplus

from askwell.core.errors import InputError
from askwell.data.fields import validate
from askwell.models.checkpoint import ROOT_MODEL
from askwell.models.pretrained.natural.judge import TextJudgeModel
from askwell.models.pretrained.natural.prompts import DescribedState
from askwell.natural.borrowing import Borrowed, borrowed_by
from askwell.natural.conversations import Graded
from askwell.natural.judge_ranker import JudgeSelection, Merit, text_judges
from askwell.natural.judges import discriminator_in
from askwell.natural.loading import has_adapter
from askwell.natural.selection import AgreementSelection
from askwell.natural.situations import Situations
from askwell.natural.training.dialogues import ConversationSource, DialogueReader, DialogueSources
from askwell.training.plan import Plan
from askwell.training.run import Run
from askwell.training.stage import Stage

_SHRINKAGE = 1e-3
_Pairs = Sequence[tuple[Graded, DescribedState]]


class SelectionStage(Stage):
    """Store how natural questions are chosen. An adapter's settings that aren't given stay as they were.

    Args:
        calibration: For an adapter: graded candidates that its judges haven't learned from. The weights and the
            `midpoint` are then fitted to their grades, apart for opening questions and for written ones.
        cache: A folder that keeps their photos' image tokens.
    """

    kind: Literal["selection"]
    selection: AgreementSelection | JudgeSelection = Field(AgreementSelection(), union_mode="left_to_right")
    calibration: list[ConversationSource] = Field(default_factory=list)
    cache: str | None = None

    def check(self, plan: Plan) -> None:
        plan.needs(ROOT_MODEL, *self._given().get("judges", ()))

    def perform(self, run: Run) -> dict[str, Any]:
        config, place = run.checkpoint.models[ROOT_MODEL].config, f"stage {run.stage}: selection"
        if not has_adapter(run.checkpoint):
            if self.calibration:
                raise InputError(f"stage {run.stage}: only an adapter's scores have a `calibration`")
            config.selection = validate(TypeAdapter(AgreementSelection), self._given(), place).model_dump()
            for role in self.selection.judges:
                discriminator_in(run.checkpoint, role)
            return {}
        selection = validate(TypeAdapter(JudgeSelection), config.selection | self._given(), place)
        fitted = self._calibrated(selection, run) if self.calibration else {}
        config.selection = selection.model_dump() | fitted
        return fitted

    def _given(self) -> dict[str, Any]:
        return self.selection.model_dump(exclude_unset=True)

    def _calibrated(self, selection: JudgeSelection, run: Run) -> dict[str, Any]:
        dialogues = DialogueReader(DialogueSources(cache=self.cache), run).conversations(self.calibration)
        if not (pairs := [(x, step.state) for dialogue in dialogues for step in dialogue for x in step.graded]):
            raise InputError(f"stage {run.stage}: the calibration holds no graded candidate")
        judges = {role: x.eval() for role, x in text_judges(run.checkpoint).items() if role in selection.judges}
        situated, picked, opening, later = (
            [(x, state) for x, state in pairs if (x.picked, bool(state.recent_turns(1))) == kind]
            for kind in product((True, False), (False, True))
        )
        usual, situations = later or opening or picked or situated, Situations.of(run.checkpoint)
        borrowed = [borrowed_by(x.question, at, situations.agreement(at) if situations else 1) for x, at in opening]
        return _merit(usual, judges).model_dump() | {
            "opening": _merit(opening, judges, borrowed).model_dump() if opening else None,
            "picked": _merit(picked, judges).model_dump() if picked else None,
            "situated": _merit(situated, {}).model_dump() if situated else None,
            "usual_log_prob": round(median(x.log_prob for x, _ in usual), 2),
        }


def _merit(pairs: _Pairs, judges: Mapping[str, TextJudgeModel], borrowed: Sequence[Borrowed] = ()) -> Merit:
    """The weights that best give the grades."""
    texts, states = [x.question for x, _ in pairs], [state for _, state in pairs]
    signals = {role: judge.judge(texts, states) for role, judge in judges.items()}
    if borrowed:
        signals |= zip(Borrowed._fields, torch.tensor(borrowed).T, strict=True)
    columns = [torch.tensor([x.log_prob for x, _ in pairs]), *(x.clamp_min(1e-6).log() for x in signals.values())]
    fitted, bias = fit_weights(torch.stack(columns, 1), torch.tensor([x.grade for x, _ in pairs]))
    weights = {name: round(weight, 4) for name, weight in zip(["fluency", *signals], fitted, strict=True)}
    return Merit(judges={role: weights.pop(role) for role in judges}, midpoint=math.exp(-bias), **weights)


def fit_weights(features: Tensor, grades: Tensor) -> tuple[Sequence[float], float]:
    """Logistic regression of `grades` [n] on `features` [n, k], with no negative weight: the weights, and the bias."""
    values = torch.zeros(features.shape[1] + 1, dtype=torch.float64, requires_grad=True)
    optimizer = torch.optim.LBFGS([values], max_iter=200, line_search_fn="strong_wolfe")

    def closure() -> Tensor:
        optimizer.zero_grad()
        weights = softplus(values[:-1])
        loss = binary_cross_entropy_with_logits(features.double() @ weights + values[-1], grades.double())
        (loss := loss + _SHRINKAGE * weights.square().sum()).backward()
        return loss

    optimizer.step(closure)  # type: ignore[arg-type]
    return softplus(values[:-1]).tolist(), values[-1].item()
