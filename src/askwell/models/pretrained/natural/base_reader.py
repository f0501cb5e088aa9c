"""How the frozen base reads a question after its prompt, pixels included. Judges that see learn from these states."""

from collections import OrderedDict
from collections.abc import Sequence
from itertools import groupby
from threading import Lock

import torch
from torch import Tensor, nn

from askwell.core.files import progress
from askwell.models.pretrained.natural.language_model import LanguageModel
from askwell.models.pretrained.natural.passes import read_states
from askwell.models.pretrained.natural.prompts import Prompt

_Key = tuple[str, str, str]


class BaseReader:
    """The base's first `layers` layers. It remembers the latest 200 questions, or twice what its largest call had."""

    def __init__(self, base: LanguageModel, layers: int) -> None:
        self.base, self._model = base, base.shared.view({})
        count = self._model.config.get_text_config().num_hidden_layers
        stack = next(
            x for x in self._model.get_decoder().children() if isinstance(x, nn.ModuleList) and len(x) == count
        )
        del stack[layers:]
        self._known, self._room, self._lock = OrderedDict[_Key, Tensor](), 200, Lock()

    @torch.no_grad()
    def read(self, prompts: Sequence[Prompt], questions: Sequence[str]) -> list[Tensor]:
        """For each question, the mean of its tokens' states and the last one's, [2 * size], on the CPU."""
        keys = [(x.message.key if x.message else "", x.text, text) for x, text in zip(prompts, questions, strict=True)]
        with self._lock:
            new = {key: prompt for key, prompt in zip(keys, prompts, strict=True) if key not in self._known}
            groups = [list(group) for _, group in groupby(sorted(new), lambda key: key[:2])]
            for group in progress(groups, "Reading questions"):
                asked = [(new[group[0]], self.base.question_ids(question)) for *_, question in group]
                for key, states in zip(group, read_states(self.base, self._model, asked), strict=True):
                    states = nn.functional.layer_norm(states.float(), states.shape[-1:])
                    self._known[key] = torch.cat([states.mean(0), states[-1]]).cpu()
            for key in keys:
                self._known.move_to_end(key)
            found, self._room = [self._known[key] for key in keys], max(self._room, 2 * len(new))
            while len(self._known) > self._room:
                self._known.popitem(last=False)
        return found
