"""How the frozen base reads a question after its prompt, pixels included. Judges that see learn from these states."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

import torch
from torch import Tensor, nn

from askwell.core.files import progress
from askwell.core.recent import Recent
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
        self._known = Recent[_Key, Tensor](200, grows=True)

    @torch.no_grad()
    def read(self, prompts: Sequence[Prompt], questions: Sequence[str]) -> list[Tensor]:
        """For each question, the mean of its tokens' states and the last one's, [2 * size], on the CPU."""
        keys = [(x.message.key if x.message else "", x.text, text) for x, text in zip(prompts, questions, strict=True)]
        prompt_of = dict(zip(keys, prompts, strict=True))
        return self._known.values(keys, lambda new: dict(self._read(new, prompt_of)))

    def _read(self, keys: list[_Key], prompt_of: Mapping[_Key, Prompt]) -> Iterator[tuple[_Key, Tensor]]:
        groups = [list(group) for _, group in groupby(sorted(keys), lambda key: key[:2])]
        for group in progress(groups, "Reading questions"):
            asked = [(prompt_of[group[0]], self.base.question_ids(question)) for *_, question in group]
            for key, states in zip(group, read_states(self.base, self._model, asked), strict=True):
                yield key, torch.cat([states.mean(0), states[-1]]).flatten().cpu()
