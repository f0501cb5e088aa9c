"""The Questioner: an LSTM over the dialogue, with its view of the scene joined to every step."""

import warnings
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import torch
from torch import Tensor, nn
from transformers import GenerationMixin, LogitsProcessorList
from transformers.utils import ModelOutput, can_return_tuple

from askwell.core.batches import Batch, SceneBatch
from askwell.core.rollout import Rollout, TokenScores
from askwell.core.tokens import (
    ANSWER_TOKENS,
    NEVER_ASKED,
    PAD,
    QUESTION_MARK,
    SPECIAL_TOKENS,
    START,
    STOP,
    UNKNOWN,
    with_answers,
)
from askwell.models._kernels.fixed_shapes import linear
from askwell.models._kernels.rows import round_rows
from askwell.models._kernels.token_scores import rate_choices
from askwell.models.recurrent.base import RecurrentModel
from askwell.models.recurrent.guesser.modeling import GuesserModel
from askwell.models.recurrent.lstm import Memory, WordLSTM
from askwell.models.recurrent.questioner.configuration import QuestionerConfig
from askwell.models.recurrent.questioner.generation import beliefs_during, guesser_beside, pad_after_end
from askwell.models.recurrent.questioner.rules import QuestionRules
from askwell.models.recurrent.questioner.views import ConceptsView, area_shares, build_views, category_mass, tags

IGNORED = -100
_NO_BELIEF = (
    "This Questioner asks according to a Guesser's belief: pass that model's `beliefs` as `belief=`. "
    "Without, it weights the objects by their area, whatever the answers were."
)


@dataclass
class Sight(Batch):
    """A view of a scene, in the form that each step needs. The leading dimensions are [B] or [B, K]."""

    gates: Tensor  # [..., 4H]: its share of the LSTM's gates
    mentions: Tensor | None  # [..., categories + concepts]: how present each is, for `copy_labels`

    def flatten(self) -> "Sight":
        """Merge [B, K] into one dimension."""
        return self._map(lambda value: value.flatten(0, 1))


@dataclass
class QuestionerState(Batch):
    """What is carried from token to token and from turn to turn."""

    memory: Memory
    sight: Sight
    may_stop: Tensor  # [B]: whether the next turn may end the dialogue
    said: Tensor | None  # [B, T]: the tokens read so far, for `coverage`

    def after(self, tokens: Tensor, memory: Memory) -> "QuestionerState":
        """The state in which reading `tokens` [B, T] has led to `memory`."""
        return replace(self, memory=memory, said=None if self.said is None else torch.cat([self.said, tokens], dim=1))


@dataclass
class QuestionerOutput(ModelOutput):
    """`logits` [B, T, V] for the token after each input, and a `cache` of the LSTM's state and the tokens so far."""

    loss: Tensor | None = None
    logits: Tensor | None = None
    cache: tuple[Tensor, ...] | None = None


