"""A study's participants and responses, each committed to SQLite the moment that it is given."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from askwell.core.errors import InputError

MAX_NAME_CHARACTERS = 60
_TABLES = """
CREATE TABLE IF NOT EXISTS participants (number INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE);
CREATE TABLE IF NOT EXISTS responses (
    participant INTEGER NOT NULL, item INTEGER NOT NULL, value INTEGER NOT NULL, time TEXT NOT NULL,
    PRIMARY KEY (participant, item)
);
"""


class Response(NamedTuple):
    """`value` is the index of the clicked object, or the grade."""

    participant: str
    item: int
    value: int
    time: str


class Responses:
    """The database in a study's folder. Any number of threads and processes may use it at once."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "responses.sqlite"

    def join(self, name: str) -> int:
        """The participant's number, in order of arrival. Case and spacing don't make a new participant."""
        name = " ".join(name.split()).casefold()
        if not 0 < len(name) <= MAX_NAME_CHARACTERS or not name.isprintable():
            raise InputError(f"Enter a name or code of 1 to {MAX_NAME_CHARACTERS} characters.")
        self._run("INSERT OR IGNORE INTO participants (name) VALUES (?)", name)
        return self._run("SELECT number FROM participants WHERE name = ?", name)[0][0]

    def record(self, participant: int, item: int, value: int) -> None:
        """Save a response. A second one to the same item is ignored."""
        time = datetime.now(UTC).isoformat(timespec="seconds")
        self._run("INSERT OR IGNORE INTO responses VALUES (?, ?, ?, ?)", participant, item, value, time)

    def answered(self, participant: int) -> set[int]:
        """The items that the participant has responded to."""
        return {item for (item,) in self._run("SELECT item FROM responses WHERE participant = ?", participant)}

    def all(self) -> list[Response]:
        """Every response, oldest first."""
        query = "SELECT name, item, value, time FROM responses JOIN participants ON participant = number"
        return [Response(*row) for row in self._run(f"{query} ORDER BY responses.rowid")]

    def _run(self, statement: str, *values: object) -> list[Any]:
        try:
            with closing(sqlite3.connect(self._path, timeout=30)) as database, database:
                database.executescript(_TABLES)
                return database.execute(statement, values).fetchall()
        except sqlite3.Error as error:
            raise InputError(f"{self._path}: the responses can't be read or saved: {error}") from None
