"""Score each row of natural-vlm on VQG's photos, with and without ranking, into results/natural/vlm-rows.json.

    python training/natural-vlm/table.py [--split val]

Run the rows' recipes first. A row's two settings share one set of candidates. Without ranking, the question is the
likeliest of them; with it, the one that the shipped checkpoint's judges and settings choose.
"""

import argparse
from dataclasses import replace
from pathlib import Path

import torch

from askwell.core.files import progress
from askwell.metrics.results import write_result
from askwell.models.checkpoint import ROOT_MODEL, Checkpoint
from askwell.natural.evaluation.scoring import NaturalEvaluation
from askwell.natural.vlm.evaluation import prompts_of
from askwell.natural.vlm.selection import Selection, candidates_for, choose

ROWS = {
    "supervised": "supervised",
    "+D1": "d1",
    "+D2": "d2",
    "+D1 +D2": "d1-d2",
    "+D1 +D2 +fit": "shipped/training/reinforce/result",
    "shipped": "shipped",
}
TRAIN = [f"data/vqg/{part}_train_all.csv" for part in ("coco", "flickr", "bing")]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", default="test")
    parser.add_argument("--runs", type=Path, default="runs/natural-vlm")
    parser.add_argument("--output", type=Path, default="results/natural/vlm-rows.json")
    options = parser.parse_args()
    data, shipped = f"data/vqg/coco_{options.split}_all.csv", Checkpoint.load("natural-vlm", torch.bfloat16)
    prompts = {name: replace(prompt, image=None) for name, prompt in prompts_of(shipped, data, "data/photos")}
    evaluation, selection, rows = NaturalEvaluation(data, TRAIN), Selection.of(shipped), {}
    for title, folder in ROWS.items():
        policy = Checkpoint.load(options.runs / folder, torch.bfloat16).models[ROOT_MODEL]
        row = replace(shipped, models=shipped.models | {ROOT_MODEL: policy})
        found = {prompt: candidates_for(row, prompt, selection) for prompt in progress(set(prompts.values()), title)}
        for setting in ("likeliest", "ranked"):
            chosen = {
                prompt: candidates[:1] if setting == "likeliest" else choose(row, prompt, candidates, selection, 1)
                for prompt, candidates in found.items()
            }
            questions = {name: "".join(best[0] for best in chosen[prompt]) for name, prompt in prompts.items()}
            protocol, figures = evaluation.score(questions, title)
            rows[f"{title}, {setting}"] = figures
            if (title, setting) == ("shipped", "ranked"):
                origin = {"model": "natural-vlm", "views": ["words"], "objects": "detected", "dtype": "bfloat16"}
                write_result(options.output.with_name("vlm-shipped.json"), "natural", origin | protocol, figures)
            print(
                title,
                setting,
                *(f"{name} {100 * figures[name]:.1f}" for name in ("cider", "bleu", "distinct")),
                flush=True,
            )
    write_result(options.output, "benchmark", protocol | {"dtype": "bfloat16", "rows": ROWS}, rows)


if __name__ == "__main__":
    main()
