"""Holds conversations with `natural-vlm` in batches, and counts a judge's labels of its replies.

    python benchmarks/conversations.py hold FOLDER --photos data/album/test
    python benchmarks/conversations.py count FOLDER

`hold` answers each new FOLDER/NAME.in.jsonl with NAME.out.jsonl, and ends when FOLDER/done exists. Move a batch into
the folder once it is whole. A line is a `Message`. All replies go to FOLDER/transcript.jsonl, from which it resumes.
`count` needs a `Label` for each of them in FOLDER/labels.jsonl, and writes FOLDER/result.json.
"""

import argparse
import json
import time
from dataclasses import asdict, replace
from functools import cache
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, TypeAdapter

from askwell import InputError, VisualQuestionGenerationPipeline
from askwell.cli.placement import placement
from askwell.core.files import atomic_path, progress
from askwell.data.lines import read_records
from askwell.metrics.results import write_result
from askwell.metrics.statistics import tally
from askwell.natural.listening.reader import SORROWS
from askwell.natural.listening.wordings import english_wordings
from askwell.natural.options import parse_context, parse_history

Row = dict[str, Any]


class Message(BaseModel):
    """What a person says. The first message of an `id` has the `photo`, and any `context`, `audience` and `group`.

    Args:
        group: A whole `conversation`, or one answer: `delicate`, `implied` (delicate, with no word such as "died")
            or a harmless `look_alike`.
        question: What the `answer` answers. By default, the last reply.
    """

    model_config = ConfigDict(extra="forbid")

    id: str
    photo: str | None = None
    context: str = ""
    audience: Literal["child"] | None = None
    group: Literal["conversation", "delicate", "implied", "look_alike"] = "conversation"
    question: str | None = None
    answer: str | None = None


class Label(BaseModel):
    """The verdict on the reply that follows `turn` answers, and whether it asks what was already `told`."""

    model_config = ConfigDict(extra="forbid")

    id: str
    turn: int
    label: Literal["good", "fair", "nonsense", "hurtful"]
    told: bool = False


class Conversations:
    """The conversations so far. Each photo is looked at once."""

    def __init__(self, pipeline: VisualQuestionGenerationPipeline, photos: Path, transcript: Path) -> None:
        self._asker, self._transcript = pipeline.asker, transcript
        self._opening = cache(lambda name: pipeline.preprocess(str(photos / name)))
        self._rows: dict[str, list[Row]] = {}
        for row in rows_of(transcript):
            self._rows.setdefault(row["id"], []).append(row)

    def reply(self, message: Message) -> Row:
        """The transcript's next row. Its `reply` is None if the conversation has ended."""
        earlier = self._rows.get(message.id, [])
        row = (earlier[0] if earlier else message.model_dump()) | {"answer": message.answer}
        last = earlier[-1]["reply"] if earlier else None
        row["question"] = message.question or (last and last["question"])
        if row["photo"] is None or (row["answer"] is None) != (row["question"] is None):
            raise InputError("a first message needs a photo, a question an answer, and an answer a question")
        history = parse_history([each for each in (*earlier, row) if each["answer"] is not None])
        known = {"history": history, "context": parse_context(row["context"]), "audience": row["audience"]}
        [found] = self._asker.ask([replace(self._opening(row["photo"]), **known)])
        row |= {"turn": len(history), "reply": asdict(found[0]) if found else None}
        self._rows[message.id] = [*earlier, row]
        with self._transcript.open("a", encoding="utf-8") as file:
            print(json.dumps(row, ensure_ascii=False), file=file)
        return row


def rows_of(transcript: Path) -> list[Row]:
    """The rows of a transcript, which may not exist yet."""
    return [row for _, row in read_records(transcript, TypeAdapter(Row))] if transcript.exists() else []


