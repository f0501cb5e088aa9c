import re
import sys
from pathlib import Path

import pytest
import torch
from safetensors.torch import load_file, save_file

from askwell.models._kernels.mapped_weights import release

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux says what is mapped")


def resident_kilobytes(path):
    return sum(map(int, re.findall(rf"{path}\n(?:.*\n)+?Rss: +(\d+)", Path("/proc/self/smaps").read_text())))


def test_a_mapped_weight_leaves_memory_and_keeps_its_values(tmp_path):
    save_file({"weight": (values := torch.rand(2048, 1024))}, path := tmp_path / "model.safetensors")
    weight = load_file(path)["weight"]
    assert weight.equal(values) and resident_kilobytes(path) > 8000
    release(weight)
    assert resident_kilobytes(path) < 100 and weight.equal(values)


def test_a_weight_that_is_in_no_file_is_left_alone():
    release(weight := torch.ones(2048, 1024))
    assert weight.all()
