"""Lets a model without an endpoint be the writer of both pipelines, by relaying each call through files.

    python benchmarks/stand_in.py FOLDER --output results/benchmarks/stand-in.json

A call becomes FOLDER/writer/NAME.txt, with its photos as NAME.N.jpg, and waits until NAME.reply is moved beside them.
FOLDER/person likewise asks for the simulated person's translations, and for the answers about photos. No prompt
shows a game's target. All games and photos advance side by side, and a second run goes on where the first stopped.
"""

import argparse
import base64
import hashlib
import json
import random
import threading
import time
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, as_completed
from functools import partial
from pathlib import Path
from typing import Any

from askwell import GuessWhatPipeline, VisualQuestionGenerationPipeline
from askwell.core.records import Answer
from askwell.data.scene_dicts import scene_from_dict
from askwell.game import VqaAnswerer
from askwell.game.english.reading import Reader
from askwell.game.free_text.answerer import FreeTextAnswerer
from askwell.game.requests.cases import RequestCase, read_cases
from askwell.game.requests.person import SimulatedPerson, read_wordings
from askwell.metrics.results import write_result
from askwell.metrics.statistics import tally

Row = dict[str, Any]
KINDS = ["yes_no", "choice", "open", "point"]
CLEAR, AMBIGUOUS = 6, 9
GAME_LANGUAGES = ["Spanish", None, "German", None, None] * 3
TALKS = [
    *((language, "ordinary") for language in (None, "Spanish", "German")),
    *((language, "sad") for language in (None, "Spanish")),
    *((language, "refusal") for language in (None, "German")),
    *((language, "stop") for language in ("Spanish", "German")),
    (None, "correction"),
]
"""Each photo's language, and the kind of answer that its first question gets."""


class Relay:
    """Only the thread that holds `turn` computes, and it gives that up while it waits for a reply."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.turn = folder, threading.Lock()

    def __call__(self, messages: list[Row], side: str = "writer") -> str:
        """The reply to chat messages."""
        contents = [each["content"] for each in messages]
        parts: list[Row] = [x for each in contents for x in ([{"text": each}] if isinstance(each, str) else each)]
        digest = hashlib.sha256(json.dumps(messages).encode()).hexdigest()[:4]
        reply = self.folder / side / f"{threading.current_thread().name}-{digest}.reply"
        reply.parent.mkdir(parents=True, exist_ok=True)
        for number, url in enumerate(part["image_url"]["url"] for part in parts if "image_url" in part):
            reply.with_suffix(f".{number}.jpg").write_bytes(base64.b64decode(url.partition(",")[2]))
        reply.with_suffix(".txt").write_text("\n\n".join(part["text"] for part in parts if "text" in part), "utf-8")
        self.turn.release()
        while not reply.exists():
            time.sleep(0.5)
        self.turn.acquire()
        return reply.read_text("utf-8")

    def person(self, prompt: str) -> str:
        """The reply of the person's side."""
        return self([{"role": "user", "content": prompt}], "person").strip()

    def translated(self, texts: list[str], language: str | None) -> list[str]:
        """The texts in `language`, or as they are without one."""
        return self.person("\n".join([f"Put each line into {language}.", *texts])).splitlines() if language else texts

    def finish(self, name: str, task: Callable[[], Row]) -> Row:
        """The outcome of a task, which is kept as FOLDER/NAME.json."""
        threading.current_thread().name, path = name, self.folder / f"{name}.json"
        if not path.exists():
            with self.turn:
                path.write_text(json.dumps(task()))
        return dict(json.loads(path.read_text()))


class Person(SimulatedPerson):
    """What the simulated person can't settle goes to the environment's answerer, with BLIP-VQA for the looks."""

    def truth(self, question: str) -> Answer:
        """The answer to a yes/no question in English."""
        if (answer := super().truth(question)) != "n/a":
            return answer
        answerer = FreeTextAnswerer(numbers=False, looks=VqaAnswerer(self.case.photo.parent))
        return answerer.answer([self.case.scene], [question], [self.case.target])[0]


