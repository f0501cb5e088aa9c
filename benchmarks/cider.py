"""Time askwell's CIDEr-D beside pycocoevalcap's, on the same tokens, and check that they agree.

    python benchmarks/cider.py data/vqg/coco_test_all.csv [--json]

"corpus" scores one question for each image, from nothing. "reward" scores 8 for each image, as training does:
askwell has its references prepared, and pycocoevalcap, which has no such step, is called once for each of the 8.
"""

import argparse
import json
import random
import time
from collections.abc import Callable

import numpy as np
from pycocoevalcap.cider.cider import Cider

from askwell.data.questions import read_questions
from askwell.metrics.cider import CiderD
from askwell.metrics.tokens import tokenize

SAMPLES = 8
REPEATS = 3


def compare(ours: Callable[[], list[float]], theirs: Callable[[], list[float]]) -> dict[str, float]:
    """Questions a second at the best of three runs, and the largest difference between the two sides' scores."""
    rates, scores = {}, []
    for name, run in (("askwell", ours), ("pycocoevalcap", theirs)):
        seconds = []
        for _ in range(REPEATS):
            start = time.perf_counter()
            result = run()
            seconds.append(time.perf_counter() - start)
        rates[name] = len(result) / min(seconds)
        scores.append(result)
    difference = float(np.abs(np.subtract(*scores)).max())
    return rates | {"speedup": rates["askwell"] / rates["pycocoevalcap"], "largest_difference": difference}


def measure(path: str) -> dict[str, dict[str, float]]:
    """Half of the candidates are an image's own references and half are any image's, so that matches are common."""
    corpus = [[tokenize(text) for text in texts] for texts in read_questions(path)["questions"]]
    choice = random.Random(0).choice
    samples = [[choice(choice([own, choice(corpus)])) for own in corpus] for _ in range(SAMPLES)]
    references = {image: [" ".join(words) for words in own] for image, own in enumerate(corpus)}
    texts = [{image: [" ".join(words)] for image, words in enumerate(sample)} for sample in samples]

    def prepare() -> Callable[[int], list[float]]:
        scorer = CiderD(corpus)
        prepared = [scorer.prepare(own) for own in corpus]
        return lambda count: [score for sample in samples[:count] for score in map(scorer.score, sample, prepared)]

    def public(count: int) -> list[float]:
        return [score for sample in texts[:count] for score in Cider().compute_score(references, sample)[1]]

    ready = prepare()
    return {
        "corpus": compare(lambda: prepare()(1), lambda: public(1)),
        "reward": compare(lambda: ready(SAMPLES), lambda: public(SAMPLES)),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", help="a table of questions")
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    arguments = parser.parse_args()
    cases = measure(arguments.data)
    if arguments.json:
        print(json.dumps({"data": arguments.data, "unit": "questions a second", **cases}, indent=2))
        return
    for case, figures in cases.items():
        print(
            "{case}: askwell {askwell:,.0f} questions a second, pycocoevalcap {pycocoevalcap:,.0f} "
            "({speedup:.1f} times); scores differ by at most {largest_difference:.0e}".format(case=case, **figures)
        )


if __name__ == "__main__":
    main()
