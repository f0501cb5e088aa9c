"""When a graph is recorded and when it is reused, with a stand-in for the recording itself."""

import pytest
import torch

from askwell.models._kernels import cuda_graphs


@pytest.fixture
def captures(monkeypatch):
    """Like a graph, the stand-in reads and writes the tensors of its first run."""
    made = []

    def capture(work, inputs):
        made.append(outputs := work(*inputs))
        return lambda: outputs[0].copy_(work(*inputs)[0]), outputs

    monkeypatch.setattr(cuda_graphs, "_capture", capture)
    monkeypatch.setattr(cuda_graphs, "_graphs", {})
    return made


@torch.no_grad()
def run(layer, inputs, settings=None):
    return cuda_graphs.replayed(lambda rows: [layer(rows)], [inputs], [layer], settings)[0]


def test_one_graph_serves_new_inputs_and_leaves_earlier_ones_and_their_results_alone(captures):
    layer, batches = torch.nn.Linear(3, 2), torch.randn(2, 4, 3)
    expected = layer(batches)
    torch.testing.assert_close(torch.stack([run(layer, batch) for batch in batches]), expected)
    torch.testing.assert_close(layer(batches), expected)
    assert len(captures) == 1


def test_it_follows_a_weight_that_changes_in_place_under_mixed_precision(captures):
    layer = torch.nn.Linear(3, 1, bias=False)
    with torch.autocast("cpu", torch.bfloat16):
        for value in (1, 2):
            torch.nn.init.constant_(layer.weight, value)
            assert run(layer, torch.ones(1, 3)).item() == 3 * value
    assert len(captures) == 1


def test_whatever_a_graph_has_fixed_makes_a_new_one(captures):
    layer, rows = torch.nn.Linear(3, 2), torch.ones(4, 3)
    run(layer, rows)
    run(layer, rows[:2])
    run(layer, rows, "other settings")
    with torch.autocast("cpu", torch.bfloat16):
        run(layer, rows)
    run(layer.eval(), rows)
    layer.weight.data = layer.weight.data.clone()
    run(layer, rows)
    assert len(captures) == 6


def test_the_graph_that_was_used_longest_ago_is_dropped(captures, monkeypatch):
    monkeypatch.setattr(cuda_graphs, "_MOST_GRAPHS", 2)
    layer = torch.nn.Linear(3, 2)
    for rows in (1, 2, 1, 3, 1, 2):
        run(layer, torch.ones(rows, 3))
    assert [len(outputs[0]) for outputs in captures] == [1, 2, 3, 2]
