"""Play the games of results/game/vision/by-eye.json a turn further, with answers that were given by eye.

    python training/game/by_eye.py ANSWER...

Give one answer for each open game, in their order. A game names its `photo`, its `target` in words, the `hint`
and the `kinds`. The guesses, and what is pointed at, are drawn into runs/by-eye.png, to be marked as `won` by eye too.
"""

import json
import sys
from pathlib import Path

from PIL import Image, ImageDraw

from askwell import GuessWhatPipeline
from askwell.data import load_photo
from askwell.models._kernels.hardware import fast_dtype
from askwell.vision import cached_sights

GAMES, SCENES, CELL, COLUMNS = Path("results/game/vision/by-eye.json"), Path("runs/cache/by-eye.json"), (400, 320), 5


def main() -> None:
    record, answers = json.loads(GAMES.read_text()), sys.argv[1:]
    scenes = json.loads(SCENES.read_text()) if SCENES.exists() else {}
    waiting = [game for game in record["games"] if game.get("asked")]
    for game, answer in zip(waiting, answers, strict=True) if answers else ():
        game["history"].append(game["asked"] | {"answer": answer})
    player = GuessWhatPipeline.load("game-vision", fast_dtype(), device="cpu")
    sheet = Image.new("RGB", (COLUMNS * CELL[0], -(-len(record["games"]) // COLUMNS) * CELL[1]), "white")
    for number, game in enumerate(record["games"]):
        options = {"history": game.setdefault("history", []), "hint": game["hint"], "kinds": game["kinds"]}
        with cached_sights("runs/cache/sights"):
            move = player(scenes.get(str(number), game["photo"]), **options)
        shown = move["guess"] if move["points_at"] is None else move["points_at"]
        scenes[str(number)], guess = move["scene"], move["scene"]["objects"][shown]
        asked = {key: move[key] for key in ("question", "kind", "choices", "points_at") if move[key] is not None}
        game |= {"asked": asked, "status": move["status"], "guess": [guess["label"], guess["box"]]}
        if move["question"]:
            print(f"{number} [{game['target']}] {move['question']}")
        photo = load_photo(game["photo"])
        ImageDraw.Draw(photo).rectangle(list(guess["box"].values()), outline="red", width=photo.width // 100)
        photo.thumbnail(CELL)
        ImageDraw.Draw(photo).text((2, 2), f"{number} {move['status']}", "yellow", font_size=18, stroke_width=1)
        sheet.paste(photo, (number % COLUMNS * CELL[0], number // COLUMNS * CELL[1]))
    SCENES.write_text(json.dumps(scenes))
    GAMES.write_text(json.dumps(record).replace('{"photo"', '\n{"photo"') + "\n")
    sheet.save("runs/by-eye.png")


if __name__ == "__main__":
    main()
