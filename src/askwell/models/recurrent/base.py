"""What the papers' five models share."""

from torch import nn

from askwell.models.base import AskwellModel
from askwell.models.recurrent.lstm import WordLSTM


class RecurrentModel(AskwellModel):
    """A model that reads words with one `WordLSTM`."""

    uses_processor = True

    def get_input_embeddings(self) -> nn.Embedding:
        """The embeddings of the words."""
        return self._word_lstm().embeddings

    def set_input_embeddings(self, value: nn.Embedding) -> None:  # type: ignore[override]
        """Replace the embeddings of the words."""
        self._word_lstm().embeddings = value

    def shift_forget_gates(self, amount: float) -> None:
        """Add `amount` to the biases of the LSTM's forget gates."""
        self._word_lstm().word_gates.bias.detach().chunk(4)[1].add_(amount)

    def _word_lstm(self) -> WordLSTM:
        return next(module for module in self.modules() if isinstance(module, WordLSTM))
