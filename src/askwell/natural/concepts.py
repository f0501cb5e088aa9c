"""The words that a text-and-image backbone can see in a photo, and features imagined from such words.

They let questions whose photos aren't at hand teach the `backbone` view.
"""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import normalize
from transformers import AutoConfig, AutoModel

from askwell.core.errors import InputError
from askwell.core.files import progress
from askwell.models.frozen.access import hub_options
from askwell.models.frozen.hub_model import load_tokenizer
from askwell.models.processor import words_of
from askwell.natural.examples import Example

_PROMPT = "this is a photo of {}."
_LEAST_SHARE = 0.12
_LEAST_LIFT = 6


def visual_words(examples: Sequence[Example], vocabulary: Collection[str]) -> list[str]:
    """Words that several people use of one image far more often than by chance, the most often shared first.

    People share "wedding" or "train" because they see it, and "why" or "long" only now and then.
    """
    uses: Counter[str] = Counter()
    seen: Counter[str] = Counter()
    shared: Counter[str] = Counter()
    for example in examples:
        counts = Counter(word for text in example.questions for word in set(words_of(text)))
        uses.update(counts)
        seen.update(counts.keys())
        shared.update(word for word, count in counts.items() if count > 1)

    def is_visual(word: str) -> bool:
        by_chance = uses[word] / len(examples) / 2
        return word in vocabulary and shared[word] / seen[word] >= max(_LEAST_SHARE, _LEAST_LIFT * by_chance)

    return sorted(filter(is_visual, shared), key=lambda word: (-shared[word], -uses[word], word))


@torch.no_grad()
def embed_words(words: Sequence[str], backbone: Mapping[str, Any], device: torch.device) -> Tensor:
    """[words, F]: what the text tower of a SigLIP `backbone` makes of a photo of each word."""
    name, revision = backbone.get("id"), backbone.get("revision")
    config = AutoConfig.from_pretrained(name, revision=revision, **hub_options()) if name else None
    if name is None or config is None or not config.model_type.startswith("siglip"):
        raise InputError(f"concepts need the features of a SigLIP model, and these are from {name or 'elsewhere'}")
    tokenizer = load_tokenizer(name, revision)
    options = {"revision": revision, "dtype": torch.float32, "use_safetensors": True, **hub_options()}
    tower = AutoModel.from_pretrained(name, **options).text_model
    length = config.text_config.max_position_embeddings  # It was trained on padded texts, and reads the last place.
    prompts = [_PROMPT.format(word) for word in words]
    texts = tokenizer(prompts, padding="max_length", max_length=length, truncation=True, return_tensors="pt").input_ids
    tower.to(device).eval()
    batches = progress(texts.split(16), "Embedding concepts")
    return torch.cat([tower(input_ids=batch.to(device)).pooler_output.float().cpu() for batch in batches])


def directions_of(texts: Tensor, photos: Tensor) -> Tensor:
    """Unit vectors [words, F] from the mean of `texts` to each, at right angles to the mean of `photos` [any, F].

    What all texts share, and what all photos share, then counts for no word.
    """
    texts, usual = normalize(texts), normalize(normalize(photos).mean(0), dim=0)
    texts = texts - texts.mean(0)
    return normalize(texts - (texts @ usual)[:, None] * usual)


def imagine(hints: Tensor, directions: Tensor, noise: float) -> Tensor:
    """Features [B, F] of photos that show each concept as much as `hints` [B, concepts] says, among random others."""
    return (normalize(hints) + noise * normalize(torch.randn_like(hints))) @ directions
