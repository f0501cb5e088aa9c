"""Play the games of results/game/vision/by-eye.json a turn further, with answers that were given by eye.

    python training/game/by_eye.py ANSWER...

Give one answer for each open game, in their order. A game names its `photo`, its `target` in words, and perhaps a
`hint` and `labels`. The guesses are drawn into runs/by-eye.png, to be marked as `won` by eye too.
"""

import json
import sys
from pathlib import Path

from PIL import Image, ImageDraw

from askwell import GuessWhatPipeline
from askwell.data import load_photo
from askwell.models._kernels.hardware import fast_dtype

GAMES, SCENES, CELL, COLUMNS = Path("results/game/vision/by-eye.json"), Path("runs/cache/by-eye.json"), (320, 260), 6


def main() -> None:
    record, answers = json.loads(GAMES.read_text()), sys.argv[1:]
    scenes = json.loads(SCENES.read_text()) if SCENES.exists() else {}
    waiting = [game for game in record["games"] if game.get("question")]
    for game, answer in zip(waiting, answers, strict=True) if answers else ():
        game["history"].append({"question": game["question"], "answer": answer})
    player = GuessWhatPipeline.load("game-vision", fast_dtype(), device="cpu")
    sheet = Image.new("RGB", (COLUMNS * CELL[0], -(-len(record["games"]) // COLUMNS) * CELL[1]), "white")
    for number, game in enumerate(record["games"]):
        options = {"history": game.setdefault("history", []), "hint": game.get("hint"), "labels": game.get("labels")}
        move = player(scenes.get(str(number), game["photo"]), **options)
        scenes[str(number)], guess = move["scene"], move["scene"]["objects"][move["guess"]]
        game |= {"question": move["question"], "status": move["status"], "guess": [guess["label"], guess["box"]]}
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
