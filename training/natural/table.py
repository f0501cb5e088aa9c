"""Train and score the tables of natural questions, from the root of the repository.

    python training/natural/table.py annotated --seeds 0 1 2 3 4
    python training/natural/table.py pixels
    python training/natural/table.py best

Each row's figures go to results/natural/TABLE/, their summary to results/natural/TABLE.json, and a Markdown table to
standard output. A run that was stopped goes on where it was.
"""

import argparse
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from style import style

from askwell.cli.tables import print_table, with_deviation, with_interval
from askwell.data.predictions import read_predictions, write_predictions
from askwell.data.questions import read_questions
from askwell.experiments import Measurement, measured, trained
from askwell.metrics.results import write_result
from askwell.metrics.scoring import TextScorer
from askwell.metrics.statistics import paired_bootstrap
from askwell.models.checkpoint import Checkpoint
from askwell.natural.evaluation.asking import ImageSources, ask_about
from askwell.natural.evaluation.scoring import NaturalEvaluation
from askwell.recipes import read_recipe

RECIPES, RUNS, RESULTS = Path("training/natural"), Path("runs/natural"), Path("results/natural")
TRAIN, TEST = "data/vqg/coco_train_all.csv", "data/vqg/coco_test_all.csv"
ANNOTATIONS, FEATURES = "data/vqg/coco_objects.json.gz", "runs/cache/resnet50.safetensors"
METRICS = ("sentence_bleu", "bleu", "meteor", "rouge_l", "cider")
SEVEN = ("knn", "im2seq", "im2seq-vqa", "mixer", "d1", "d2", "d1-d2")
ADDITIONS = ("slides/with-kl", "slides/with-mismatches", "slides/with-copying")
CLAIMED = ("knn", *(f"slides/{row}" for row in (*SEVEN[1:], "high-rate")), *ADDITIONS, "im2seq", "d1-d2")


@dataclass(frozen=True)
class Table:
    """Rows that see the images alike. `overrides` are for all of their recipes, and `changes` for single ones."""

    name: str
    rows: Sequence[str]
    sources: ImageSources
    overrides: Sequence[str] = ()
    changes: dict[str, list[str]] = field(default_factory=dict)

    def folder(self, row: str, seed: int) -> Path:
        return RUNS / self.name / f"{row}-{seed}"

    def train(self, row: str, seed: int, output: Path | None = None, changes: Sequence[str] = ()) -> dict[str, Any]:
        """Run the row's recipe, after the one that it begins with, and return the summaries of their stages."""
        overrides, earlier = [f"seed={seed}", *self.overrides, *self.changes.get(row, ()), *changes], {}
        if init := read_recipe(RECIPES / f"{row}.yaml").init:
            start = Path(init).relative_to(RUNS).as_posix()
            earlier = self.train(start, seed)
            overrides.append(f"init={self.folder(start, seed)}")
        return earlier | trained(RECIPES / f"{row}.yaml", output or self.folder(row, seed), overrides)

    def result(self, row: str, seed: int, evaluation: NaturalEvaluation) -> dict[str, Any]:
        """The row's figures on the test images."""
        stages, folder, retrieves = self.train(row, seed), self.folder(row, seed), row.endswith("knn")
        predictions = folder / "predictions.jsonl"

        def measure() -> Measurement:
            protocol: dict[str, Any] = {"recipe": RECIPES / f"{row}.yaml", "training_seed": seed}
            protocol |= {"overrides": [*self.overrides, *self.changes.get(row, ())], "stages": stages}
            if not retrieves:  # Retrieval writes its predictions itself.
                questions, origin = ask_about(Checkpoint.load(folder), TEST, self.sources)
                write_predictions(questions, predictions)
                protocol |= origin
            scoring, metrics = evaluation.score(questions := read_predictions(predictions), predictions)
            return protocol | scoring, metrics | {"descriptive": style().descriptive(list(questions.values())).mean()}

        path, model = RESULTS / self.name / f"{row}-{seed}.json", predictions if retrieves else folder
        return measured(path, "natural", [model], self.sources, measure, anew=not predictions.exists())

    def ciders(self, row: str, seeds: Sequence[int]) -> np.ndarray:
        """[seeds, images]: each test image's CIDEr-D."""
        references = {each["image_id"]: each["questions"] for each in read_questions(TEST).to_list()}
        systems = [read_predictions(self.folder(row, seed) / "predictions.jsonl") for seed in seeds]
        images = sorted(systems[0])
        scorer = TextScorer(references[image] for image in images)
        return np.array([scorer.score("cider", [each[image] for image in images]).rows for each in systems])


_FROM_PIXELS = [
    "paths.annotations=null",
    "paths.vqa_annotations=null",
    f"paths.features={FEATURES}",
    "paths.questioner=hub_configs/natural-questioner-pixels-small.json",
    "paths.static=hub_configs/natural-static-discriminator-pixels.json",
]
_FEW_PHOTOS = ["stages.vocabulary.scenes=[]", "stages.likelihood.steps=240", "stages.likelihood.validate_every=80"]
TABLES = {
    "annotated": Table("annotated", CLAIMED, ImageSources(annotations=ANNOTATIONS)),
    "pixels": Table(
        "pixels",
        SEVEN,
        ImageSources(features=FEATURES),
        _FROM_PIXELS,
        {
            "knn": ["stages.retrieval.neighbours=15"],
            "im2seq": _FEW_PHOTOS,
            "im2seq-vqa": [*_FEW_PHOTOS, "stages.vqa.steps=50"],
            "static": ["stages.static.steps=300"],
        },
    ),
    "best": Table("best", ("knn", "best", "best-with-knn"), ImageSources(annotations=ANNOTATIONS)),
}


def report(table: Table, seeds: Sequence[int]) -> None:
    """Write and print each figure's mean and standard deviation over the seeds, and each row's lead in CIDEr-D."""
    evaluation = NaturalEvaluation(TEST, [TRAIN], metrics=METRICS)
    seeds_of = {row: [0] if row == "knn" else seeds for row in table.rows}  # Retrieval draws no random numbers.
    results = {(row, seed): table.result(row, seed, evaluation) for seed in seeds for row in table.rows if row != "knn"}
    results["knn", 0] = table.result("knn", 0, evaluation)
    ciders = {row: table.ciders(row, seeds_of[row]).mean(0) for row in table.rows}
    rival = next((row for row in table.rows if row.endswith("im2seq")), "knn")
    summary, lines = {}, []
    for row in table.rows:
        figures = {
            name: [results[row, seed][name] for seed in seeds_of[row]]
            for name in (*METRICS, "distinct", "novel", "descriptive")
            if name in results[row, seeds_of[row][0]]
        }
        lead = paired_bootstrap(ciders[row], ciders[rival])
        summary[row] = {
            name: {"mean": np.mean(values), "deviation": np.std(values, ddof=1) if len(values) > 1 else None}
            for name, values in figures.items()
        } | {"lead": lead}
        cells = {name: with_deviation(values) for name, values in figures.items()}
        lines.append(
            {"system": row} | cells | {"lead": with_interval(lead["difference"], lead["interval"], signed=True)}
        )
    protocol = {"data": TEST, "images": len(ciders[rival]), "seeds": list(seeds), "lead_over": rival}
    write_result(RESULTS / f"{table.name}.json", "natural-table", protocol, summary)
    print_table(lines, markdown=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("tables", nargs="+", choices=TABLES)
    parser.add_argument("--seeds", nargs="+", type=int, default=[0])
    arguments = parser.parse_args()
    for name in arguments.tables:
        report(TABLES[name], arguments.seeds)
