"""Many token sequences as one: a shared prefix is read once, and a mask lets each token see only its own past."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from askwell.models.pretrained.natural.language_model import LanguageModel
from askwell.models.pretrained.natural.prompts import Prompt

_ROOT = -1
_ROUND_TO = 16
"""A CPU compiles a kernel for each new shape."""
_ROW_WIDTHS = range(192, 513, _ROUND_TO)
_ATTENTION_WIDTH = 1500
"""In a row of this width, attention costs about as much as the rest of the model."""


class TokenTree:
    """A prefix tree. A node is a token, and is known by its place in the order of insertion."""

    def __init__(self, base: LanguageModel) -> None:
        self.base = base
        self.tokens: list[int] = []
        self.parents: list[int] = []
        self.images: dict[str, tuple[list[int], Tensor]] = {}
        self._nodes: dict[tuple[int, int, str], int] = {}

    def __len__(self) -> int:
        return len(self.tokens)

    def add(self, tokens: Sequence[int], parent: int, photo: str = "") -> list[int]:
        """The nodes of `tokens` after the node `parent`. Equal tokens of different photos are different nodes."""
        nodes = []
        for token in tokens:
            node = self._nodes.setdefault((parent, token, photo), len(self))
            if node == len(self):
                self.tokens.append(token)
                self.parents.append(parent)
            nodes.append(parent := node)
        return nodes

    def add_prompt(self, prompt: Prompt) -> int:
        """The node of the prompt's last token."""
        nodes = [_ROOT]
        if (message := prompt.message) is not None:
            encoded = self.base.encode(message)
            nodes = self.add(encoded.ids.tolist(), _ROOT, message.key)
            placeholders = [node for node in nodes if self.tokens[node] == self.base.model.config.image_token_id]
            self.images[message.key] = placeholders, encoded.image_tokens
        return [*nodes, *self.add(self.base.prompt_ids(prompt), nodes[-1])][-1]

    def embeddings(self) -> Tensor:
        """[nodes, H], with the photos' tokens in their places."""
        embeddings = self.base.model.get_input_embeddings()(torch.tensor(self.tokens, device=self.base.device))
        for nodes, tokens in self.images.values():
            embeddings[nodes] = tokens.to(embeddings)
        return embeddings

    def visibility(self) -> Tensor:
        """[nodes, nodes]: each node sees itself and its ancestors."""
        sees = np.eye(len(self), dtype=bool)
        for node, parent in enumerate(self.parents):
            if parent != _ROOT:
                sees[node] |= sees[parent]
        return torch.from_numpy(sees).to(self.base.device)


def masked_inputs(embeddings: Tensor, sees: Tensor) -> dict[str, Tensor]:
    """The model's inputs for `embeddings` [B, T, H] that `sees` [B, T, all]. A token's position is its depth."""
    mask = torch.zeros_like(sees, dtype=embeddings.dtype).masked_fill(~sees, torch.finfo(embeddings.dtype).min)
    return {"inputs_embeds": embeddings, "position_ids": sees.sum(-1) - 1, "attention_mask": mask[:, None]}


def pack(trees: Sequence[TokenTree]) -> tuple[dict[str, Tensor], list[int]]:
    """The inputs of one batch that holds all `trees`, and where each begins among the batch's flattened tokens."""
    sizes = [len(tree) for tree in trees]
    narrowest = max(sizes) + -max(sizes) % _ROUND_TO
    layouts = [_first_fit(sizes, width) for width in (narrowest, *(x for x in _ROW_WIDTHS if x > narrowest))]
    rows, width, starts = min(layouts, key=lambda layout: layout[0] * layout[1] * (_ATTENTION_WIDTH + layout[1]))
    parts = [tree.embeddings() for tree in trees]
    embeddings = parts[0].new_zeros(rows, width, parts[0].shape[-1])
    sees = torch.eye(width, dtype=torch.bool, device=embeddings.device).repeat(rows, 1, 1)
    for tree, part, start in zip(trees, parts, starts, strict=True):
        row, span = start // width, slice(start % width, start % width + len(tree))
        embeddings[row, span], sees[row, span, span] = part, tree.visibility()
    return masked_inputs(embeddings, sees), starts


def _first_fit(sizes: Sequence[int], width: int) -> tuple[int, int, list[int]]:
    """The rows, the width and each item's start, when the largest items are placed first."""
    used: list[int] = []
    starts = [0] * len(sizes)
    for item in sorted(range(len(sizes)), key=lambda item: -sizes[item]):
        row = next((row for row, taken in enumerate(used) if taken + sizes[item] <= width), len(used))
        used += [0] * (row == len(used))
        starts[item], used[row] = row * width + used[row], used[row] + sizes[item]
    return len(used), width, starts