class QuestionerModel(RecurrentModel, GenerationMixin):  # type: ignore[misc]
    """Writes questions from a view of a scene and the dialogue so far."""

    config: QuestionerConfig
    is_questioner = True
    _is_stateful = True
    accepts_loss_kwargs = True

    def __init__(self, config: QuestionerConfig) -> None:
        super().__init__(config)
        self.views = build_views(config)
        self.context_gates = nn.Linear(config.context_size, 4 * config.hidden_size, bias=False)
        self.lstm = WordLSTM(config.vocab_size, config.embedding_size, config.hidden_size)
        self.dropout = nn.Dropout(config.dropout)
        self.bottleneck = nn.Linear(config.hidden_size, config.output_size) if config.output_size else nn.Identity()
        self.head = nn.Linear(config.output_size or config.hidden_size, config.vocab_size)
        if config.copy_labels:
            self.copy_gate = nn.Linear(config.hidden_size, 1)
            self.label_words = nn.Buffer(torch.zeros(config.num_categories, dtype=torch.long))
        if config.coverage:
            self.coverage_gate = nn.Linear(config.hidden_size, 1)
        self.generation_config.update(
            bos_token_id=START,
            pad_token_id=PAD,
            eos_token_id=[QUESTION_MARK, STOP],
            max_new_tokens=config.max_question_length,
        )
        self.loss_type = "ForCausalLM"  # So that `Trainer` counts the labels after the first.
        self.post_init()

    @can_return_tuple
    def forward(
        self,
        input_ids: Tensor,
        categories: Tensor,
        spatial: Tensor,
        object_mask: Tensor,
        features: Tensor | None = None,
        belief: Tensor | None = None,
        attention_mask: Tensor | None = None,
        cache: tuple[Tensor, ...] | None = None,
        labels: Tensor | None = None,
        use_cache: bool = True,
        num_items_in_batch: Tensor | int | None = None,
        **kwargs: Any,
    ) -> QuestionerOutput:
        """Predict the token after each of `input_ids` [B, T], as a causal language model does.

        The scene arguments come from the processor. `belief` is for the `objects` view: the Guesser's `beliefs`
        [B, J + 1, N] before each turn and after the last, or one [B, N] for all turns.

        With `labels` [B, T], the loss is the mean cross-entropy (eq. 1) without padding, answers and -100. `Trainer`
        passes `num_items_in_batch`, to have it weighted among the batches that it accumulates.
        """
        if attention_mask is not None:
            input_ids = input_ids.masked_fill(attention_mask[:, -input_ids.shape[1] :] == 0, PAD)
        tokens = input_ids if cache is None else torch.cat([cache[2], input_ids], dim=1)
        scenes, mask = SceneBatch(categories, spatial, object_mask.bool(), features), input_ids != PAD
        if belief is None and self.reads_belief and torch.isin(tokens, tokens.new_tensor(ANSWER_TOKENS)).any():
            warnings.warn(_NO_BELIEF, stacklevel=2)
        beliefs = belief[:, None] if belief is not None and belief.dim() == 2 else belief
        sight, seen = self._sights(tokens, scenes, beliefs)
        seen = seen[:, -input_ids.shape[1] :]
        hidden, memory = self.lstm(input_ids, None if cache is None else Memory(*cache[:2]), sight.gates, seen)
        said = self._prefixes(tokens, nn.functional.pad(mask, (tokens.shape[1] - mask.shape[1], 0)).nonzero())
        found = self._logits(self.dropout(hidden), said, sight.mentions, seen[mask])
        logits = found.new_zeros(*input_ids.shape, found.shape[-1]).index_put((mask,), found)
        loss = None
        if labels is not None:
            given = torch.isin(labels[:, 1:], labels.new_tensor([token for token in NEVER_ASKED if token != UNKNOWN]))
            targets = labels[:, 1:].masked_fill(given | ~mask[:, :-1], IGNORED)
            loss = nn.functional.cross_entropy(logits[:, :-1].flatten(0, 1).float(), targets.flatten())
            if num_items_in_batch is not None:
                loss = loss * (labels[:, 1:] != IGNORED).sum() / num_items_in_batch
        return QuestionerOutput(
            loss=loss, logits=logits, cache=(memory.hidden, memory.cell, tokens) if use_cache else None
        )

    def generate(self, inputs: Tensor | None = None, *args: Any, logits_processor: Any = None, **kwargs: Any) -> Any:  # type: ignore[override]
        """Write the next question, or the stop token, after the processor's `input_ids`, under `QuestionRules`.

        A Questioner that reads a belief gets it from the Guesser that it was saved with, unless `belief` is given.
        """
        prompt = kwargs.get("input_ids") if inputs is None else inputs
        if self.reads_belief and kwargs.get("belief") is None and prompt is not None and self._guesser is not None:
            scenes = SceneBatch(kwargs["categories"], kwargs["spatial"], kwargs["object_mask"].bool())
            kwargs["belief"] = beliefs_during(self._guesser, prompt, scenes)
        processors = LogitsProcessorList([self.rules, *(logits_processor or ())])
        output: Any = super().generate(inputs, *args, logits_processor=processors, **kwargs)  # type: ignore[misc]
        sequences = output if isinstance(output, Tensor) else output.sequences
        pad_after_end(sequences, 1 if prompt is None else prompt.shape[1], [QUESTION_MARK, STOP])
        return output

    def get_output_embeddings(self) -> nn.Linear:
        """The layer that scores the words."""
        return self.head

    def set_output_embeddings(self, new_embeddings: nn.Linear) -> None:
        """Replace the layer that scores the words."""
        self.head = new_embeddings

    @property
    def rules(self) -> QuestionRules:
        """What may stand where in a question."""
        return QuestionRules(self.config.max_question_length)

    def look(self, scenes: SceneBatch, beliefs: Tensor | None = None) -> Sight:
        """What it sees under each of `beliefs` [B, K, N], as [B, K, ...]. K is 1 if no view reads the belief."""
        beliefs = area_shares(scenes) if beliefs is None else beliefs.float()
        context = sum(view(scenes, beliefs) for view in self.views.values())
        mentions = None
        if self.config.copy_labels:
            count = self.config.num_categories
            weighted = self.reads_belief or "areas" in self.views
            mentions = category_mass(scenes, beliefs, count).sqrt() if weighted else tags(scenes, count)
            if concepts := self.concepts_view:
                mentions = torch.cat([mentions, concepts.presence(scenes).expand(-1, mentions.shape[1], -1)], dim=-1)
        return Sight(self.context_gates(self.dropout(context)), mentions)

    @property
    def concepts_view(self) -> ConceptsView | None:
        """The `backbone` view, if it reads features as words."""
        return next((view for view in self.views.values() if isinstance(view, ConceptsView)), None)

    @property
    def state_size(self) -> int:
        """The width of the LSTM's hidden state."""
        return self.config.hidden_size

    @property
    def reads_belief(self) -> bool:
        """Whether what it sees changes from turn to turn."""
        return "objects" in self.views

    def start(self, scenes: SceneBatch, history: Rollout | None = None) -> QuestionerState:
        """The state in which it begins its next question, after the turns of `history` if there are any."""
        if history is None:
            nothing = scenes.categories.new_zeros(len(scenes), 0, 1)
            history = Rollout(scenes=scenes, questions=nothing, answers=nothing[..., 0])
        tokens, sight, seen = self._lay_out(history)
        memory, said = self.lstm.read(tokens, None, sight.gates, seen), tokens if self.config.coverage else None
        return QuestionerState(memory, sight[seen[:, -1]], history.asked.any(1), said)

    def read(self, state: QuestionerState, tokens: Tensor) -> QuestionerState:
        """The state after `tokens` [B, T], which may hold padding."""
        return state.after(tokens, self.lstm.read(tokens, state.memory, state.sight.gates, _row_ids(tokens)))

    def step(self, state: QuestionerState, tokens: Tensor) -> QuestionerState:
        """The state after one token [B] in each row."""
        return state.after(tokens[:, None], self.lstm.step(tokens, state.memory, state.sight.gates))

    def next_logits(self, state: QuestionerState, position: int) -> Tensor:
        """Logits [B, V] for the token at `position` of a question, under the rules."""
        logits = self._logits(self.dropout(state.memory.hidden), state.said, state.sight.mentions).float()
        return self.rules.apply(logits, torch.full_like(state.may_stop, position, dtype=torch.long), state.may_stop)

    def score(self, rollout: Rollout, rules: bool = True) -> TokenScores:
        """log pi(A_t | S_t) of each emitted token, with gradients. Logits are computed for those tokens alone.

        With `rules`, pi is the very distribution that the decoders draw from. Without, it is the plain softmax.
        """
        tokens, sight, seen = self._lay_out(rollout)
        mask = rollout.token_mask
        emitted = nn.functional.pad(nn.functional.pad(mask, (0, 1)).flatten(1), (1, 0))
        tokens = tokens.masked_fill(emitted.cumsum(1) == emitted.sum(1, keepdim=True), PAD)  # These predict nothing.
        read = tokens != PAD
        before = (read.flatten().cumsum(0).view_as(read) - read.long())[emitted] - 1
        hidden = self.lstm(tokens, None, sight.gates, seen)[0].index_select(0, before)
        seen = round_rows(seen[read][before])
        said = self._prefixes(tokens, round_rows(read.nonzero()[before]))
        logits = self._logits(round_rows(self.dropout(hidden)), said, sight.mentions, seen).float()
        if rules:
            _, turn, position = mask.nonzero(as_tuple=True)
            logits = self.rules.apply(logits, round_rows(position), round_rows(turn > 0))
        chosen, entropies = rate_choices(logits, round_rows(rollout.questions[mask]))
        log_probs = chosen.new_zeros(mask.shape).masked_scatter(mask, chosen)
        return TokenScores(log_probs, entropies[: len(hidden)].mean(), hidden)

    def _lay_out(self, rollout: Rollout) -> tuple[Tensor, Sight, Tensor]:
        """The flat dialogues [B, T], and their `_sights`."""
        tokens = nn.functional.pad(with_answers(rollout.questions, rollout.answers).flatten(1), (1, 0), value=START)
        beliefs = rollout.beliefs if rollout.own_beliefs is None else rollout.own_beliefs
        return tokens, *self._sights(tokens, rollout.scenes, beliefs)

    def _sights(self, tokens: Tensor, scenes: SceneBatch, beliefs: Tensor | None) -> tuple[Sight, Tensor]:
        """All sights, and the one [B, T] under which each of `tokens` is read.

        A turn's `?` and answer are read under the belief that the answer leads to.
        """
        sight = self.look(scenes, beliefs)
        count = sight.gates.shape[1]
        return sight.flatten(), _row_ids(tokens) * count + (tokens == QUESTION_MARK).cumsum(1).clamp_max(count - 1)

    @cached_property
    def _guesser(self) -> GuesserModel | None:
        """It is no submodule, so it is neither trained nor saved with the Questioner."""
        return guesser_beside(self.origin)

    def _prefixes(self, tokens: Tensor, places: Tensor) -> Tensor | None:
        """[n, T]: for each (row, column) of `places` [n, 2], that row of `tokens` up to the column."""
        if not self.config.coverage:
            return None
        return tokens[places[:, 0]] * (torch.arange(tokens.shape[1], device=tokens.device) <= places[:, 1:])

    def _logits(
        self, hidden: Tensor, said: Tensor | None, mentions: Tensor | None, seen: Tensor | slice = slice(None)
    ) -> Tensor:
        logits = linear(self.head, self.bottleneck(hidden))
        if mentions is not None:
            boost = 4 * self.copy_gate(hidden) * mentions[seen]
            words = torch.cat([self.label_words, view.words]) if (view := self.concepts_view) else self.label_words
            logits.scatter_add_(1, words.expand_as(boost), boost.to(logits.dtype))
        if said is not None:
            boost = self.coverage_gate(hidden) * (said >= len(SPECIAL_TOKENS))
            logits.scatter_add_(1, said, boost.to(logits.dtype))
        return logits

    @classmethod
    def _supports_default_dynamic_cache(cls) -> bool:
        return False

    def _reorder_cache(self, cache: tuple[Tensor, ...], beams: Tensor) -> tuple[Tensor, ...]:
        return tuple(part[beams] for part in cache)


def _row_ids(tokens: Tensor) -> Tensor:
    return torch.arange(len(tokens), device=tokens.device)[:, None].expand_as(tokens)
