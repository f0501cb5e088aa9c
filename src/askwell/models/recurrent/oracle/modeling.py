"""The Oracle as a `PreTrainedModel`."""

from dataclasses import dataclass

from torch import Tensor, nn
from transformers.utils import ModelOutput, can_return_tuple

from askwell.core.batches import SceneBatch
from askwell.core.tokens import NO_ANSWER
from askwell.models.recurrent.base import RecurrentModel
from askwell.models.recurrent.oracle.configuration import OracleConfig
from askwell.models.recurrent.oracle.network import AnswerNetwork


@dataclass
class OracleOutput(ModelOutput):
    """`logits` over yes, no and n/a: [B, J, 3] for the targets, or [B, J, N, 3] for every object."""

    loss: Tensor | None = None
    logits: Tensor | None = None


class OracleModel(RecurrentModel):
    """Answers questions about an object, from its category and box. It sees no pixels."""

    config: OracleConfig
    main_input_name = "questions"

    def __init__(self, config: OracleConfig) -> None:
        super().__init__(config)
        self.network = AnswerNetwork(config)
        self.post_init()

    @can_return_tuple
    def forward(
        self,
        questions: Tensor,
        categories: Tensor,
        spatial: Tensor,
        object_mask: Tensor,
        features: Tensor | None = None,
        targets: Tensor | None = None,
        labels: Tensor | None = None,
    ) -> OracleOutput:
        """Answer `questions` [B, J, L] about the objects `targets` [B], or about every object.

        The scene arguments are the fields of `processor.encode_scenes`; `features` is not used. `labels` [B, J] are
        the answers for the targets (0 yes, 1 no, 2 n/a, -1 none), and give the mean cross-entropy as the loss.
        """
        logits = self.network(self.network.see(SceneBatch(categories, spatial, object_mask), targets), questions)
        if targets is None:
            if labels is not None:
                raise ValueError("labels are answers about the targets, so pass `targets` too")
            return OracleOutput(logits=logits)
        logits = logits[:, :, 0]
        loss = None if labels is None else nn.functional.cross_entropy(logits.mT, labels, ignore_index=NO_ANSWER)
        return OracleOutput(loss=loss, logits=logits)
