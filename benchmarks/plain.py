"""The baseline of self_play.py: the game written the plain way, batched, on the weights of askwell's models.

It carries the Questioner's state from turn to turn, keeps finished rows in the batch, and projects the image at every
token. Its training step follows Algorithm 1: the Oracle is run once for each object, the Guesser once for each round.
"""

import copy

import torch
from torch import Tensor, nn

from askwell.core.batches import SceneBatch
from askwell.core.tokens import ANSWER_TOKENS, PAD, QUESTION_MARK, START, STOP
from askwell.game.recurrent.models import RecurrentModels
from askwell.models.recurrent.lstm import WordLSTM


def torch_lstm(source: WordLSTM, context: nn.Linear | None = None) -> nn.LSTM:
    """An `nn.LSTM` with the weights of `source`, whose input is the word's embedding and, maybe, a context."""
    size = source.hidden_gates.in_features
    order = torch.arange(4 * size).view(4, size)[[0, 1, 3, 2]].flatten()
    inputs = torch.cat([layer.weight for layer in (source.word_gates, context) if layer is not None], dim=1)
    lstm = nn.LSTM(inputs.shape[1], size, batch_first=True, device=inputs.device)
    weights = inputs, source.hidden_gates.weight, source.word_gates.bias, torch.zeros(4 * size)
    lstm.load_state_dict({name: weight[order] for name, weight in zip(lstm.state_dict(), weights, strict=True)})
    return lstm


def last_states(lstm: nn.LSTM, embeddings: nn.Embedding, tokens: Tensor) -> Tensor:
    """The state after the last token of each row of `tokens` [B, T], which is padded anywhere."""
    lengths = (tokens != PAD).sum(1)
    tokens = tokens.gather(1, (tokens == PAD).int().argsort(dim=1, stable=True))[:, : int(lengths.max())]
    return lstm(embeddings(tokens))[0][torch.arange(len(tokens), device=tokens.device), lengths - 1]


class PlainGame(nn.Module):
    """The three models and the baseline. Its parameters are the Questioner's and the baseline's, copied."""

    def __init__(self, players: RecurrentModels, max_questions: int) -> None:
        super().__init__()
        questioner = copy.deepcopy(players.questioner)
        self.max_questions, self.rules = max_questions, questioner.rules
        self.view, self.embeddings, self.head = (
            questioner.views["backbone"],
            questioner.lstm.embeddings,
            questioner.head,
        )
        lstm = torch_lstm(questioner.lstm, questioner.context_gates)
        self.cell = nn.LSTMCell(lstm.input_size, lstm.hidden_size)
        self.cell.load_state_dict({name.removesuffix("_l0"): weight for name, weight in lstm.state_dict().items()})
        self.baseline = nn.Sequential(nn.Linear(lstm.hidden_size, 100), nn.ReLU(), nn.Linear(100, 1))
        oracle, guesser = players.oracle.network, players.guesser.tracker
        self.frozen = {"oracle": (oracle, torch_lstm(oracle.lstm)), "guesser": (guesser, torch_lstm(guesser.lstm))}
        self.to(questioner.device)

    @torch.no_grad()
    def answer(self, questions: Tensor, scenes: SceneBatch, rows: Tensor, objects: Tensor) -> Tensor:
        """The Oracle's answer to the question of each of `rows`, about each of `objects`."""
        oracle, lstm = self.frozen["oracle"]
        asked = last_states(lstm, oracle.lstm.embeddings, questions[rows])
        seen = oracle.objects(scenes[rows], objects)[:, 0]
        return oracle.head((oracle.from_question(asked) + oracle.from_object(seen)).relu()).argmax(-1)

    @torch.no_grad()
    def believe(self, dialogues: Tensor, scenes: SceneBatch) -> Tensor:
        """The Guesser's belief [B, N] after `dialogues` [B, T]."""
        guesser, lstm = self.frozen["guesser"]
        objects = guesser.projection(guesser.objects(scenes)).relu()
        logits = (objects @ last_states(lstm, guesser.lstm.embeddings, dialogues)[..., None])[..., 0]
        return logits.masked_fill(~scenes.object_mask, -torch.inf).softmax(-1)

    def read(self, tokens: Tensor, state: tuple[Tensor, Tensor], scenes: SceneBatch) -> tuple[Tensor, Tensor]:
        """One step of the Questioner for all rows. A row with padding keeps its state."""
        new = self.cell(torch.cat([self.embeddings(tokens), self.view(scenes, None)[:, 0]], dim=1), state)
        held = (tokens == PAD)[:, None]
        return torch.where(held, state[0], new[0]), torch.where(held, state[1], new[1])

    def play(self, scenes: SceneBatch, targets: Tensor, train: bool = False) -> tuple[Tensor, Tensor, Tensor]:
        """The questions [B, J, L], the guesses [B] and, with `train`, the loss with all three rewards."""
        rows = torch.arange(len(scenes), device=targets.device)
        zeros = self.head.weight.new_zeros(len(rows), self.cell.hidden_size)
        state = self.read(torch.full_like(rows, START), (zeros, zeros), scenes)
        questions = rows.new_full((len(rows), self.max_questions, self.rules.max_length), PAD)
        rewards, dialogue, steps = zeros.new_zeros(questions.shape[:2]), [], []
        playing, before = torch.ones_like(rows, dtype=torch.bool), None
        for turn in range(self.max_questions):
            writing = playing
            for position in range(self.rules.max_length):
                logits = self.rules.apply(self.head(state[0]), torch.full_like(rows, position), playing & (turn > 0))
                tokens = (torch.multinomial(logits.softmax(-1), 1)[:, 0] if train else logits.argmax(-1)) * writing
                if train:
                    log_probs = logits.log_softmax(-1)[rows, tokens]
                    steps.append((turn, log_probs, self.baseline(state[0].detach())[:, 0], writing))
                questions[:, turn, position] = tokens
                state = self.read(tokens, state, scenes)
                playing = playing & (tokens != STOP)
                writing = writing & playing & (tokens != QUESTION_MARK)
                if not writing.any():
                    break
            asked = questions[:, turn].clone()
            if train:
                every = torch.full_like(scenes.categories, -1)
                every[scenes.object_mask] = self.answer(asked, scenes, *scenes.object_mask.nonzero(as_tuple=True))
                answers = every[rows, targets]
                rewards[:, turn] += 0.1 * ((every != answers[:, None]) & scenes.object_mask).any(1) * playing
            else:
                answers = self.answer(asked, scenes, rows, targets)
            answer_tokens = (answers + ANSWER_TOKENS[0]) * playing
            dialogue += [asked * playing[:, None], answer_tokens[:, None]]
            state = self.read(answer_tokens, state, scenes)
            if train or turn == self.max_questions - 1:
                belief = self.believe(torch.cat(dialogue, dim=1), scenes)
                rewards[:, turn] += 0 if before is None else belief[rows, targets] - before
                before = belief[rows, targets]
        guesses = belief.argmax(-1)
        rewards[:, -1] += (guesses == targets) * (
            1 + 0.1 * self.max_questions / (questions == QUESTION_MARK).sum((1, 2))
        )
        returns, loss = rewards.flip(1).cumsum(1).flip(1), zeros.new_zeros(())
        for turn, log_probs, expected, counted in steps:
            advantages = returns[:, turn] - expected
            loss = loss + ((advantages.square() - advantages.detach() * log_probs) * counted).mean()
        return questions, guesses, loss
