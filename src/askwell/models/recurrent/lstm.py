"""The LSTM under every model. It does no arithmetic on padding, and projects each distinct word once.

`nn.LSTM` can't take inputs that are already projected, which is where most of askwell's speed comes from.
"""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from askwell.core.batches import Batch
from askwell.core.tokens import PAD
from askwell.models._kernels.fixed_shapes import linear, shapes_are_fixed
from askwell.models._kernels.prepared_weights import compute_dtype
from askwell.models._kernels.recurrence import AddRows, Recurrence, activate, time_major
from askwell.models._kernels.rows import distinct_rows
from askwell.models._kernels.word_table import project_words


@dataclass
class Memory(Batch):
    """An LSTM's state."""

    hidden: Tensor  # [B, H]
    cell: Tensor  # [B, H]


class WordLSTM(nn.Module):
    """Word embeddings and a one-layer LSTM, whose gates are in the order input, forget, output, candidate."""

    def __init__(self, vocab_size: int, embedding_size: int, hidden_size: int) -> None:
        super().__init__()
        self.embeddings = nn.Embedding(vocab_size, embedding_size)
        self.word_gates = nn.Linear(embedding_size, 4 * hidden_size)
        self.hidden_gates = nn.Linear(hidden_size, 4 * hidden_size, bias=False)

    def blank(self, rows: int) -> Memory:
        """The state before any token."""
        weight = self.hidden_gates.weight
        zeros = weight.new_zeros(rows, weight.shape[1], dtype=compute_dtype(weight))
        return Memory(zeros, zeros.clone())

    def step(self, tokens: Tensor, memory: Memory, context: Tensor | None = None) -> Memory:
        """Read one token [B] in each row, without gradients. `context` [B, 4H] is added to the gates.

        Where shapes are fixed, a token may be padding, and its row then keeps its state.
        """
        gates = linear(self.hidden_gates, memory.hidden).add_(project_words(self.embeddings, self.word_gates, tokens))
        hidden, cell = activate(gates if context is None else gates.add_(context), memory.cell)
        if shapes_are_fixed():
            is_read = (tokens != PAD)[:, None]
            hidden, cell = hidden.where(is_read, memory.hidden), cell.where(is_read, memory.cell)
        return Memory(hidden, cell)

    def forward(
        self,
        tokens: Tensor,
        memory: Memory | None = None,
        contexts: Tensor | None = None,
        context_ids: Tensor | None = None,
    ) -> tuple[Tensor, Memory]:
        """Read `tokens` [B, T], skipping padding wherever it stands.

        The gates of token `[b, t]` also get `contexts[context_ids[b, t]]`, where `contexts` is [any, 4H].
        Returns the hidden states [n, H] after the tokens `tokens[tokens != PAD]`, and each row's last state.
        """
        is_blank, memory = memory is None, self.blank(len(tokens)) if memory is None else memory
        mask = tokens != PAD
        order, sizes, places, last = time_major(mask)
        by_time = torch.empty_like(places).index_copy_(0, places - len(tokens), torch.arange(len(places)).to(places))
        gates = project_words(self.embeddings, self.word_gates, tokens[mask][by_time])
        if contexts is not None and context_ids is not None:
            gates = AddRows.apply(gates, contexts, context_ids[mask][by_time])
        first = memory[order]
        hidden, cell = Recurrence.apply(
            gates, self.hidden_gates.weight, first.hidden, first.cell, sizes, self.hidden_gates, is_blank
        )
        return hidden.index_select(0, places), Memory(hidden, cell)[last]

    def read(
        self,
        tokens: Tensor,
        memory: Memory | None = None,
        contexts: Tensor | None = None,
        context_ids: Tensor | None = None,
    ) -> Memory:
        """Each row's last state alone, as `forward` gives it. That has a fixed shape."""
        if not shapes_are_fixed():
            return self(tokens, memory, contexts, context_ids)[1]
        memory = self.blank(len(tokens)) if memory is None else memory
        for place in range(tokens.shape[1]):
            context = None if contexts is None or context_ids is None else contexts[context_ids[:, place]]
            memory = self.step(tokens[:, place], memory, context)
        return memory

    def encode(self, questions: Tensor) -> Tensor:
        """The last hidden state [..., H] of each of `questions` [..., L], reading equal questions once."""
        if shapes_are_fixed():
            return self.read(questions.flatten(0, -2)).hidden.unflatten(0, questions.shape[:-1])
        distinct, places = distinct_rows(questions.flatten(0, -2))
        return self.read(distinct).hidden.index_select(0, places).unflatten(0, questions.shape[:-1])
