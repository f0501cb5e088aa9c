import shutil
from importlib.util import find_spec

import pytest

from askwell import metrics
from askwell.core.errors import InputError
from askwell.metrics.meteor import MeteorProcess, meteor_nltk, meteor_process

pytestmark = pytest.mark.slow

PREDICTIONS = ["Is the cat asleep?", "Who baked the cakes?", "Is that a big boat?", "Where?", ""]
REFERENCES = [
    ["Is the cat asleep?"],
    ["Who is baking the cake?", "How old is she?"],
    ["Is that ship large?"],
    ["What game is this?"],
    ["Is it raining?"],
]
needs_extra = pytest.mark.skipif(find_spec("pycocoevalcap") is None, reason="needs the meteor extra")


@needs_extra
@pytest.mark.skipif(shutil.which("java") is None, reason="needs Java")
def test_meteor_pools_its_statistics_as_pycocoevalcap_does_wherever_it_is_installed(monkeypatch, tmp_path):
    """The expected value is that of pycocoevalcap's `Meteor().compute_score`, which would start a second Java."""
    moved = shutil.copytree(
        next(iter(find_spec("pycocoevalcap.meteor").submodule_search_locations)), tmp_path / "My 1%"
    )
    monkeypatch.setattr("askwell.metrics.meteor.files", lambda _: moved)
    meteor_process.cache_clear()
    score = metrics.load("meteor").compute(predictions=PREDICTIONS, references=REFERENCES)
    assert score == {"meteor": pytest.approx(0.2581574848446998, abs=1e-9)}


@needs_extra
def test_a_missing_java_says_what_to_install(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(InputError, match="default-jre-headless"):
        MeteorProcess()


@needs_extra
def test_a_java_that_stops_is_reported(monkeypatch, tmp_path):
    (tmp_path / "java").write_text("#!/bin/sh\nexit 1\n")
    (tmp_path / "java").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(InputError, match="stopped"):
        MeteorProcess().statistics(["a"], [["a"]])


def test_a_missing_wordnet_says_what_to_install(monkeypatch):
    def missing(*_):
        raise LookupError("Resource wordnet not found.")

    monkeypatch.setattr("nltk.translate.meteor_score.meteor_score", missing)
    with pytest.raises(InputError, match=r"nltk\.downloader wordnet"):
        meteor_nltk(["a"], [["b"]])


def test_meteor_nltk_matches_synonyms():
    try:
        score = metrics.load("meteor_nltk").compute(predictions=["Is it a car?"], references=["Is it a auto?"])
    except InputError:
        pytest.skip("needs WordNet")
    assert score == {"meteor_nltk": pytest.approx(1 - 0.5 * (1 / 4) ** 3)}
