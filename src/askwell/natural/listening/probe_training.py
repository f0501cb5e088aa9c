"""The stage that trains the answer probe on answers with their good follow-ups."""

import hashlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

import torch
from pydantic import Field, PositiveFloat
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, linear

from askwell.core.errors import InputError
from askwell.core.files import atomic_path, progress
from askwell.core.writer import Exchange
from askwell.models.checkpoint import ROOT_MODEL
from askwell.models.pretrained.natural.answer_probe import WHO, AnswerProbeModel, turn_states
from askwell.models.pretrained.natural.language_model import LanguageModel
from askwell.models.pretrained.natural.questioner import AdapterQuestionerModel
from askwell.natural.listening.picked import (
    PickedFile,
    PickedText,
    RepertoireFile,
    by_name,
    read_picked_texts,
    read_repertoire,
)
from askwell.natural.listening.reader import SORROWS
from askwell.natural.listening.repertoire import ANSWER_PROBE
from askwell.training.plan import Plan
from askwell.training.run import Run
from askwell.training.settings import ModelSettings
from askwell.training.stage import Stage
from askwell.training.text_classifier import is_held_out

_NEXT_PICK = 0.8
"""What each pick weighs against the one before it."""
_READ_AT_ONCE = 8
_STEP_SCALE = 10
"""The length to which the states are scaled, so that the weights and the biases converge together."""


class AnswerProbeStage(Stage):
    """Train a new answer probe on the Questioner's frozen base.

    Args:
        repertoire: A YAML file of follow-ups, by section and name.
        train: Files of `PickedText` lines.
        only_children: Keep the checkpoint's probe, and fit its `child` section anew on the lines that pick from that.
        held_out: The share of the groups that isn't trained on.
        shrinkage: How strongly the weights are drawn toward zero.
        cache: A folder that keeps the base's states of the examples for other runs.
    """

    kind: Literal["answer_probe"]
    config: ModelSettings = ModelSettings()
    repertoire: RepertoireFile
    train: list[PickedFile] = Field(min_length=1)
    only_children: bool = False
    held_out: float = Field(default=0.1, gt=0, lt=1)
    shrinkage: PositiveFloat = 4
    cache: str | None = None

    def check(self, plan: Plan) -> None:
        plan.needs(ROOT_MODEL)
        plan.model(ANSWER_PROBE, AnswerProbeModel, None if self.only_children else self.config)

    def perform(self, run: Run) -> dict[str, Any]:
        sections = read_repertoire(self.repertoire)
        examples = [example for path in self.train for example in read_picked_texts(path)]
        names = list(by_name(sections, examples))
        questioner = run.checkpoint.to(run.accelerator.device).get(ROOT_MODEL, AdapterQuestionerModel)
        if self.only_children:
            return self._fit_children(run, sections.get("child", {}), examples)
        texts = {section: list(questions.values()) for section, questions in sections.items()}
        probe = run.model(
            ANSWER_PROBE, AnswerProbeModel, self.config, repertoire=texts, feature_size=questioner.state_size
        )
        states, is_valid = self._read(run, examples, probe.config.layers)
        variance, mean = torch.var_mean(states[~is_valid], 0)
        probe.eval().cpu().standardise.load_state_dict({"running_mean": mean, "running_var": variance}, strict=False)
        targets = _targets(examples, names)
        heads = {name: getattr(probe, name) for name in targets}
        return self._fit_heads(heads, probe.standardise(states), targets, is_valid)

    def _fit_children(self, run: Run, questions: Mapping[str, str], examples: Sequence[PickedText]) -> dict[str, Any]:
        probe = run.model(ANSWER_PROBE, AnswerProbeModel, None)
        examples = [x for x in examples if x.picks and set(x.picks) <= set(questions)]
        states, is_valid = self._read(run, examples, probe.config.layers)
        head, targets = nn.Linear(states.shape[1], len(questions)), _targets(examples, list(questions))
        summary = self._fit_heads({"picks": head}, probe.eval().cpu().standardise(states), targets, is_valid)
        probe.replace_child_section(list(questions.values()), head)
        return summary

    def _read(self, run: Run, examples: Sequence[PickedText], layers: Sequence[int]) -> tuple[Tensor, Tensor]:
        """The examples' states, and whether each is held out."""
        is_valid = torch.tensor([is_held_out(x.group, x.text, self.held_out) for x in examples], dtype=torch.bool)
        if (~is_valid).sum() < 2:
            raise InputError(f"stage {run.stage}: too few examples are left to learn from")
        base = run.checkpoint.get(ROOT_MODEL, AdapterQuestionerModel).base
        with run.accelerator.autocast():
            return self._states(base, examples, layers).float(), is_valid

    def _fit_heads(
        self, heads: Mapping[str, nn.Linear], states: Tensor, targets: Mapping[str, Tensor], is_valid: Tensor
    ) -> dict[str, Any]:
        """Returns the number of examples that it learned from, and each head's held-out cross-entropy."""
        losses = {}
        for name, head in progress(heads.items(), "Fitting heads"):
            has_label = (wanted := targets[name]).any(1)
            train, valid = has_label & ~is_valid, has_label & is_valid
            _fit(head, states[train], wanted[train], self.shrinkage)
            if valid.any():
                losses[name] = cross_entropy(head(states[valid]), wanted[valid]).item()
        return {"examples": int((~is_valid).sum()), "validation": losses}

    def _states(self, base: LanguageModel, examples: Sequence[PickedText], layers: Sequence[int]) -> Tensor:
        """A few turns are read and kept together, so a run that is stopped loses little."""
        turns, found = [Exchange(x.question, x.text) for x in examples], []
        for start in progress(range(0, len(turns), _READ_AT_ONCE), "Reading answers"):
            batch = turns[start : start + _READ_AT_ONCE]
            key = repr((base.config.base_model, base.config.base_revision, layers, batch)).encode()
            file = self.cache and Path(self.cache, f"{hashlib.sha256(key).hexdigest()[:32]}.safetensors").expanduser()
            if file and file.exists():
                found.append(load_file(file)["states"])
                continue
            found.append(turn_states(base, batch, layers).half())
            if file:
                file.parent.mkdir(parents=True, exist_ok=True)
                with atomic_path(file) as draft:
                    save_file({"states": found[-1]}, draft)
        return torch.cat(found)


