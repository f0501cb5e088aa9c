"""Tiny data for the recipe of the request reader, and the changes that shrink it."""

import json

from tests.tiny_vision import noise_photo
from tests.tiny_visual import save_visual
from tests.tiny_vlm import tiny_encoder

NAMES = ["dog", "cat", "fork"]
REQUESTS = ["hand me the dog", "the cat on the left", "something to eat with", "not the dog"]


def write_requests(root):
    """The files of `game/requests`: two training and two validation photos, with four objects and requests each."""
    for folder in ("scenes", "photos", "requests"):
        (root / folder).mkdir(parents=True, exist_ok=True)
    images = [{"id": n, "file_name": f"{n}.png", "width": 64, "height": 48} for n in range(4)]
    boxes = [
        {"id": 10 * n + k, "image_id": n, "category_id": (n + k) % 3, "bbox": [15 * k, 9 * n, 12, 10 + k]}
        for n in range(4)
        for k in range(4)
    ]
    scenes = {"images": images, "annotations": boxes, "categories": [{"id": n, "name": x} for n, x in enumerate(NAMES)]}
    for split in ("train", "valid"):
        (root / f"scenes/{split}.json.gz").write_text(json.dumps(scenes))
    for n in range(4):
        noise_photo(n).save(root / f"photos/{n}.png")
    lines = [
        {"image_id": box["image_id"], "object_id": box["id"], "request": REQUESTS[n % 4], "more": "the left one"}
        | {"looks": "red", "style": "plain" if n % 2 else "place", "clear": n % 4 < 2}
        | {"split": "train" if box["image_id"] < 2 else "valid"}
        for n, box in enumerate(boxes)
    ]
    (root / "requests/requests.jsonl.gz").write_text("".join(json.dumps(line) + "\n" for line in lines))
    return root


def tiny_changes(folder, **ranking):
    """The changes that shrink `game/requests`."""
    encoder, data = tiny_encoder(folder / "encoder"), write_requests(folder / "data")
    parser = {"encoder": encoder, "rank": 2}
    settings = {"referring": None, "more_requests": [], "simulated": [20, 4, 2], "steps": 2, "batch_size": 8} | ranking
    settings["config"] = {"changes": {"text_encoder": {"id": encoder}, "hidden_size": 8}}
    changes = [f"paths.data={data}", f"paths.sights={folder / 'sights'}", "mixed_precision=no"]
    changes += [f"init={save_visual(folder)}", f"output={folder / 'run'}", "stages.request_parsing.steps=2"]
    changes += [
        f"stages.request_parsing.config.changes={json.dumps(parser)}",
        "stages.request_parsing.validation_size=8",
    ]
    return changes + [f"stages.request_ranking.{key}={json.dumps(value)}" for key, value in settings.items()]
