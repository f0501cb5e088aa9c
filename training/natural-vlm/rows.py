"""What each of the paper's discriminators adds to natural-vlm's writer, on validation states.

    python training/natural-vlm/rows.py ask
    python training/natural-vlm/rows.py count

`ask` trains each row, and writes their likeliest questions to sheet.jsonl, shuffled and unnamed. A judge fills in each
`grade`: 1 if it is sensible and particular, 0.5 if it is stock or awkward, 0 if it is wrong or senseless.
"""

import gzip
import json
from pathlib import Path
from random import Random
from typing import Any

import typer
import yaml
from candidates import state_of
from photos import DATA

import askwell
from askwell.metrics.results import write_result
from askwell.metrics.statistics import bootstrap_interval, paired_bootstrap
from askwell.models.checkpoint import ROOT_MODEL, Checkpoint
from askwell.models.pretrained.natural.gender import neutral
from askwell.natural.judges import DYNAMIC, FIT, STATIC
from askwell.natural.training.dialogues import ConversationSource

HERE, RUNS, RESULTS = Path(__file__).parent, Path("runs/natural-vlm"), Path("results/natural/discriminators")
ROWS = {"d1": [DYNAMIC], "d2": [STATIC], "d1-d2": [DYNAMIC, STATIC], "d1-d2-fit": [DYNAMIC, STATIC, FIT]}
CAPTIONS, TALKS = 70, 30
command = typer.Typer()


def states() -> list[dict[str, Any]]:
    """People's captions of validation photos, and conversations that nothing was trained on."""
    with gzip.open(DATA / "dialogue/captions.jsonl.gz", "rt", encoding="utf-8") as file:
        captions = {row["image_id"]: row["captions"][0] for row in map(json.loads, file) if row["split"] == "valid"}
    found: list[dict[str, Any]] = [{"sees": neutral(x)} for x in Random(0).sample(list(captions.values()), CAPTIONS)]
    for talk in ConversationSource(file=HERE / "data/plain-talks.jsonl", skip=630, count=TALKS).read():
        turns = [turn.model_dump(include={"question", "answer"}) for turn in talk.talk[:2]]
        found.append({"sees": talk.sees, "audience": talk.audience, "talk": turns})
    return found


def trained(name: str) -> Path:
    """The recipe with this row's rewards alone. Each row has as many steps of the generator."""
    recipe = yaml.safe_load((HERE / "reinforce.yaml").read_bytes()) | {"output": str(RUNS / name)}
    stage = recipe["stages"]["reinforce"]
    stage["rewards"] = {role: stage["rewards"][role] for role in ROWS[name]}
    if DYNAMIC not in ROWS[name]:
        turns = stage["turns"]
        stage["steps"] = (stage["steps"] - turns["warmup"]) * turns["generator"] // (turns["generator"] + 1)
        del stage["optimizer"]["part_rates"]
    (path := RUNS / f"{name}.yaml").write_text(yaml.safe_dump(recipe, sort_keys=False), encoding="utf-8")
    askwell.train(path)
    return RUNS / name


@command.command()
def ask() -> None:
    """Train the rows, and write their questions."""
    records, asked, writers = states(), {}, []  # Keeping the writers keeps their one base in memory.
    for name in ("supervised", *ROWS):
        writer = Checkpoint.load(RUNS / "judges" if name == "supervised" else trained(name)).models[ROOT_MODEL]
        asked[name] = writer.decode(writer.draw(writer.prompts(list(map(state_of, records))), greedy=True))
        writers.append(writer)
    RESULTS.mkdir(parents=True, exist_ok=True)
    (RESULTS / "questions.json").write_text(json.dumps(asked, indent=1) + "\n", encoding="utf-8")
    with (RUNS / "sheet.jsonl").open("w", encoding="utf-8") as file:
        for number, record in enumerate(records):
            texts = sorted({each[number] for each in asked.values()})
            graded = [{"question": text, "grade": None} for text in Random(number).sample(texts, len(texts))]
            print(json.dumps(record | {"graded": graded}), file=file)


@command.command()
def count() -> None:
    """Each row's mean grade, and its paired gain over supervised training."""
    lines = (RUNS / "sheet.jsonl").read_text(encoding="utf-8").splitlines()
    known = [{each["question"]: each["grade"] for each in json.loads(line)["graded"]} for line in lines]
    asked = json.loads((RESULTS / "questions.json").read_bytes())
    grades = {name: [each[text] for each, text in zip(known, texts, strict=True)] for name, texts in asked.items()}
    metrics = {
        name: {
            "grade": sum(each) / len(each),
            "grade_interval": bootstrap_interval(each),
            "gain": paired_bootstrap(each, grades["supervised"]),
            "changed": sum(map(str.__ne__, asked[name], asked["supervised"])),
            "grades": each,
        }
        for name, each in grades.items()
    }
    protocol = {"states": f"{CAPTIONS} validation captions, {TALKS} held-out conversations", "labels": "model-labelled"}
    write_result(RESULTS / "summary.json", "natural", protocol, metrics)
    print(json.dumps({name: each | {"grades": None} for name, each in metrics.items()}, indent=1))


if __name__ == "__main__":
    command()
