"""Teach a trained checkpoint more words."""

import copy
from collections.abc import Sequence

import torch
from tokenizers import AddedToken

from askwell.core.tokens import UNKNOWN
from askwell.models.checkpoint import Checkpoint
from askwell.models.processor import AskwellProcessor


def with_words(checkpoint: Checkpoint, words: Sequence[str]) -> Checkpoint:
    """A copy whose vocabulary ends with the new `words`. Each begins with the weights of the unknown word."""
    old = checkpoint.processor
    tokenizer = copy.deepcopy(old.tokenizer)
    tokenizer.add_tokens([AddedToken(word, single_word=True) for word in words])
    processor = AskwellProcessor(tokenizer, old.categories, old.supercategories, old.backbone, old.detector)
    grown = Checkpoint(processor, source=checkpoint.source)
    rows = torch.tensor([old.word_ids.get(word, UNKNOWN) for word in processor.words])
    for role, model in checkpoint.models.items():
        config = copy.deepcopy(model.config)
        config.update(processor.config_values)
        larger, weights = type(model)(config), model.state_dict()
        shapes = {name: weight.shape for name, weight in larger.state_dict().items()}
        larger.load_state_dict({name: x if x.shape == shapes[name] else x[rows] for name, x in weights.items()})
        grown.add(role, larger.eval())
    return grown
