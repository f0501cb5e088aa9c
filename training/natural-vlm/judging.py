"""Have `natural-vlm` and `natural` judged by eye, shuffled and without their names.

    python training/natural-vlm/judging.py ask      # questions.json: what both ask, and runs/judging/ for the judge
    python training/natural-vlm/judging.py follow   # the next turn of each dialogue whose last question has an answer
    python training/natural-vlm/judging.py count    # summary.json, from the judge's judgements.json

The files are in results/natural/judged. docs/natural-vlm.md has the judge's instructions.
"""

import argparse
import json
import random
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw

from askwell import VisualQuestionGenerationPipeline
from askwell.core.files import progress
from askwell.core.records import Scene
from askwell.data.photo_folder import PhotoFolder
from askwell.data.photos import find_photos, load_photo
from askwell.data.questions import read_questions
from askwell.data.scenes import read_scenes
from askwell.metrics.results import write_result
from askwell.metrics.statistics import wilson_interval
from askwell.models._kernels.hardware import fast_dtype

RESULTS, SHEETS = Path("results/natural/judged"), Path("runs/judging")
OURS, SYSTEMS = "natural-vlm", ("natural-vlm", "natural")
COCO_PHOTOS, TOPICS, DIALOGUES, TURNS = 60, 40, 40, 3
_LEAST_TOPIC, _CELL, _ON_A_PAGE = 0.04, (480, 400), 6


def read(name: str) -> Any:
    return json.loads((RESULTS / f"{name}.json").read_text())


def write(path: Path, content: dict[str, Any]) -> None:
    """One line for each entry."""
    lines = ",\n".join(f" {json.dumps(key)}: {json.dumps(value)}" for key, value in content.items())
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"{{\n{lines}\n}}\n")


def load(name: str) -> Any:
    return VisualQuestionGenerationPipeline.load(name, fast_dtype(), device="cpu")


def texts(found: list[dict[str, Any]]) -> list[str]:
    return [each["question"] for each in found]


def ask() -> None:
    rng, album = random.Random(0), PhotoFolder("data/photos")
    coco = [path for name in read_questions("data/vqg/coco_test_all.csv")["image_id"] if (path := album.find(name))]
    sets = {"e": list(find_photos("data/everyday/test").values()), "c": rng.sample(coco, COCO_PHOTOS)}
    items = {f"{key}{n}": {"photo": str(path)} for key, paths in sets.items() for n, path in enumerate(paths)}
    for system in SYSTEMS[::-1]:
        asker = load(system)
        for name, item in progress(items.items(), system):
            item[system] = texts(asker(item["photo"], num_questions=3 if name[0] == "e" else 8))
            item["order"] = rng.sample(SYSTEMS, 2)
    scenes = {scene.image_id: scene for scene in map(Scene.from_row, read_scenes("data/vqg/coco_objects.json.gz"))}
    steered = (
        topic(item, scenes[str(int(Path(item["photo"]).stem))], rng) for name, item in items.items() if name[0] == "c"
    )
    for number, (item, label, box) in enumerate(progress([each for each in steered if each][:TOPICS], "Steering")):
        about = box if number % 2 else f"the {label}"
        item |= {"about": about, "steered": texts(asker(item["photo"], about=about))}
    for name in rng.sample(sorted(items), DIALOGUES):
        items[name]["dialogue"] = [{"question": text} for text in items[name][OURS][:1]]
    write(RESULTS / "questions.json", items)
    make_sheets(items)


def topic(item: dict[str, Any], scene: Scene, rng: random.Random) -> Any:
    """Any annotated object that isn't tiny, with its box in the photo's own pixels."""
    large = [x for x in scene.objects if x.box.width * x.box.height >= _LEAST_TOPIC * scene.width * scene.height]
    if not large:
        return None
    chosen, (width, height) = rng.choice(large), load_photo(item["photo"]).size
    x, y, across, down = chosen.box
    scales = [width / scene.width, height / scene.height] * 2
    corners = (round(side * scale) for side, scale in zip((x, y, x + across, y + down), scales, strict=True))
    return item, chosen.label, dict(zip(("xmin", "ymin", "xmax", "ymax"), corners, strict=True))


