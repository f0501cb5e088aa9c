import errno
import os

import pytest

from askwell.core.files import atomic_path, check_format_version
from askwell.data import InputError, read_games


def test_a_folder_replaces_the_old_one_only_when_it_is_complete(write, tmp_path):
    write("model/old.txt", "old")
    with atomic_path(tmp_path / "model") as draft:
        draft.mkdir()
        (draft / "new.txt").write_text("new")
        assert (tmp_path / "model/old.txt").exists()
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["model", "new.txt"]


def test_a_file_never_replaces_a_folder(write, tmp_path):
    kept = write("photos/dog.txt", "kept")
    with pytest.raises(InputError, match="a folder has that name"), atomic_path(tmp_path / "photos") as draft:
        draft.write_text("new")
    assert kept.read_text() == "kept"


def test_the_current_folder_is_never_replaced(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match="current folder"), atomic_path(".") as draft:
        draft.mkdir()


def test_a_tilde_is_the_home_folder(write, official_game, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    write("my games.jsonl", [official_game])
    assert len(read_games("~/my games.jsonl")) == 1


@pytest.mark.parametrize(
    ("path", "message"),
    [("absent.jsonl", "no such file"), (".", "is a folder"), ("x" * 300, "not a usable path|no such file")],
)
def test_a_bad_path_is_named(path, message):
    with pytest.raises(InputError, match=message):
        read_games(path)


@pytest.mark.parametrize(("version", "message"), [(2, "2 is newer"), (None, "should be"), ("1", "should be")])
def test_an_unknown_format_version_is_refused_by_name(version, message):
    with pytest.raises(InputError, match=f"config: format_version {message}"):
        check_format_version(version, "config")


def test_content_is_synced_before_it_gets_its_name_and_the_name_after(tmp_path, monkeypatch):
    synced, target = [], tmp_path / "model"
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.append((os.fstat(descriptor).st_ino, target.exists())))
    with atomic_path(target) as draft:
        draft.mkdir()
        (draft / "weights").write_text("new")
    folder, file, parent = (path.stat().st_ino for path in (target, target / "weights", tmp_path))
    assert synced == [(folder, False), (file, False), (parent, True)]


def test_a_disk_that_fails_at_the_sync_leaves_the_old_file(write, monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, "full")

    path = write("games.jsonl", "old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(OSError, match=r"games\.jsonl: can't be written: No space left"), atomic_path(path) as draft:
        draft.write_text("new")
    assert [file.read_text() for file in path.parent.iterdir()] == ["old"]
