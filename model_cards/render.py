"""Render the card of each shipped checkpoint, into this folder and into the checkpoint as its README.

    python model_cards/render.py [NAME...]

A card shows each evaluation in results/game or results/natural whose protocol names the checkpoint as its `model`.
"""

import json
import sys
from pathlib import Path
from typing import Any

from huggingface_hub import ModelCard

import askwell
from askwell.hub.cards import PUBLIC_DATA, pointing_at, render_card
from askwell.models.checkpoint import SHIPPED
from askwell.models.layout import CARD

ROOT = Path(__file__).resolve().parents[1]
SIMULATED = (
    "It learned from dialogues that scripted players simulated on COCO scenes, and not from people's games. "
    "Its figures can't be compared with those published for GuessWhat?!."
)
BOXES_ONLY = "It sees categories and boxes, never pixels: it can't ask about colour, clothing or what someone is doing."
GAME_DATA = [PUBLIC_DATA["coco"], f"The wording of human questions from {PUBLIC_DATA['guesswhat']}"]
BASE_TERMS = "The frozen models that it names are all under Apache-2.0. It holds none of their weights."
NOTES: dict[str, dict[str, Any]] = {
    "game-tags": {
        "summary": "The Questioner, Oracle and Guesser of Zhang et al., at a small size, trained by REINFORCE with "
        "the goal, progressive and informativeness rewards. For real use, the checkpoint named game is stronger.",
        "data": GAME_DATA,
        "limits": [SIMULATED, BOXES_ONLY],
    },
    "game": {
        "summary": "The small player. It sees the objects, tracks a belief that allows for wrong answers, and asks "
        "the most informative of its Questioner's candidates.",
        "data": GAME_DATA,
        "limits": [
            SIMULATED,
            BOXES_ONLY,
            "In a photo it can only guess an object that the detector found. DETR was trained on some of the test "
            "photos, which flatters the figures with detected objects.",
        ],
    },
    "game-vision": {
        "summary": "The player for photos. It finds objects of any kind, reads requests and replies in people's own "
        "words, asks yes/no, choice, open and pointing questions, and says when it is unsure or lost. Its Questioner "
        "was trained by REINFORCE with the three rewards of Zhang et al., which adds nothing to its planner.",
        "data": [
            PUBLIC_DATA["coco"],
            f"Human questions and dialogues from {PUBLIC_DATA['guesswhat']}",
            PUBLIC_DATA["referring"],
            "Ways to say yes, no and maybe from CLINC150 (Larson et al. 2019), CC BY 3.0.",
            "Model-written requests, replies, lists of nouns, and what is true of kinds of thing.",
            BASE_TERMS,
        ],
        "limits": [
            "Its test games are simulated, and its test requests model-written. Its figures can't be compared with "
            "those published for GuessWhat?! or RefCOCO.",
            "DETR was trained on most of the COCO test photos, which flatters the figures with detected objects.",
            "It often misses things in the background, names unknown kinds by the nearest noun, and sees the colours "
            "of small objects poorly.",
        ],
    },
    "natural-vlm": {
        "summary": "A LoRA adapter on SmolVLM2, which says what it sees and then asks. It was trained by REINFORCE "
        "against the two discriminators of Fan et al. and a judge of fit, and then on grades of its own candidates. "
        "Written questions compete with its own: openers for the situation that SigLIP 2 sees, and follow-ups from a "
        "repertoire. Two classifiers first read each answer, and a loss or a refusal gets a checked wording.",
        "data": [
            "Model-written conversations, questions, answers and grades.",
            "About 2,000 photos, of which it holds none: from COCO, by Lin et al. 2014; ImageNet, by Russakovsky et "
            "al. 2015; Flickr8k, by Hodosh et al. 2013; ML-CUFED, by Wang et al. 2017; and Stanford 40 Actions, by Yao "
            "et al. 2011. They belong to their photographers, and many allow only non-commercial use.",
            PUBLIC_DATA["vqa"],
            "The frozen models that it names are under Apache-2.0 or MIT. It holds none of their weights.",
        ],
        "limits": [
            "It can miss a sorrow that is only hinted at, or offer sympathy where none is due. Don't leave it alone "
            "with someone who is vulnerable.",
            "It asks about a thing that it has misnamed now and then, and most of its follow-ups are general ones.",
            "A learned screen stops questions about race, body, age, health, sobriety, sexuality and religion, and "
            "insults. It is no guarantee.",
        ],
    },
    "natural": {
        "summary": "It picks among many candidate questions by how well each agrees with the others, in the manner of "
        "CIDEr-D, so it is decoded toward that metric.",
        "data": [PUBLIC_DATA["vqg"], PUBLIC_DATA["vqa"], PUBLIC_DATA["coco"]],
        "limits": [
            "The set of test photos is small and skewed toward people, and DETR was trained on it.",
            "A question may take for granted something that isn't in the photo, or guess at a person's age or gender.",
        ],
    },
}


def results_of(name: str) -> list[dict[str, Any]]:
    """The result files about the shipped checkpoint `name`, in the order of their paths."""
    paths = sorted(path for job in ("game", "natural") for path in (ROOT / "results" / job).rglob("*.json"))
    documents = (json.loads(path.read_bytes()) for path in paths)
    results = (each for each in documents if isinstance(each, dict) and each.get("kind") != "benchmark")
    return [each for each in results if each.get("protocol", {}).get("model") == name]


def shipped_card(name: str) -> ModelCard:
    """The card of the shipped checkpoint `name`."""
    card = render_card(Path(askwell.checkpoint(name)), results_of(name), **NOTES[name])
    card.text = pointing_at(card.text, name, shipped=True)
    return card


def main() -> None:
    for name in sys.argv[1:] or SHIPPED:
        if not results_of(name):
            sys.exit(f"No result file under results/ has the model {name!r}: run `askwell evaluate` with that name.")
        card = shipped_card(name)
        card.save(ROOT / "model_cards" / f"{name}.md")
        card.save(Path(askwell.checkpoint(name), CARD))
        print(f"{name}: {len(results_of(name))} result files")


if __name__ == "__main__":
    main()
