"""A study's participants and responses, each committed to SQLite the moment that it is given."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from typing import NamedTuple

from askwell.app.studies.assignment import latin_square, next_item
from askwell.app.studies.codes import clean_code, find_code
from askwell.app.studies.study import Study
from askwell.core.errors import InputError
from askwell.core.files import atomic_path, check_format_version

_DATABASE_VERSION = 2
_VERSION_1 = (
    "CREATE TABLE IF NOT EXISTS participants (number INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE)",
    """CREATE TABLE IF NOT EXISTS responses (
        participant INTEGER NOT NULL, item INTEGER NOT NULL, value INTEGER NOT NULL, time TEXT NOT NULL,
        PRIMARY KEY (participant, item)
    )""",
)
_VERSION_2 = (
    "CREATE TABLE study (fingerprint TEXT NOT NULL)",
    "CREATE TABLE shown (participant INTEGER NOT NULL, item INTEGER NOT NULL, PRIMARY KEY (participant, item))",
    f"PRAGMA user_version = {_DATABASE_VERSION}",
)
_OPEN_ITEMS = """
SELECT item, max(shown.rowid) FROM shown LEFT JOIN responses USING (participant, item) WHERE value IS NULL GROUP BY item
"""
_ANOTHER_STUDY = "holds responses to another study than the study.json beside it; put each back in its own folder"
_MARKER_TEXT = "This study has been served. While this file exists, askwell won't start a new responses.sqlite.\n"


class Response(NamedTuple):
    """`value` is the index of the clicked object, or the grade."""

    participant: str
    item: int
    value: int
    time: str


class Participant:
    """One person's part in a study, during one transaction. Case and spelling don't make a new participant."""

    def __init__(self, study: Study, database: sqlite3.Connection, typed: str) -> None:
        self._study, self._run = study, database.execute
        insert = "INSERT INTO participants (name) VALUES (?) RETURNING *"
        row: tuple[int, str] = self.find(database, typed) or self._run(insert, (clean_code(typed),)).fetchall()[0]
        self.number, self.code = row

    @staticmethod
    def find(database: sqlite3.Connection, typed: str) -> tuple[int, str] | None:
        """The number and the first spelling of the participant with that code, unless it is new."""
        numbers = dict(database.execute("SELECT name, number FROM participants"))
        return None if (code := find_code(typed, list(numbers))) is None else (numbers[code], code)

    def answered(self) -> list[int]:
        """The items that they have responded to, oldest first."""
        return self._items_in("responses")

    def seen(self) -> list[int]:
        """The items that they have been shown."""
        return self._items_in("shown")

    def show_next(self) -> int | None:
        """The item that waits for their response, or None when they are done. It stays theirs."""
        votes = dict(self._run("SELECT item, count(*) FROM responses GROUP BY item"))
        opened = dict(self._run(_OPEN_ITEMS))
        item = next_item(self._study, self.number, set(self.answered()), set(self.seen()), votes, opened)
        if item is not None:
            self._run("INSERT OR IGNORE INTO shown VALUES (?, ?)", (self.number, item))
        return item

    def respond(self, item: int, value: int) -> bool:
        """Save a response, unless they have given one to that item already. Returns whether theirs is `value`."""
        row = (self.number, item, value, datetime.now(UTC).isoformat(timespec="seconds"))
        self._run("INSERT OR IGNORE INTO responses VALUES (?, ?, ?, ?)", row)
        query = "SELECT value FROM responses WHERE participant = ? AND item = ?"
        return self._run(query, (self.number, item)).fetchall() == [(value,)]

    def take_back(self, item: int) -> None:
        """Delete their response to the item."""
        self._run("DELETE FROM responses WHERE participant = ? AND item = ?", (self.number, item))

    def _items_in(self, table: str) -> list[int]:
        query = f"SELECT item FROM {table} WHERE participant = ? ORDER BY rowid"
        return [item for (item,) in self._run(query, (self.number,))]


class Responses:
    """The database in a study's folder. Any number of threads and processes may use it at once."""

    def __init__(self, study: Study) -> None:
        self.study, self.path = study, study.folder / "responses.sqlite"
        self._marker = study.folder / "served.txt"
        self._checked: tuple[int, ...] = ()

    def all(self) -> list[Response]:
        """Every response, oldest first. Reading changes nothing in the folder."""
        self._check_database()
        if not self.path.exists():
            return []
        with self._connected() as database:
            return self._read(database)

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """A transaction on the database, which is created or upgraded as needed.

        It is refused, or undone, if the folder has come to hold another study.
        """
        self._check_folder()
        self._check_database()
        with self._connected() as database:
            database.execute("BEGIN IMMEDIATE")
            if self._version(database) < _DATABASE_VERSION:
                self._upgrade(database)
            yield database
            self._check_folder()
        if not self._marker.exists():
            with atomic_path(self._marker) as draft:
                draft.write_text(_MARKER_TEXT, encoding="utf-8")

    @contextmanager
    def participant(self, code: str) -> Iterator[Participant]:
        """A transaction for the participant with that code, who joins if they are new."""
        with self.writing() as database:
            yield Participant(self.study, database, code)

    @contextmanager
    def _connected(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self.path, timeout=30)) as database, database:
                yield database
        except sqlite3.Error as error:
            raise InputError(f"{self.path}: the responses can't be read or saved: {error}") from None

    def _check_database(self) -> None:
        """SQLite would start an empty database in place of one that has been moved away or emptied."""
        if self._marker.exists() and not (self.path.is_file() and self.path.stat().st_size):
            remedy = f"put it back, or delete {self._marker.name} beside it to start without its responses"
            raise InputError(f"{self.path}: is missing or empty, but the study has been served; {remedy}")

    def _check_folder(self) -> None:
        """Reading `study.json` again is slow for a large study, so that waits until the file has been touched."""
        try:
            found = (self.study.folder / "study.json").stat()
        except OSError as error:
            raise InputError(f"{self.study.folder}: the study is gone: {error.strerror}") from None
        if (state := (found.st_ino, found.st_size, found.st_ctime_ns)) != self._checked:
            if Study.load(self.study.folder).fingerprint != self.study.fingerprint:
                raise InputError(f"{self.study.folder}: now holds another study; start askwell app again to serve it")
            self._checked = state

    def _version(self, database: sqlite3.Connection) -> int:
        """The database's version, once it is known to be this study's. A new one, like version 1, states none."""
        version = database.execute("PRAGMA user_version").fetchone()[0] or 1
        check_format_version(version, self.path, _DATABASE_VERSION)
        if version > 1 and database.execute("SELECT * FROM study").fetchall() != [(self.study.fingerprint,)]:
            raise InputError(f"{self.path}: {_ANOTHER_STUDY}")
        return version

    def _read(self, database: sqlite3.Connection) -> list[Response]:
        """Version 1 doesn't name its study, so there a mix-up shows only in responses that can't have been given."""
        self._version(database)
        if not database.execute("SELECT 1 FROM sqlite_master WHERE name = 'responses'").fetchone():
            return []
        query = "SELECT name, item, value, time FROM responses JOIN participants ON participant = number"
        responses = [Response(*row) for row in database.execute(f"{query} ORDER BY responses.rowid")]
        if not all(self.study.accepts(response.item, response.value) for response in responses):
            raise InputError(f"{self.path}: {_ANOTHER_STUDY}")
        return responses

    def _upgrade(self, database: sqlite3.Connection) -> None:
        """Version 2 adds two tables and changes no row. Version 1 showed the first choices of the Latin square."""
        self._read(database)
        for statement in (*_VERSION_1, *_VERSION_2):
            database.execute(statement)
        database.execute("INSERT INTO study VALUES (?)", (self.study.fingerprint,))
        database.execute("INSERT INTO shown SELECT participant, item FROM responses")
        for number, count in database.execute("SELECT participant, count(*) FROM responses GROUP BY 1").fetchall():
            for items in latin_square(self.study, number)[count : count + 1]:
                database.execute("INSERT OR IGNORE INTO shown VALUES (?, ?)", (number, items[0]))
