"""Tiny data for the recipe of `game-vision`, and the changes that shrink it."""

import json

from tests.tiny_vision import noise_photo, tiny_image_text
from tests.tiny_visual import APPEARANCE_SIZE, tiny_text_encoder

TRAINED = ("reading", "typical", "colours", "answers", "hints", "people", "reinforce")
NAMES = ["dog", "cat", "stapler"]


def write_lines(path, rows):
    path.parent.mkdir(exist_ok=True)
    path.write_text("".join(f"{row if isinstance(row, str) else json.dumps(row)}\n" for row in rows))


def write_data(root):
    """The files that `game/vision` reads, with four photos."""
    images = [{"id": n, "file_name": f"{n}.png", "width": 64, "height": 48} for n in range(4)]
    boxes = [
        {"id": 10 * n + k, "image_id": n, "category_id": (n + k) % 3, "bbox": [15 * k, 9 * n, 12, 10 + k]}
        for n in range(4)
        for k in range(4)
    ]
    categories = [{"id": n, "name": name} for n, name in enumerate(NAMES)]
    for name in ("scenes/train.json.gz", "scenes/valid.json.gz", "referring/coco_objects.json.gz"):
        write_lines(root / name, [{"images": images, "annotations": boxes, "categories": categories}])
    (root / "referring/photos").mkdir()
    for n in range(4):
        noise_photo(n).save(root / f"referring/photos/{n}.png")
    texts = ["the red dog", "cat on the left", "blue one", "the mug by the dog"]
    described = [
        {
            "image_id": box["image_id"],
            "object_id": box["id"],
            "text": texts[n % 4],
            "split": "train" if n % 5 else "valid",
        }
        for n, box in enumerate(boxes)
    ]
    for name in ("expressions", "attributes"):
        write_lines(root / f"referring/{name}.jsonl.gz", described)
    write_lines(root / "referring/wording.txt.gz", texts)
    write_lines(
        root / "guesswhat/human_questions.txt", ["is it a dog?", "is it round?", "is it a tree?", "what is it?"]
    )
    qas = [{"question": "is it a dog?", "answer": "Yes"}, {"question": "is it red?", "answer": "N/A"}]
    write_lines(root / "guesswhat/human_dialogues.jsonl", [{"qas": qas}] * 10)
    return root


def tiny_changes(data, folder):
    encoder, image_text = tiny_text_encoder(folder / "bert"), tiny_image_text(folder / "siglip")
    changes = [f"paths.data={data}", f"paths.cache={folder}", f"output={folder / 'run'}", "stages.finder=null"]
    changes += [f"stages.{name}=null" for name in ("request_parsing", "request_ranking", "replies", "calibration")]
    changes += ["stages.reinforce.requests=null", "stages.reinforce.config={changes: {chooses: topic}}"]
    changes += [f"stages.{name}.{key}=2" for name in TRAINED for key in ("steps", "batch_size")]
    changes += [
        f"stages.{name}.{change}"
        for name in ("reading", "typical")
        for change in (f"text_encoder={json.dumps(encoder)}", "renamed=4")
    ]
    changes += [f"stages.colours.image_text_model={json.dumps(image_text)}"]
    changes += [f"stages.reading.config.changes={{hidden_size: 8, num_layers: 1, appearance_size: {APPEARANCE_SIZE}}}"]
    return changes