def play(game: Any, person: Person, relay: Relay, language: str | None = None) -> Row:
    """One game from pixels. The pipeline isn't told the `language`, and must take it from the request."""
    case = person.case
    history: list[Row] = []
    [hint] = relay.translated([case.request], language)
    move = game(str(case.photo), hint=hint, kinds=KINDS)
    while move["question"] is not None:
        english = dict(move)
        if move["kind"] in ("yes_no", "choice"):
            texts = relay.translated([move["question"], *(move["choices"] or ())], language and "English")
            english |= {"question": texts[0], "choices": texts[1:]}
        [answer] = relay.translated([person.reply(english)], language)
        history.append({key: move[key] for key in ("question", "kind", "choices", "points_at")} | {"answer": answer})
        move = game(move["scene"], hint=hint, history=history, kinds=KINDS)
    hits = case.hits(scene_from_dict(move["scene"]))
    asked = [turn["kind"] for turn in history]
    return {"has_box": any(hits), "is_right": hits[move["guess"]], "status": move["status"], "asked": asked}


def talk(ask: Any, photo: Path, relay: Relay, language: str | None, kind: str) -> Row:
    """An opening question, an answer of this `kind`, and what follows it."""
    options = {"language": language} if language else {}
    question = ask(str(photo), **options)[0]["question"]
    answer = relay.person(f"You own {photo}. Give an answer of the kind {kind!r}, in its language, to: {question}")
    following = ask(str(photo), history=[{"question": question, "answer": answer}], **options)
    said = {"question": question, "answer": answer, "next": following[0] if following else None}
    heard = following[0]["heard"] if following else "stop"
    return {"photo": photo.name, "language": language or "English", "kind": kind, "heard": heard} | said


def figures(games: list[Row]) -> Row:
    """Counts with Wilson intervals, and the mean number of questions."""
    return {
        "has_box": tally(each["has_box"] for each in games),
        "right_guess": tally(each["is_right"] for each in games),
        "rightly_found": tally(each["status"] == "found" and each["is_right"] for each in games),
        "wrongly_found": tally(each["status"] == "found" and not each["is_right"] for each in games),
        "mean_questions": sum(len(each["asked"]) for each in games) / len(games),
    }


def main() -> None:
    """Play all games and hold all talks, and write their result."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--output", type=Path, required=True)
    parser.add_argument("--data", type=Path, default=Path("data"))
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--note", default="", help="What else the result's protocol should say.")
    args = parser.parse_args()
    data, rng, relay = args.data, random.Random(args.seed), Relay(args.folder)
    valid = read_cases(data / "requests/requests.jsonl.gz", data / "scenes/valid.json.gz", data / "photos", "valid")
    cases = rng.sample([x for x in valid if x.clear], CLEAR) + rng.sample([x for x in valid if not x.clear], AMBIGUOUS)
    photos = rng.sample(sorted((data / "album/valid").iterdir()), len(TALKS))
    reader = Reader({item.label: item.supercategory for case in valid for item in case.scene.objects})
    wordings = read_wordings(data / "requests/replies.jsonl.gz")
    game, alone = (GuessWhatPipeline.load("game-vision", writer=x) for x in (relay, None))
    ask = VisualQuestionGenerationPipeline.load("natural-vlm", writer=relay)

    def compared(case: RequestCase, language: str | None) -> Row:
        about = {"image_id": case.scene.image_id, "object_id": case.scene.objects[case.target].id}
        first, second = (Person(case, reader, wordings, random.Random(f"{args.seed} {about}")) for _ in range(2))
        played = {"with_writer": play(game, first, relay, language), "alone": play(alone, second, relay)}
        return about | {"clear": case.clear, "language": language or "English"} | played

    tasks = {f"game{n:02}": partial(compared, *each) for n, each in enumerate(zip(cases, GAME_LANGUAGES, strict=True))}
    tasks |= {f"talk{n:02}": partial(talk, ask, photo, relay, *TALKS[n]) for n, photo in enumerate(photos)}
    with ThreadPoolExecutor(len(tasks)) as pool:
        futures = [pool.submit(relay.finish, *each) for each in tasks.items()]
        for error in filter(None, (each.exception() for each in as_completed(futures))):
            traceback.print_exception(error)  # At once, since the others may wait for a long time.
    rows = [each.result() for each in futures]
    games, talks = rows[: len(cases)], rows[len(cases) :]
    labels = "model-labelled: one model answered the writer's prompts, translated, and made up the answers about photos"
    protocol = {"labels": labels, "split": "valid", "seed": args.seed, "kinds": KINDS, "note": args.note}
    metrics = {name: figures([each[name] for each in games]) for name in ("with_writer", "alone")}
    heard = tally(each["heard"] == each["kind"] for each in talks)
    write_result(args.output, "stand_in", protocol, metrics | {"heard_as_meant": heard, "games": games, "talks": talks})


if __name__ == "__main__":
    main()
