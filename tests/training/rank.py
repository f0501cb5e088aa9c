"""One process of a distributed run: `askwell train`, noting what this process did in RECIPE's folder."""

import hashlib
import json
import sys
from collections import defaultdict
from pathlib import Path

import torch
from accelerate import PartialState

from askwell.cli import command
from askwell.training import loop

notes = defaultdict(lambda: defaultdict(list))
fit = loop._Loop.fit


def watched_fit(self):
    task, note, evaluate = self.task, notes[self.run.stage], self.task.evaluate
    task.register_forward_pre_hook(lambda _, arguments: note["trained"].append(arguments[0]))
    task.evaluate = lambda rows: note["validated"].extend(rows) or evaluate(rows)
    summary = fit(self)
    note["weights"] = hashlib.sha256(b"".join(w.detach().numpy().tobytes() for w in task.parameters())).hexdigest()
    note["processes"], note["precision"] = self.accelerator.num_processes, self.accelerator.mixed_precision
    group = torch.distributed.group.WORLD._get_backend(torch.device("cpu"))
    note["days of patience"] = group.options._timeout.days
    return summary


if __name__ == "__main__":
    loop._Loop.fit = watched_fit
    command(["train", sys.argv[1]], standalone_mode=False)
    Path(sys.argv[1]).with_name(f"rank-{PartialState().process_index}.json").write_text(json.dumps(notes))
