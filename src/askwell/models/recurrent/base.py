"""What the papers' five models share."""

from torch import nn

from askwell.models.base import AskwellModel
from askwell.models.recurrent.lstm import WordLSTM


class RecurrentModel(AskwellModel):
    """A model that reads words with one `WordLSTM`."""

    def get_input_embeddings(self) -> nn.Embedding:
        """The embeddings of the words."""
        return self._word_lstm().embeddings

    def set_input_embeddings(self, value: nn.Embedding) -> None:  # type: ignore[override]
        """Replace the embeddings of the words."""
        self._word_lstm().embeddings = value

    def _word_lstm(self) -> WordLSTM:
        return next(module for module in self.modules() if isinstance(module, WordLSTM))
