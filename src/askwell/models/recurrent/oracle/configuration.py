"""The Oracle's config."""

from huggingface_hub.dataclasses import strict

from askwell.models.recurrent.configuration import RecurrentConfig


class ListenerConfig(RecurrentConfig):
    """Fields of the two models that read questions against objects: the Oracle and the Guesser.

    Args:
        hidden_size: Width of the LSTM.
        mlp_size: Width of the layers above it and over the objects.
        position_bins: Bins of soft thresholds on an object's centre and size; 0 for the paper's eight values alone.
        gated: Let the question scale the object's features, and add a second layer.
        relations: See an object among the others: its ranks, and its side of an object that the question names.
    """

    embedding_size: int = 512
    hidden_size: int = 512
    category_size: int = 512
    mlp_size: int = 512
    position_bins: int = 0
    gated: bool = False
    relations: bool = False


@strict
class OracleConfig(ListenerConfig):
    """The defaults are the sizes of Zhang et al. `ListenerConfig` describes the fields."""

    model_type = "askwell_oracle"

    embedding_size: int = 300
