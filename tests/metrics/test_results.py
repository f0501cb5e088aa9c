from pathlib import Path

import pytest

from askwell.core.errors import InputError
from askwell.metrics.results import read_result, write_result
from askwell.metrics.statistics import Interval


def test_a_result_comes_back_as_plain_json(tmp_path):
    path = tmp_path / "new" / "result.json"
    write_result(path, "game", {"scenes": Path("data/test.json")}, {"interval": Interval(0.25, 0.5)})
    result = read_result(path, kind="game")
    assert (result["protocol"], result["metrics"]) == ({"scenes": "data/test.json"}, {"interval": [0.25, 0.5]})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{", "not valid JSON"),
        ("[]", "format_version is missing"),
        ('{"format_version": 99}', "99"),
        ('{"format_version": 1, "askwell_version": "1", "kind": "game", "protocol": {}}', "metrics is missing"),
        (
            '{"format_version": 1, "askwell_version": "1", "kind": "oracle", "protocol": {}, "metrics": {}}',
            "kind 'oracle'",
        ),
    ],
)
def test_other_files_are_refused_by_name(tmp_path, text, message):
    (tmp_path / "bad.json").write_text(text)
    with pytest.raises(InputError, match=rf"bad\.json.*{message}"):
        read_result(tmp_path / "bad.json", kind="game")
