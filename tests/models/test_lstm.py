import pytest
import torch

from askwell.models._kernels.prepared_weights import frozen_weights
from askwell.models._kernels.rows import distinct_rows
from askwell.models.recurrent.lstm import Memory, WordLSTM

TOKENS = torch.tensor([[3, 0, 4, 5, 0], [0, 0, 0, 0, 0], [1, 2, 3, 3, 6], [0, 0, 6, 0, 0]])


def with_torch_cell(lstm, tokens, first, contexts, context_ids):
    """The same recurrence by `torch.lstm_cell`, whose gates end in candidate, output."""
    size = lstm.hidden_gates.in_features
    order = torch.arange(4 * size).view(4, size)[[0, 1, 3, 2]].flatten()
    outputs, last = [], []
    for row, line in enumerate(tokens):
        state = (first.hidden[row : row + 1], first.cell[row : row + 1])
        for place in line.nonzero()[:, 0]:
            weights = lstm.word_gates.weight, lstm.hidden_gates.weight, lstm.word_gates.bias
            weights = [weight[order] for weight in (*weights, contexts[context_ids[row, place]])]
            state = torch.lstm_cell(lstm.embeddings(line[place, None]), state, *weights)
            outputs.append(state[0])
        last.append(state)
    return torch.cat(outputs), Memory(*map(torch.cat, zip(*last, strict=True)))


def test_values_and_gradients_match_torchs_lstm(monkeypatch):
    torch.manual_seed(0)
    lstm = WordLSTM(7, 3, 5).double()
    hidden, cell, contexts = (
        torch.randn(shape, dtype=torch.double, requires_grad=True) for shape in [(4, 5), (4, 5), (3, 20)]
    )
    monkeypatch.setattr("askwell.models._kernels.recurrence._BLOCK_ROWS", 4)
    arguments = TOKENS, Memory(hidden, cell), contexts, torch.randint(3, TOKENS.shape)

    def results(outputs, last):
        loss = outputs.sin().sum() + last.hidden.cos().sum() + last.cell.square().sum()
        return outputs, last.hidden, last.cell, *torch.autograd.grad(loss, [*lstm.parameters(), hidden, cell, contexts])

    torch.testing.assert_close(results(*lstm(*arguments)), results(*with_torch_cell(lstm, *arguments)))


def test_the_spare_rows_of_mixed_precision_change_no_gradient():
    torch.manual_seed(0)
    lstm, contexts = WordLSTM(7, 3, 5), torch.randn(3, 20, requires_grad=True)
    tokens, context_ids = torch.randint(7, (100, 5)), torch.randint(3, (100, 5))

    def gradients(mixed):
        with torch.autocast("cpu", torch.bfloat16, enabled=mixed):
            outputs = lstm(tokens, None, contexts.bfloat16() if mixed else contexts, context_ids)[0]
        return torch.autograd.grad(outputs.float().mean(), [*lstm.parameters(), contexts])

    torch.testing.assert_close(gradients(True), gradients(False), atol=1e-3, rtol=0.05)


@pytest.mark.parametrize("size", [5, 256])
def test_frozen_weights_change_no_result_and_are_not_kept(size):
    lstm = WordLSTM(7, size, size)
    for _ in range(2):
        with frozen_weights():
            frozen = lstm(TOKENS)[0]
        torch.testing.assert_close(frozen, lstm(TOKENS)[0].detach())
        for weight in lstm.parameters():
            torch.nn.init.normal_(weight, std=0.05)


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
def test_words_come_up_in_any_order_in_and_out_of_inference_mode(dtype):
    lstm = WordLSTM(7, 3, 5).to(dtype)
    readings = [(TOKENS[2:], True), (TOKENS, False), (TOKENS.flip(1), True)]
    expected = [lstm(tokens)[0].detach() for tokens, _ in readings]
    with frozen_weights():
        for (tokens, inference), states in zip(readings, expected, strict=True):
            with torch.inference_mode(inference), torch.no_grad():
                torch.testing.assert_close(lstm(tokens)[0], states)


def test_no_memory_is_a_blank_memory():
    lstm = WordLSTM(7, 3, 5)
    torch.testing.assert_close(lstm(TOKENS)[0], lstm(TOKENS, lstm.blank(len(TOKENS)))[0])


def test_distinct_rows_rebuild_the_input():
    rows = torch.tensor([[1, 2], [2, 1], [1, 2], [1, 0]])
    distinct, places = distinct_rows(rows)
    assert len(distinct) == 3
    assert distinct[places].equal(rows)
