import os
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pyarrow as pa
import pytest

from askwell.data import InputError
from askwell.data.cache import read_cached


def read_words(path, before=lambda: None):
    def parse(path, report):
        before()
        report.skip("example", "line 1")
        return ({"word": word} for word in path.read_text().split())

    return read_cached(path, "words", {"word": pa.string()}, parse)


def test_an_unchanged_file_is_not_parsed_again_but_is_reported_again(write, caplog):
    path = write("words.txt", "a b")
    read_words(path)
    again = read_words(path, before=lambda: pytest.fail("parsed twice"))
    assert list(again["word"]) == ["a", "b"]
    assert caplog.messages == [f"{path}: skipped 1: example (line 1)"] * 2


def test_a_change_that_keeps_size_and_time_is_seen_and_the_old_rows_are_dropped(write, own_cache):
    path = write("words.txt", "a b")
    status, old = path.stat(), read_words(path)
    path.write_text("a c")
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert list(read_words(path)["word"]) == ["a", "c"]
    assert len(list(own_cache.rglob("*.arrow"))) == 1
    assert list(old.filter(lambda row: row["word"] != "a")["word"]) == ["b"]


def test_rows_are_mapped_from_disk_and_not_held_in_memory(write):
    path = write("words.txt", "word " * 100_500)
    before = pa.total_allocated_bytes()
    words = read_words(path)
    assert len(words) == 100_500
    assert pa.total_allocated_bytes() - before < 10_000


def test_two_readers_may_parse_one_file_at_once(write):
    path, both_parsing = write("words.txt", "a b"), Barrier(2, timeout=60)
    with ThreadPoolExecutor(2) as pool:
        results = list(pool.map(lambda _: list(read_words(path, both_parsing.wait)["word"]), range(2)))
    assert results == [["a", "b"], ["a", "b"]]


def test_a_failed_read_leaves_nothing_to_be_served(write, own_cache):
    def fail():
        raise InputError("bad")

    path = write("words.txt", "a")
    with pytest.raises(InputError, match="bad"):
        read_words(path, fail)
    assert not any(file.is_file() for file in own_cache.rglob("*"))
    assert list(read_words(path)["word"]) == ["a"]


def test_a_cache_that_is_cut_anywhere_rebuilds_itself(write, own_cache, monkeypatch):
    monkeypatch.setattr("askwell.data.cache._ROWS_AT_ONCE", 1)
    monkeypatch.setattr("askwell.data.cache._BATCHES_IN_BLOCK", 1)
    path = write("words.txt", "a b")
    read_words(path)
    (file,) = own_cache.rglob("*.arrow")
    whole = file.read_bytes()
    for size in range(0, len(whole), 24):
        file.write_bytes(whole[:size])
        assert list(read_words(path)["word"]) == ["a", "b"]
        assert file.read_bytes() == whole