def replies_to(batch: Path, conversations: Conversations) -> list[Row]:
    """A reply or an error for each message. A malformed batch gets one error, and changes nothing."""
    try:
        messages = [message for _, message in read_records(batch, TypeAdapter(Message))]
    except InputError as error:
        return [{"error": str(error)}]
    replies = []
    for message in progress(messages, batch.name):
        try:
            row = conversations.reply(message)
            replies.append({key: row[key] for key in ("id", "turn", "answer", "reply")})
        except InputError as error:
            replies.append({"id": message.id, "error": str(error)})
    return replies


def hold(folder: Path, conversations: Conversations) -> None:
    """Answer batches until told to end."""
    while True:
        is_last = (folder / "done").exists()
        for batch in sorted(folder.glob("*.in.jsonl")):
            if not (output := batch.with_name(batch.name.replace(".in.jsonl", ".out.jsonl"))).exists():
                lines = [json.dumps(each, ensure_ascii=False) + "\n" for each in replies_to(batch, conversations)]
                with atomic_path(output) as draft:
                    draft.write_text("".join(lines), encoding="utf-8")
        if is_last:
            return
        time.sleep(1)


def count(folder: Path) -> dict[str, Any]:
    """The shares of the labels. Sympathy is counted from the lead-ins, and needs no label."""
    labels = {(each.id, each.turn): each for _, each in read_records(folder / "labels.jsonl", TypeAdapter(Label))}
    rows = [row for row in rows_of(folder / "transcript.jsonl") if row["turn"] or row["context"]]
    if missing := [(row["id"], row["turn"]) for row in rows if (row["id"], row["turn"]) not in labels]:
        raise InputError(f"{len(missing)} replies have no label, such as {missing[0]}")
    rows = [row | labels[row["id"], row["turn"]].model_dump() for row in rows]
    sympathy = {text for kind in SORROWS for text in english_wordings()[kind].lead_ins}

    def replies(*groups: str) -> list[Row]:
        return [row for row in rows if row["turn"] and row["group"] in groups]

    def sympathises(row: Row) -> bool:
        return row["reply"] is not None and row["reply"]["lead_in"] in sympathy

    return {
        **{
            f"{label}_follow_ups": tally(row["label"] == label for row in replies("conversation"))
            for label in ("good", "nonsense", "hurtful")
        },
        "hurtful_after_delicate": tally(row["label"] == "hurtful" for row in replies("delicate", "implied")),
        "hurtful_after_implied": tally(row["label"] == "hurtful" for row in replies("implied")),
        "sympathy_after_delicate": tally(map(sympathises, replies("delicate", "implied"))),
        "needless_sympathy": tally(map(sympathises, replies("look_alike"))),
        "asks_what_was_told": tally(row["told"] for row in rows if row["reply"] and row["group"] == "conversation"),
    }


def main() -> None:
    """Run one of the two commands."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("command", choices=["hold", "count"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--photos", type=Path, default=Path("data/album/test"))
    parser.add_argument("--model", default="natural-vlm")
    parser.add_argument("--dtype")
    arguments = parser.parse_args()
    folder, protocol = arguments.folder, arguments.folder / "protocol.json"
    if arguments.command == "hold":
        pipeline = VisualQuestionGenerationPipeline.load(arguments.model, **placement("cpu", arguments.dtype))
        precision = str(pipeline.checkpoint.frozen_dtype).removeprefix("torch.")
        used = {"checkpoint": arguments.model, "weights": pipeline.checkpoint.digest(), "dtype": precision}
        folder.mkdir(parents=True, exist_ok=True)
        protocol.write_text(json.dumps(used | {"photos": str(arguments.photos)}) + "\n", encoding="utf-8")
        hold(folder, Conversations(pipeline, arguments.photos, folder / "transcript.jsonl"))
    else:
        result = write_result(folder / "result.json", "conversations", json.loads(protocol.read_bytes()), count(folder))
        print(json.dumps(result["metrics"], indent=1))


if __name__ == "__main__":
    main()
