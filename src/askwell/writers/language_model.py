"""A causal language model as a writer of the game's questions, and as a policy that REINFORCE improves."""

from collections.abc import Sequence
from functools import cached_property

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from transformers import GenerationConfig

from askwell.core.records import ANSWERS, Scene, SceneObject, Turn
from askwell.core.rollout import Rollout, TokenScores
from askwell.core.writer import DialogueState, Proposal
from askwell.models.pretrained.game.language_model import LanguageQuestionerModel
from askwell.writers.policy import PolicyWriter

_MOST_OBJECTS = 30


class LanguageModelPolicy(nn.Module):
    """Continues a text that lists the objects and the turns so far, up to a question mark or the end of a line.

    In a rollout each token id is one higher than the language model's, since 0 is padding there.
    """

    def __init__(self, model: LanguageQuestionerModel) -> None:
        super().__init__()
        model.freeze_base()
        self.model = model

    @property
    def state_size(self) -> int:
        """The width of the language model's last hidden state."""
        return int(self.model.language_model.get_output_embeddings().in_features)

    def propose(self, states: Sequence[DialogueState], count: int) -> list[list[Proposal]]:
        """The questions that it draws most often."""
        return PolicyWriter(self).propose(states, count)

    @torch.no_grad()
    def roll_out(self, scenes: Sequence[Scene], histories: Sequence[Sequence[Turn]]) -> Tensor:
        """Draw each game's next question [B, L] from the plain softmax."""
        tokens, mask = self._prompts(scenes, histories)
        settings = GenerationConfig(
            do_sample=True,
            top_k=0,
            max_new_tokens=self.model.config.max_question_length,
            eos_token_id=self._endings.tolist(),
            pad_token_id=0,
        )
        drawn = self.model.language_model.generate(tokens, settings, attention_mask=mask)[:, tokens.shape[1] :]
        ends = torch.isin(drawn, self._endings.to(drawn.device)).long()
        return (drawn + 1) * (ends.cumsum(1) - ends == 0)

    def encode(self, questions: Sequence[str]) -> Tensor:
        """The tokens [n, L] by which it would write `questions`. The empty string is the end of a game."""
        end = [] if self.model.config.end_token is None else [self.model.config.end_token]
        rows = [self._ids(f" {text}", special=False) if text else end or self._ids("\n", False) for text in questions]
        return pad_sequence([torch.tensor(row, dtype=torch.long) + 1 for row in rows], batch_first=True)

    def decode(self, questions: Tensor) -> list[str]:
        """The text of each row of `questions` [n, L]."""
        rows = [[token - 1 for token in row if token] for row in questions.tolist()]
        return [" ".join(text.split()) for text in self.model.tokenizer.decode_batch(rows)]

    def score(self, rollout: Rollout) -> TokenScores:
        """log pi(A_t | S_t) of each token, with gradients. Every turn is one row, after its own prompt."""
        mask, texts, answers = rollout.token_mask, rollout.texts, rollout.answers.tolist()
        turns = mask[..., 0].nonzero().tolist()
        histories = [[Turn(texts[game][n], ANSWERS[answers[game][n]]) for n in range(turn)] for game, turn in turns]
        prompts, seen = self._prompts([rollout.scenes[game] for game, _ in turns], histories)
        written = rollout.questions[mask[..., 0]]
        emitted, written, length = written > 0, (written - 1).clamp_min(0), written.shape[1]
        seen = torch.cat([seen, emitted], dim=1)
        output = self.model(
            torch.cat([prompts, written], dim=1),
            attention_mask=seen,
            position_ids=_positions(seen),
            output_hidden_states=True,
            logits_to_keep=length + 1,
            use_cache=False,
        )
        log_probs = output.logits[:, -length - 1 : -1][emitted].float().log_softmax(-1)
        chosen = log_probs.gather(1, written[emitted][:, None])[:, 0]
        entropy = -(log_probs.exp() * log_probs).sum(-1).mean()
        hidden = output.hidden_states[-1][:, -length - 1 : -1][emitted].float()
        return TokenScores(chosen.new_zeros(mask.shape).masked_scatter(mask, chosen), entropy, hidden)

    def _prompts(self, scenes: Sequence[Scene], histories: Sequence[Sequence[Turn]]) -> tuple[Tensor, Tensor]:
        """Token ids [B, T], padded left, and their mask."""
        rows = [torch.tensor(self._ids(prompt(*game))) + 1 for game in zip(scenes, histories, strict=True)]
        tokens = pad_sequence(rows, batch_first=True, padding_side="left").to(self.model.device)
        return (tokens - 1).clamp_min(0), tokens > 0

    def _ids(self, text: str, special: bool = True) -> list[int]:
        return list(self.model.tokenizer.encode(text, add_special_tokens=special).ids)

    @cached_property
    def _endings(self) -> Tensor:
        """The ids of the tokens that end a question."""
        tokenizer, end = self.model.tokenizer, self.model.config.end_token
        texts = tokenizer.decode_batch([[token] for token in range(tokenizer.get_vocab_size())])
        return torch.tensor([token for token, text in enumerate(texts) if token == end or {"?", "\n"} & set(text)])


def prompt(scene: Scene, history: Sequence[Turn]) -> str:
    """The text that the next question continues."""
    objects = ", ".join(_described(item, scene) for item in scene.objects[:_MOST_OBJECTS])
    turns = "".join(f"Q: {turn.question}\nA: {turn.answer}\n" for turn in history)
    return f"Ask yes/no questions to find the object that I mean.\nObjects: {objects}\n{turns}Q:"


def _described(item: SceneObject, scene: Scene) -> str:
    third = int(3 * (item.box.x + item.box.width / 2) / scene.width)
    return f"{item.label or 'object'} ({('left', 'middle', 'right')[min(max(third, 0), 2)]})"


def _positions(mask: Tensor) -> Tensor:
    return (mask.cumsum(-1) - 1).clamp_min(0)
