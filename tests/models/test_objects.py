import torch

from askwell.core.records import Box, Scene, SceneObject
from askwell.models.recurrent.objects import ranks, spatial_values
from tests.tiny import tiny_processor


def test_spatial_values_by_hand():
    values = spatial_values(torch.tensor([50.0, 10, 100, 20]), torch.tensor([200.0, 100]))
    torch.testing.assert_close(values, torch.tensor([-0.5, 0.4, 0.5, 0.8, 0, 0.6, 1, 0.4]))


def ranks_of(*objects):
    """[object, within its category or the scene, measure, end, rank]."""
    scene = Scene(1000, 1000, tuple(SceneObject(label, Box(x, 0, size, size)) for label, x, size in objects))
    return ranks(tiny_processor().encode_scenes([scene]))[0].view(len(objects), 2, 3, 2, 7)[..., :6]


def test_ranks_count_within_the_category_and_within_the_scene():
    found = ranks_of(("dog", 700, 50), ("cat", 100, 200), ("dog", 400, 100)).argmax(-1)
    assert found[:, 0, 0, 0].tolist() == [1, 0, 0]  # from the left, among its own kind
    assert found[:, 1, 0, 0].tolist() == [2, 0, 1]  # from the left, among all
    assert found[:, 1, 0, 1].tolist() == [0, 2, 1]  # from the right
    assert found[:, 1, 2, 1].tolist() == [2, 0, 1]  # from the biggest


def test_a_tie_shares_its_two_ranks():
    tied = ranks_of(("dog", 400, 50), ("dog", 400, 50))[:, 0, 0, 0, :2]
    torch.testing.assert_close(tied, torch.full((2, 2), 0.5), atol=0.04, rtol=0)
