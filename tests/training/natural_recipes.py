"""Tiny data and stages for natural questions. Each scene shows one thing, and its questions name it."""

import csv

from tests.tiny import QUESTIONER, random_scenes
from tests.training.recipes import LOOP, write_scenes

NATURAL = ("Whose {} is that?", "Why is the {} here?")
DESCRIPTIVE = ("What color is the {}?", "How many {} are there?")
SMALL = {"embedding_size": 8, "hidden_size": 8}


def write_table(path, header, rows):
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([header, *rows])
    return str(path)


def write_source(folder, name, wordings, scenes=None):
    scenes = scenes or random_scenes(40, fewest=1, most=1)
    rows = [(scene.image_id, "---".join(text.format(scene.objects[0].label) for text in wordings)) for scene in scenes]
    return {
        "questions": write_table(folder / f"{name}.csv", ("image_id", "questions"), rows),
        "annotations": write_scenes(folder / f"{name}.json", scenes),
    }


def natural_stages(folder):
    """Likelihood, D2, and the adversarial schedule with both discriminators, without a vocabulary stage."""
    natural, descriptive = write_source(folder, "natural", NATURAL), write_source(folder, "descriptive", DESCRIPTIVE)
    loop = LOOP | {"train": [natural], "valid": [natural]}
    questioner = QUESTIONER | {"views": ["areas"], "max_question_length": 7, "dropout": 0.1}
    return {
        "likelihood": loop | {"kind": "likelihood", "config": {"changes": questioner}},
        "static": loop | {"kind": "static_discriminator", "config": {"changes": SMALL}, "descriptive": [descriptive]},
        "adversarial": loop
        | {
            "kind": "reinforce",
            "rewards": {"dynamic_discriminator": {}, "static_discriminator": {}},
            "dynamic_config": {"changes": SMALL},
            "turns": {"warmup": 1, "generator": 2, "discriminator": 1},
            "rollouts": 2,
            "likelihood_weight": 0.1,
        },
    }


def with_vocabulary(folder, stages):
    """`stages` after a vocabulary of the files that `natural_stages` wrote."""
    files = {"questions": [f"{folder}/natural.csv", f"{folder}/descriptive.csv"], "scenes": [f"{folder}/natural.json"]}
    return {"vocabulary": {"kind": "vocabulary", "min_count": 1} | files} | stages
