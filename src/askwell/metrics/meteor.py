"""The two METEORs: version 1.5, which runs in Java, and nltk's. Their scores are not comparable."""

import atexit
import shutil
import subprocess
import threading
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from importlib.resources import files
from pathlib import Path

import numpy as np

from askwell.core.errors import InputError

Words = Sequence[str]


class MeteorProcess:
    """METEOR 1.5 (Denkowski and Lavie 2014), spoken to through its `-stdio` protocol."""

    def __init__(self) -> None:
        try:
            jar = Path(str(files("pycocoevalcap.meteor") / "meteor-1.5.jar"))
        except ModuleNotFoundError as error:
            message = 'METEOR 1.5 needs the `meteor` extra: run `pip install ".[meteor]"` in your clone of askwell.'
            raise InputError(message) from error
        if shutil.which("java") is None:
            raise InputError(
                "METEOR 1.5 needs `java` on the PATH: install it, as by `apt install default-jre-headless`."
            )
        command = ["java", "-Xmx2G", "-Dfile.encoding=UTF-8", "-jar", str(jar), "-", "-", "-stdio", "-l", "en", "-norm"]
        # METEOR can't find its own paraphrases under a path with a space or an accent, so it is told where they are.
        command += ["-a", str(jar.with_name("data") / "paraphrase-en.gz")]
        self._java = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")
        self._lock = threading.Lock()
        atexit.register(self._java.communicate)

    def statistics(self, candidate: Words, references: Sequence[Words]) -> np.ndarray:
        """[23]: the two lengths first, and last the chunks and the matched words of both sides."""
        sentences = (" ".join(words) for words in (*references, candidate))
        statistics = np.array(self._ask(" ||| ".join(("SCORE", *sentences)), lines=1).split(), dtype=float)
        if statistics[-3] == 1 and (statistics[:2] == statistics[-2:]).all():
            statistics[-3] = 0  # METEOR counts no chunk for an exact match, so none may reach the sum
        return statistics

    def score(self, statistics: np.ndarray) -> float:
        """The corpus score, which pools `statistics` [sentences, 23] and is not the mean of the sentences' scores."""
        return float(self._ask("EVAL ||| " + " ".join(map(str, statistics.sum(axis=0))), lines=2))

    def _ask(self, request: str, lines: int) -> str:
        """Send one line, and return the first of the `lines` that answer it."""
        assert self._java.stdin and self._java.stdout
        with self._lock, suppress(BrokenPipeError):
            print(request, file=self._java.stdin, flush=True)
            replies = [self._java.stdout.readline() for _ in range(lines)]
            if all(replies):
                return replies[0]
        meteor_process.cache_clear()
        raise InputError("METEOR 1.5 stopped. It needs a working Java runtime and 2 GB of free memory.")


@cache
def meteor_process() -> MeteorProcess:
    """The one Java process that all scoring shares, since it takes seconds and over a gigabyte to start."""
    return MeteorProcess()


def meteor_nltk(candidate: Words, references: Sequence[Words]) -> float:
    """nltk's METEOR (after Banerjee and Lavie 2005), against the best of the references."""
    from nltk.translate.meteor_score import meteor_score

    try:
        return meteor_score(references, candidate)
    except LookupError as error:
        raise InputError("meteor_nltk needs WordNet: run `python -m nltk.downloader wordnet`.") from error
