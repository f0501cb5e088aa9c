"""Train and score the table on annotated objects, and judge the claims of Fan et al. by it."""

import numpy as np
from style import style
from table import RESULTS, TABLES, report

from askwell.cli.tables import print_table, with_interval
from askwell.data.predictions import read_predictions
from askwell.metrics.results import write_result
from askwell.metrics.statistics import judge_claim

TABLE, SEEDS = TABLES["annotated"], (0, 1, 2, 3, 4)
IM2SEQ, BOTH = "slides/im2seq", "slides/d1-d2"
CLAIMS = [
    ("Pre-training on VQA beats Im2Seq", "cider", "slides/im2seq-vqa", IM2SEQ, 0.029),
    ("D1 beats Im2Seq", "cider", "slides/d1", IM2SEQ, 0.083),
    ("D2 beats Im2Seq", "cider", "slides/d2", IM2SEQ, 0.106),
    ("D1 + D2 beats Im2Seq", "cider", BOTH, IM2SEQ, 0.122),
    ("D1 + D2 beats D1", "cider", BOTH, "slides/d1", 0.039),
    ("D1 + D2 beats D2", "cider", BOTH, "slides/d2", 0.016),
    ("D1 + D2 beats MIXER", "cider", BOTH, "slides/mixer", 0.029),
    ("D1 + D2 beats KNN", "cider", BOTH, "knn", 0.132),
    ("D2 asks fewer descriptive questions than Im2Seq", "descriptive", IM2SEQ, "slides/d2", 0.02),
    ("D1 + D2 asks fewer descriptive questions than Im2Seq", "descriptive", IM2SEQ, BOTH, 0.02),
    ("Ours: the KL anchor helps D1 + D2", "cider", "slides/with-kl", BOTH, 0.02),
    ("Ours: mismatches help D1 + D2", "cider", "slides/with-mismatches", BOTH, 0.02),
    ("Ours: copying labels helps D1 + D2", "cider", "slides/with-copying", BOTH, 0.02),
    ("Ours: with all three, D1 + D2 beats our Im2Seq", "cider", "d1-d2", "im2seq", 0.02),
]
"""A claim, its figure, the row that should be higher, the other, and the paper's gain, or ours where it has none."""


def by_image(row: str, key: str) -> np.ndarray:
    """[seeds, images]. Retrieval has one seed, which stands for all."""
    seeds = [0] if row == "knn" else SEEDS
    if key == "cider":
        return TABLE.ciders(row, seeds)
    systems = [read_predictions(TABLE.folder(row, seed) / "predictions.jsonl") for seed in seeds]
    return np.array([style().descriptive([each[image] for image in sorted(each)]) for each in systems], dtype=float)


def main() -> None:
    report(TABLE, SEEDS)
    found, lines = {}, []
    for claim, key, higher, lower, gain in CLAIMS:
        found[claim] = judged = judge_claim(by_image(higher, key) - by_image(lower, key), gain)
        estimate = with_interval(judged["difference"], judged["interval"], signed=True)
        claimed = with_interval(gain, None, signed=True)
        lines.append({"claim": claim, "claimed": claimed, "estimate": estimate, "verdict": judged["verdict"]})
    print_table(lines, markdown=True)
    write_result(RESULTS / "verdicts.json", "claims", {"seeds": SEEDS, "classifier": style().accuracy}, found)


if __name__ == "__main__":
    main()
