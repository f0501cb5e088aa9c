"""What `generate()` needs beyond that of `transformers`: the beliefs of a game so far, and clean padding."""

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from askwell.core.batches import SceneBatch
from askwell.core.tokens import ANSWER_TOKENS, NO_ANSWER, PAD, START
from askwell.models.layout import companions_in
from askwell.models.origin import Origin
from askwell.models.recurrent.guesser.modeling import GuesserModel


def guesser_beside(origin: Origin | None) -> GuesserModel | None:
    """The Guesser that a Questioner from `origin` was saved with, if any."""
    folder, is_root = origin.locate() if origin else (None, False)
    stored = companions_in(folder).get("guesser") if folder and is_root else None
    return None if stored is None else GuesserModel.from_pretrained(stored)


@torch.no_grad()
def beliefs_during(guesser: GuesserModel, input_ids: Tensor, scenes: SceneBatch) -> Tensor:
    """[B, J + 1, N]: the belief before each answered turn of the flat dialogues `input_ids` [B, T], and after all."""
    is_answer = torch.isin(input_ids, input_ids.new_tensor(ANSWER_TOKENS))
    turns, is_word = is_answer.cumsum(1), (input_ids != PAD) & (input_ids != START) & ~is_answer
    count, answered = max(int(turns.max()), 1), turns[:, -1:]
    is_word &= turns < answered
    words = [ids[(turns[row] == turn) & is_word[row]] for row, ids in enumerate(input_ids) for turn in range(count)]
    questions = pad_sequence([*words, input_ids.new_full((1,), PAD)], True, PAD)[:-1].unflatten(0, (-1, count))
    answers = input_ids.new_full((len(input_ids), count), NO_ANSWER)
    answers[torch.arange(count, device=answered.device) < answered] = input_ids[is_answer] - ANSWER_TOKENS[0]
    torch.nn.Module.to(guesser, input_ids.device)
    return guesser(questions, answers, **vars(scenes), return_dict=True).beliefs


def pad_after_end(sequences: Tensor, prompt_length: int, ends: list[int]) -> None:
    """Pad each row after its first new token among `ends`. Beam search takes the id 0 for no id, and pads with `?`."""
    written = sequences[:, prompt_length:]
    is_end = torch.isin(written, written.new_tensor(ends))
    written.masked_fill_(is_end.cumsum(1) > is_end.long(), PAD)
