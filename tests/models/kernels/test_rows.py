import pytest
import torch

from askwell.models._kernels.rows import distinct_rows, row_ranks


@pytest.mark.parametrize("shape", [(1, 1), (200, 2), (200, 7), (50, 12)])
def test_distinct_rows_are_those_of_torch(shape):
    tokens = torch.tensor([0, 1, 2**21 - 1])[torch.randint(3, shape, generator=torch.Generator().manual_seed(0))]
    tokens = torch.cat([tokens, tokens[::3]])
    torch.testing.assert_close(distinct_rows(tokens), tokens.unique(dim=0, return_inverse=True))
    assert distinct_rows(tokens[:0])[0].shape == (0, shape[1])


def test_ranking_rows_never_copies_to_the_host():
    assert row_ranks(torch.zeros(5, 12, dtype=torch.long, device="meta")).shape == (5,)  # These have no values to copy.
