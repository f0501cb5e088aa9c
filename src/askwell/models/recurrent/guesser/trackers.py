"""The two ways to follow a dialogue. Both take any number of turns at a time, and give logits after each."""

from dataclasses import dataclass, replace

import torch
from torch import Tensor, nn

from askwell.core.batches import Batch, SceneBatch
from askwell.core.tokens import NO, NO_ANSWER, NOT_APPLICABLE, PAD, YES, with_answers
from askwell.models._kernels.fixed_shapes import linear, shapes_are_fixed
from askwell.models._kernels.rows import round_rows
from askwell.models.recurrent.guesser.configuration import GuesserConfig
from askwell.models.recurrent.lstm import Memory, WordLSTM
from askwell.models.recurrent.objects import ObjectEncoder
from askwell.models.recurrent.oracle.network import AnswerNetwork, SeenObjects


@dataclass
class FlatState(Batch):
    """The encoded objects [B, N, H], and the LSTM's state after the dialogue so far."""

    objects: Tensor
    memory: Memory


class FlatTracker(nn.Module):
    """The paper's Guesser: an object's logit is the dot product of its encoding and the dialogue's."""

    def __init__(self, config: GuesserConfig) -> None:
        super().__init__()
        self.lstm = WordLSTM(config.vocab_size, config.embedding_size, config.hidden_size)
        self.objects = ObjectEncoder(
            config.num_categories, config.category_size, config.mlp_size, 1, config.position_bins, config.relations
        )
        self.projection = nn.Linear(config.mlp_size, config.hidden_size)

    def start(self, scenes: SceneBatch) -> FlatState:
        if shapes_are_fixed():
            return FlatState(self.projection(self.objects(scenes)).relu(), self.lstm.blank(len(scenes)))
        mask = scenes.object_mask
        real = mask.flatten().nonzero()[:, 0]
        found = round_rows(self.objects(scenes).flatten(0, 1).index_select(0, real), 64)
        found = linear(self.projection, found)[: len(real)].relu()
        objects = found.new_zeros(mask.numel(), found.shape[-1]).index_copy(0, real, found).unflatten(0, mask.shape)
        return FlatState(objects, self.lstm.blank(len(scenes)))

    def forward(self, state: FlatState, questions: Tensor, answers: Tensor) -> tuple[FlatState, Tensor]:
        answered = answers != NO_ANSWER
        tokens = with_answers(questions, answers).masked_fill(~answered[..., None], PAD)
        if shapes_are_fixed():  # Games then come a turn at a time.
            memory = self.lstm.read(tokens.squeeze(1), state.memory)
            dialogue = memory.hidden[:, None]
        else:
            hidden, memory = self.lstm(tokens.flatten(1), state.memory)
            turn_ends = (tokens != PAD).sum(-1)[answered].cumsum(0) - 1
            dialogue = memory.hidden[:, None].repeat(1, answers.shape[1], 1).index_put((answered,), hidden[turn_ends])
        return replace(state, memory=memory), (dialogue @ state.objects.mT).float()


@dataclass
class BayesState(Batch):
    """The encoded objects, and the log-likelihood [B, N] of the answers so far if each were the target."""

    seen: SeenObjects
    evidence: Tensor


class BayesTracker(nn.Module):
    """b_j(o) is proportional to b_(j-1)(o) p(a_j | q_j, o), where any answer may be wrong. N/A changes nothing."""

    def __init__(self, config: GuesserConfig) -> None:
        super().__init__()
        self.network = AnswerNetwork(config)
        self.config = config

    def start(self, scenes: SceneBatch) -> BayesState:
        return BayesState(self.network.see(scenes), torch.zeros_like(scenes.object_mask, dtype=torch.float32))

    def forward(self, state: BayesState, questions: Tensor, answers: Tensor) -> tuple[BayesState, Tensor]:
        yes = chance_of_yes(self.network(state.seen, questions), self.config.error_rate)  # [B, J, N]
        said = answers[..., None]
        evidence = state.evidence[:, None] + ((said == YES) * yes.log() + (said == NO) * (1 - yes).log()).cumsum(1)
        return replace(state, evidence=evidence[:, -1]), evidence


def chance_of_yes(logits: Tensor, error_rate: float) -> Tensor:
    """p(yes) = e + (1 - 2e) p, from answer `logits` [..., 3]. In p, half of the chance of n/a counts as yes."""
    chances = logits.softmax(-1)
    return error_rate + (1 - 2 * error_rate) * (chances[..., YES] + chances[..., NOT_APPLICABLE] / 2)