def make_sheets(items: dict[str, Any]) -> None:
    """Pages of photos, and what is to be judged about each. Nothing in them names a system."""
    sheet = {}
    for name, item in items.items():
        sheet[name] = dict(zip("AB", (item[system] for system in item["order"]), strict=True))
        if "about" in item:
            sheet[name] |= {"about": item["about"] if isinstance(item["about"], str) else "the red box"}
            sheet[name] |= {"steered": item["steered"]}
    write(SHEETS / "sheet.json", sheet)
    for start in range(0, len(items), _ON_A_PAGE):
        page = Image.new("RGB", (3 * _CELL[0], 2 * _CELL[1]), "white")
        for place, name in enumerate(list(items)[start : start + _ON_A_PAGE]):
            photo = load_photo(items[name]["photo"])
            if isinstance(box := items[name].get("about"), dict):
                ImageDraw.Draw(photo).rectangle(list(box.values()), outline="red", width=3)
            photo.thumbnail((_CELL[0] - 6, _CELL[1] - 6))
            ImageDraw.Draw(photo).text((4, 2), name, "yellow", font_size=24, stroke_width=2, stroke_fill="black")
            page.paste(photo, (place % 3 * _CELL[0], place // 3 * _CELL[1]))
        page.save(SHEETS / f"page-{start // _ON_A_PAGE:02}.png")


def follow() -> None:
    """The answers are in answers.json, as a list for each dialogue. They are model-written."""
    items, answers, asker = read("questions"), read("answers"), load(OURS)
    for name, said in progress(answers.items(), "Following up"):
        turns = items[name]["dialogue"]
        if len(said) == len(turns) < TURNS and "answer" not in turns[-1]:
            turns[-1]["answer"] = said[-1]
            turns += [{"question": text} for text in texts(asker(items[name]["photo"], history=turns))]
    write(RESULTS / "questions.json", items)
    write(SHEETS / "dialogues.json", {name: item["dialogue"] for name, item in items.items() if "dialogue" in item})


def share(hits: Iterable[bool]) -> dict[str, Any]:
    counts = Counter(hits)
    return {"count": counts[True], "of": counts.total(), "interval": wilson_interval(counts[True], counts.total())}


def count() -> None:
    """A missing question counts against its system: as not specific, not about the topic, or no follow-up."""
    items, judged, follow_ups = read("questions"), read("judgements"), read("follow-ups")
    everyday, coco = ([name for name in items if name[0] == key] for key in "ec")
    figures: dict[str, Any] = {}
    for system in SYSTEMS:
        side = {name: "AB"[item["order"].index(system)] for name, item in items.items()}
        marks = {name: judged[name][side[name]] for name in items}
        assert all(len(marks[name]) == len(items[name][system]) for name in items), "a question lacks its mark"
        top = "".join(marks[name].ljust(3, "-") for name in everyday)
        figures[system] = {
            "wrong premise": share(mark == "w" for mark in top if mark != "-"),
            "specific": share(mark == "s" for mark in top),
            "wins, everyday": share(judged[name]["better"] == side[name] for name in everyday),
            "wins, COCO": share(judged[name]["better"] == side[name] for name in coco),
            "a misfit among eight": share("w" in marks[name] for name in coco),
            "one meaning twice": share(side[name] in judged[name]["repeats"] for name in coco),
            "either": share("w" in marks[name] or side[name] in judged[name]["repeats"] for name in coco),
            "questions of eight": sum(len(marks[name]) for name in coco) / len(coco),
        }
    for kind, form in (("words", str), ("a box", dict)):
        asked = [name for name, item in items.items() if isinstance(item.get("about"), form)]
        figures[OURS][f"about, {kind}"] = share(
            bool(items[name]["steered"]) and judged[name]["about"] for name in asked
        )
    figures[OURS]["follow-ups"] = share(ok for each in follow_ups.values() for ok in [*each, False, False][: TURNS - 1])
    write_result(RESULTS / "summary.json", "judged", {"labels": "model-labelled", "systems": SYSTEMS}, figures)
    for system, rows in figures.items():
        for name, row in rows.items():
            print(system, name, row if isinstance(row, float) else f"{row['count']} of {row['of']} {row['interval']}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("step", choices=["ask", "follow", "count"])
    {"ask": ask, "follow": follow, "count": count}[parser.parse_args().step]()
