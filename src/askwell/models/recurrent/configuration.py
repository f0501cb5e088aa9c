"""What the configs of the papers' five models share."""

from askwell.models.base import AskwellConfig


class RecurrentConfig(AskwellConfig):
    """The sizes of a word-level model. The defaults are the game paper's; training takes the processor's."""

    vocab_size: int = 4901
    num_categories: int = 81
