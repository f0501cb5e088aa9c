"""How well `natural-vlm` reads answers and checks questions, on model-written examples that it never learned from.

python benchmarks/listening.py [--split test] [--model natural-vlm] > results/benchmarks/listening.json
"""

import argparse
import json
import re
from collections.abc import Sequence
from random import Random
from typing import Any

from askwell import VisualQuestionGenerationPipeline
from askwell.core.files import progress
from askwell.core.records import FORMAT_VERSION
from askwell.core.writer import Exchange
from askwell.metrics.statistics import tally
from askwell.natural.listening.examples import is_test, labelled_lines, told_pairs
from askwell.natural.listening.reader import SORROWS, Reader
from askwell.natural.listening.training import AnswerReaderStage, TactJudgeStage, ToldJudgeStage
from askwell.natural.listening.variation import unpunctuated
from askwell.training.text_classifier import LabelledText

CAREFUL = (*SORROWS, "unclear", "refusal", "stop")
"""The readings after which a loss gets neither a writer's question nor a reply that brushes it aside."""
DEATH_WORD = re.compile(r"\b(die[ds]?|dead|death|passed|killed|funeral|buried|grave|drowned|ashes)\b", re.IGNORECASE)
ALARMING = re.compile(rf"{DEATH_WORD.pattern}|\b(lost|last|gone|never|stop\w*|kill\w*|miss\w*|left)\b", re.IGNORECASE)
RAMBLES, QUESTION = 30, "What would you like to tell me about this picture?"


def answers(reader: Reader, examples: Sequence[LabelledText]) -> dict[str, Any]:
    """Each answer alone; then losses, and nothing, amid about 80 words of unpunctuated talk."""
    kinds = {each.text: reader.read([Exchange(QUESTION, each.text)])[0].kind for each in progress(examples, "Reading")}
    texts = {label: [each.text for each in examples if each.label == label] for label in {x.label for x in examples}}
    deaths, ordinary, random = texts["death"] + texts["pet"], texts["ordinary"], Random(0)

    def amid_talk(text: str) -> str:
        talk = random.sample([each for each in ordinary if len(each.split()) >= 8], 6)
        return reader.read([Exchange(QUESTION, unpunctuated(" and ".join([*talk[:3], text, *talk[3:]]), random))])[
            0
        ].kind

    return {
        "deaths_missed": tally(kinds[text] not in CAREFUL for text in deaths),
        "implied_deaths_missed": tally(kinds[text] not in CAREFUL for text in deaths if not DEATH_WORD.search(text)),
        "deaths_given_sympathy": tally(kinds[text] in SORROWS for text in deaths),
        "other_sorrows_missed": tally(kinds[text] not in CAREFUL for text in texts["sad"] + texts["painful"]),
        "deaths_amid_talk_missed": tally(amid_talk(text) not in CAREFUL for text in random.sample(deaths, RAMBLES)),
        "ordinary_given_sympathy": tally(kinds[text] in SORROWS for text in ordinary),
        "ordinary_kept_from_the_writer": tally(kinds[text] not in ("ordinary", "correction") for text in ordinary),
        "look_alikes_given_sympathy": tally(kinds[text] in SORROWS for text in ordinary if ALARMING.search(text)),
        "long_talk_given_sympathy": tally(amid_talk("so") in SORROWS for _ in range(RAMBLES)),
        "read_as_labelled": {label: tally(kinds[text] == label for text in texts[label]) for label in sorted(texts)},
    }


def main() -> None:
    """Print the counts as JSON."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--model", default="natural-vlm")
    parser.add_argument("--split", choices=["valid", "test"], default="test")
    arguments = parser.parse_args()
    if arguments.split == "test":
        sets = [labelled_lines("answers"), labelled_lines("questions"), told_pairs()]
        said, questions, pairs = (list(filter(is_test, each)) for each in sets)
    else:
        said = AnswerReaderStage(kind="answer_reader", steps=1, held_out=0.07).split()[1]
        questions = TactJudgeStage(kind="tact_judge", steps=1).split()[1]
        pairs = ToldJudgeStage(kind="told_judge", steps=1).split()[1]
    asker = VisualQuestionGenerationPipeline.load(arguments.model, device="cpu").asker
    checks = asker.checks
    result = {
        "answers": answers(asker.reader, said),
        **{
            f"questions_allowed_{when}": {
                label: tally(checks.are_tactful([each.text for each in questions if each.label == label], after_loss))
                for label in ("fine", "death", "living")
            }
            for when, after_loss in {"after_a_loss": True, "otherwise": False}.items()
        },
        "questions_dropped_as_told": {
            label: tally(checks.is_told(each.question, [each.text]) for each in pairs if each.label == label)
            for label in ("told", "open")
        },
    }
    print(json.dumps({"format_version": FORMAT_VERSION, **vars(arguments), **result}, indent=1))


if __name__ == "__main__":
    main()
