"""Whether two questions mean the same.

To a sentence encoder, any two questions about one thing are close. So that thing's name is taken out first.
"""

import re
from collections.abc import Sequence

import torch
from torch import Tensor

from askwell.models.frozen.text_encoder import TextEncoder

_LIKE_AN_EXAMPLE = 0.8


def sameness(
    encoder: TextEncoder, questions: Sequence[str], things: Sequence[str], least: float, meanings: Sequence[str]
) -> Tensor:
    """[n, n]: whether two questions are about the same of the `things`, if any, and ask the same of it.

    They do if their cosine reaches `least`, or if both are like examples from one of the `meanings`.
    """
    names = [
        re.compile(rf"( of)?( (the|this|that|these|those|an?))? {re.escape(x.removesuffix('s'))}(s'?|'s)?(?!\w)")
        for x in things
    ]
    named = torch.tensor([[bool(name.search(text)) for name in names] for text in questions]).float()
    for name in names:
        questions = [name.sub("", text) for text in questions]
    asks = encoder.meanings(questions)
    alike = asks @ asks.T >= least
    if examples := [(number, text) for number, line in enumerate(meanings) for text in line.split(" / ")]:
        likeness, nearest = (asks @ encoder.meanings([text for _, text in examples]).T).max(-1)
        meant = torch.tensor([number for number, _ in examples])[nearest].where(likeness >= _LIKE_AN_EXAMPLE, -1)
        alike |= (meant[:, None] == meant) & (meant >= 0)
    names_none = ~named.any(-1)
    return alike & ((named @ named.T > 0) | names_none | names_none[:, None])