def _targets(examples: Sequence[PickedText], names: Sequence[str]) -> dict[str, Tensor]:
    """For each head, the probabilities [examples, classes] that it should give. A row without a label is all zero."""
    picks = torch.zeros(len(examples), len(names))
    for row, example in enumerate(examples):
        picks[row, list(map(names.index, example.picks))] = _NEXT_PICK ** torch.arange(len(example.picks))
    who = [[x.who == each for each in WHO] for x in examples]
    sorrow = [[x.label not in (None, *SORROWS), x.label in SORROWS] for x in examples]
    return {
        "picks": picks / picks.sum(1, keepdim=True).clamp_min(1),
        "who": torch.tensor(who).float(),
        "sorrow": torch.tensor(sorrow).float(),
    }


def _fit(head: nn.Linear, states: Tensor, targets: Tensor, shrinkage: float) -> None:
    """Multinomial logistic regression on standardised `states`, with a Gaussian prior on the weights."""
    weight = torch.zeros(head.weight.shape, requires_grad=True)
    bias = (targets.sum(0) + 1).log().requires_grad_()
    scale = _STEP_SCALE / states.shape[1] ** 0.5
    optimizer = torch.optim.LBFGS([weight, bias], max_iter=40, line_search_fn="strong_wolfe")

    def closure() -> Tensor:
        optimizer.zero_grad()
        loss = cross_entropy(linear(states, scale * weight, bias), targets)
        (loss := loss + shrinkage * weight.square().sum() / len(states)).backward()
        return loss

    if len(states):
        optimizer.step(closure)  # type: ignore[arg-type]
    head.load_state_dict({"weight": scale * weight, "bias": bias})
