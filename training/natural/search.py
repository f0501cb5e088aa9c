"""Try other settings of Im2Seq and of D1 + D2 on the validation images, and ask why the discriminators help so little.

    python training/natural/search.py

It begins with the runs of `table.py annotated`, writes results/natural/search.json, and prints two Markdown tables.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import torch
from table import ANNOTATIONS, RESULTS, RUNS, TABLES

from askwell.cli.tables import print_table, with_deviation
from askwell.metrics.results import write_result
from askwell.models._kernels.prepared_weights import frozen_weights
from askwell.models.checkpoint import Checkpoint
from askwell.models.recurrent.decoding import beam_search
from askwell.models.recurrent.questioner.modeling import QuestionerModel
from askwell.natural.examples import load_examples
from askwell.natural.judges import discriminators_of, judge
from askwell.natural.rewards import cider_score

VALID, SEEDS, BEAMS = "data/vqg/coco_val_all.csv", (0, 1, 2), 10
ANNOTATED = TABLES["annotated"]
TRIALS: dict[str, tuple[str, list[str]]] = {
    "im2seq": ("im2seq", []),
    "im2seq-2400-steps": ("im2seq", ["steps=2400", "validate_every=2400"]),
    "d1-d2": ("d1-d2", []),
    "d1-d2-1200-steps": ("d1-d2", ["steps=1200", "validate_every=1200"]),
    "d1-d2-kl-0.03": ("d1-d2", ["rewards.kl.weight=0.03"]),
    "d1-d2-kl-0.3": ("d1-d2", ["rewards.kl.weight=0.3"]),
    "d1-d2-no-anchor": ("d1-d2", ["rewards.kl=null"]),
    "d1-d2-likelihood-anchor": ("d1-d2", ["rewards.kl=null", "likelihood_weight=0.1"]),
    "d1-d2-more-d1": ("d1-d2", ["rewards.dynamic_discriminator.weight=2"]),
    "d1-d2-rollouts": ("d1-d2", ["rollouts=2"]),
    "d1-d2-with-cider": ("d1-d2", ["rewards.cider.weight=1"]),
}
"""A recipe, and the changes to its last stage."""


def validation(name: str, seed: int) -> dict[str, float]:
    """Train a trial unless it is finished, and return the validation figures of its last stage."""
    row, changes = TRIALS[name]
    stage = "likelihood" if row == "im2seq" else "reinforce"
    output = RUNS / f"search/{name}-{seed}" if changes else None
    return ANNOTATED.train(row, seed, output, [f"stages.{stage}.{change}" for change in changes])[stage]["validation"]


@frozen_weights()
def choices(seed: int) -> dict[str, float]:
    """The CIDEr-D of the one of Im2Seq's beams that each judge likes best. A helpful judge would beat `likelihood`."""
    im2seq, judges = (Checkpoint.load(ANNOTATED.folder(row, seed)) for row in ("im2seq", "d1-d2"))
    examples, questioner = load_examples(VALID, ANNOTATIONS), im2seq.get("questioner", QuestionerModel)
    scenes = im2seq.processor.encode_scenes([example.scene for example in examples])
    beams, likelihood = beam_search(questioner, questioner.start(scenes), BEAMS)
    questions, images = beams.flatten(0, 1), torch.arange(len(examples)).repeat_interleave(BEAMS)
    ciders = cider_score(im2seq.processor.decode_questions, [example.questions for example in examples])(
        questions, images
    )
    ciders = ciders.view_as(likelihood)
    scores = {"likelihood": likelihood}
    scores |= {role: judge(model, questions, scenes[images]) for role, model in discriminators_of(judges).items()}
    chosen = {name: ciders.gather(1, x.view_as(ciders).argmax(1, keepdim=True)) for name, x in scores.items()}
    return {name: float(values.mean()) for name, values in (chosen | {"chance": ciders}).items()}


def over_seeds(runs: Sequence[Mapping[str, float]], names: Sequence[str]) -> dict[str, Any]:
    return {name: [run[name] for run in runs] for name in names}


if __name__ == "__main__":
    trials = {name: over_seeds([validation(name, s) for s in SEEDS], ("cider", "bleu", "distinct")) for name in TRIALS}
    judged = [choices(seed) for seed in SEEDS]
    chosen_by = over_seeds(judged, list(judged[0]))
    protocol = {"data": VALID, "seeds": SEEDS, "trials": TRIALS, "beams": BEAMS}
    write_result(RESULTS / "search.json", "natural-search", protocol, {"trials": trials, "chosen_by": chosen_by})
    lines = [{"trial": name} | {key: with_deviation(x) for key, x in each.items()} for name, each in trials.items()]
    print_table(lines, markdown=True)
    print_table([{"chosen by": name, "cider": with_deviation(x)} for name, x in chosen_by.items()], markdown=True)
