import json
import os
import socket
import subprocess
import sys

import pytest

from tests.training.all_kinds import all_kinds_of_stages
from tests.training.recipes import write_recipe

pytestmark = pytest.mark.slow


def test_two_processes_share_the_work_of_every_kind_of_training(tmp_path):
    stages = all_kinds_of_stages(tmp_path)
    trained = [name for name, stage in stages.items() if "steps" in stage]
    for name in trained:
        stages[name] |= {"accumulation": 2, "validate_every": stages[name]["steps"], "validation_size": 7}
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    launch = ["torch.distributed.run", "--nproc_per_node=2", "--master_addr=127.0.0.1", f"--master_port={port}"]
    recipe = write_recipe(tmp_path, stages, mixed_precision="bf16")
    loopback = {"GLOO_SOCKET_IFNAME": socket.if_indextoname(1), "CUDA_VISIBLE_DEVICES": ""}

    done = subprocess.run(
        [sys.executable, "-m", *launch, "-m", "tests.training.rank", recipe],
        env=os.environ | loopback,
        capture_output=True,
        text=True,
        timeout=500,
    )

    assert done.returncode == 0, done.stderr
    summaries = json.loads(done.stdout[done.stdout.index("{") :])  # In torch 2.9, Gloo prints a line first.
    ranks = [json.loads((tmp_path / f"rank-{rank}.json").read_text()) for rank in (0, 1)]
    for name in trained:
        first, second = (notes[name] for notes in ranks)
        assert (first["processes"], first["precision"]) == (2, "bf16")
        assert second["days of patience"] == 7
        assert len(first["trained"]) == 2 * stages[name]["steps"]
        assert not set(first["trained"][0]) & set(second["trained"][0])
        assert first["weights"] == second["weights"]
        assert first["validated"] and second["validated"]
        assert sorted(first["validated"] + second["validated"]) == list(range(7))
        assert summaries[name]["validation"]["count"] == 7
