"""Make the trigram model behind the figure `readable`, and measure it on questions that it hasn't seen.

    python training/game/wording.py

A tenth of the human questions is held out for that. Gibberish is made of them: by shuffling all words after the first
two, by putting a random word in, and by drawing all words after "is it" at random.
"""

import random
from collections import Counter
from collections.abc import Sequence

import numpy as np
from safetensors.numpy import save_file

from askwell.data.text import read_lines
from askwell.game.english.nouns import words_of
from askwell.game.english.reading import Reader
from askwell.game.evaluation.wording import MODEL, is_worded_well, trigrams
from askwell.metrics.results import write_result

QUESTIONS, LEAST_COUNT = "data/guesswhat/human_questions.txt", 2
READER = Reader()


def usual(questions: Sequence[str]) -> set[int]:
    """A trigram that was written only once is often a slip."""
    counts = Counter(trigram for question in questions for trigram in trigrams(question, READER.mark_nouns))
    return {trigram for trigram, count in counts.items() if count >= LEAST_COUNT}


def main() -> None:
    rng, questions = random.Random(0), [line for _, line in read_lines(QUESTIONS) if line.strip()]
    rng.shuffle(questions)
    held_out, known = questions[: len(questions) // 10], usual(questions[len(questions) // 10 :])
    long = [words for words in map(words_of, held_out) if len(words) > 5]
    pool = [word for words in long for word in words]
    shuffled = [(words, (*words[:2], *rng.sample(words[2:], len(words) - 2))) for words in long]
    sets = {
        "people": held_out,
        "shuffled": [" ".join(new) for old, new in shuffled if new != old],
        "word put in": [" ".join([*words[:4], rng.choice(pool), *words[4:]]) for words in long],
        "random": [" ".join(["is it", *rng.choices(pool, k=len(words) - 2)]) for words in long],
    }
    metrics = {}
    for name, texts in sets.items():
        read = [text for text in texts if READER.read(text)]
        readable = sum(is_worded_well(text, READER.mark_nouns, known) for text in read)
        metrics[name] = {"count": len(texts), "has_reading": len(read) / len(texts), "readable": readable / len(texts)}
        print(name, metrics[name])
    write_result(
        "results/game/wording.json", "benchmark", {"questions": QUESTIONS, "least_count": LEAST_COUNT}, metrics
    )
    save_file({"trigrams": np.array(sorted(usual(questions)), dtype=np.uint32)}, MODEL)


if __name__ == "__main__":
    main()
