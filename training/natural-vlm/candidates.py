"""Have a checkpoint propose candidates, to be graded for its judge of fit.

python training/natural-vlm/candidates.py runs/natural-vlm/supervised STATES.jsonl CANDIDATES.jsonl

STATES is a file of conversations that need hold no question. One with a `photo` is described by the base.
Fill in each `grade`: 1 if it is sensible and particular, 0.5 if it is stock or awkward, 0 if it is wrong or senseless.
"""

import json
from pathlib import Path

import typer
from photos import DATA

from askwell.core.records import Scene
from askwell.core.writer import DialogueState, Exchange, Proposal
from askwell.data.photos import load_photo
from askwell.models.checkpoint import Checkpoint
from askwell.models.pretrained.natural.prompts import DescribedState
from askwell.natural.interfaces import Pick
from askwell.natural.listening.repertoire import Repertoire, sections_for
from askwell.natural.loading import adapter_writer
from askwell.natural.situations import Situations

AT_ONCE = 12


def state_of(record: dict) -> DialogueState:
    """The state after all of a record's talk."""
    known = {name: record[name] for name in ("about", "context", "audience") if name in record}
    known["history"] = tuple(Exchange(turn["question"], turn["answer"]) for turn in record.get("talk", ()))
    if "photo" in record:
        return DialogueState(Scene(1, 1, image=load_photo(DATA / record["photo"])), **known)
    return DescribedState(Scene(1, 1), seen=(record["sees"],), **known)


def to_grade(proposal: Proposal) -> dict:
    """A candidate as a file of conversations holds it."""
    picked = {"picked": True} if isinstance(proposal, Pick) else {}
    return {"question": proposal.question, "log_prob": round(proposal.log_prob, 2), "grade": None} | picked


def main(
    model: str, states: Path, output: Path, count: int = 8, cache: Path | None = None, backend: str = "torch"
) -> None:
    """Write `count` candidates for each state, and the written picks."""
    (checkpoint := Checkpoint.load(model)).use_backend(backend)
    writer, repertoire = adapter_writer(checkpoint, cache), Repertoire.of(checkpoint)
    situations = Situations.of(checkpoint)
    records = [json.loads(line) for line in states.read_text(encoding="utf-8").splitlines()]
    with output.open("w", encoding="utf-8") as file:
        for start in range(0, len(records), AT_ONCE):
            batch = records[start : start + AT_ONCE]
            described = writer.described(list(map(state_of, batch)))
            for record, state, proposals in zip(batch, described, writer.propose(described, count), strict=True):
                picks = repertoire.picks(state, sections_for(state)) if repertoire and state.history else []
                if situations and not (state.history or state.about or state.audience):
                    picks = situations.picks(state)
                graded = [to_grade(each) for each in (*proposals, *picks)]
                seen = {"sees": state.seen[0]} | ({"sureness": state.sureness} if state.sureness else {})
                print(json.dumps(record | seen | {"graded": graded}), file=file, flush=True)


if __name__ == "__main__":
    typer.run(main)
