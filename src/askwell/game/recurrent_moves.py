"""Hints, `missing` and `status` for the recurrent players, as far as their words reach."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial

import torch

from askwell.core.batches import by_size
from askwell.core.records import Scene, Turn
from askwell.core.tokens import NO, YES
from askwell.game.english import lexicon
from askwell.game.english.nouns import words_of
from askwell.game.english.reading import MAX_WORDS, Reader, Reading, longest_question
from askwell.game.english.wording import REGION_QUESTIONS, category_question, spoken
from askwell.game.moves import Move, Position, ending_of
from askwell.game.text_player import TextPlayer
from askwell.models._kernels.prepared_weights import frozen_weights

_MISSING, _ERROR_RATE = 0.05, 0.03
_LEAST_CHANCE = 0.2
"""Of either answer about an object that the scene lacks. It is taken to be like the others, but not quite."""
_UNSAID = lexicon.word_set("is it s i mean want pass give me please")
_REGIONS = dict(zip(("left", "right", "top", "bottom"), REGION_QUESTIONS, strict=False))


def recurrent_moves(player: TextPlayer, positions: Sequence[Position]) -> list[Move]:
    """A hint is played as questions that got a yes. `missing` has no say in what is asked, or in when to stop."""
    scenes, strategy = [position.scene for position in positions], player.strategy
    histories = [(*_hint_turns(player, position), *position.history) for position in positions]
    moves, chances = [], by_size(partial(_missing, player), scenes, histories)
    for position, (question, weights), missing in zip(positions, player.move(scenes, histories), chances, strict=True):
        total = sum(weights)
        belief = [weight / total for weight in weights]
        if question is None or len(belief) == 1 or strategy.ends(len(position.history), max(weights)):
            moves.append(Move(None, belief, missing, ending_of(max(belief), missing, strategy.confidence)))
        else:
            moves.append(Move(question, belief, missing, "asking"))
    return moves


def _hint_turns(player: TextPlayer, position: Position) -> list[Turn]:
    """Of each hint, the kind and the place. Its Oracle would only guess at the rest."""
    processor, turns = player.processor, []
    for hint in filter(None, (position.hint, *position.asides)):
        read = _reader(tuple(zip(processor.categories, processor.supercategories, strict=True))).read
        words = [word for word in words_of(hint) if word not in _UNSAID][:MAX_WORDS]
        if (question := longest_question(words, read)) and (reading := read(question)):
            turns += [Turn(text, "yes") for text in _plain_questions(reading, position.scene)]
    return turns


def _plain_questions(reading: Reading, scene: Scene) -> Iterator[str]:
    """What boxes settle of a reading, in the wording that the players learned from."""
    present = sorted({item.label for item in scene.objects} & (reading.labels or set()))
    names = present or sorted(reading.labels or ())
    if len(names) == 1:
        yield category_question(names[0])
    if reading.rank and not reading.rank.position:
        extreme = next(word for word, side in lexicon.SUPERLATIVES.items() if side == reading.rank.side)
        yield f"is it the {extreme} {spoken(names[0]) if len(names) == 1 else 'one'}?"
    yield from (_REGIONS[side] for region in reading.regions for side in region.split() if side in _REGIONS)


@lru_cache(maxsize=4)
def _reader(categories: tuple[tuple[str, str], ...]) -> Reader:
    return Reader(dict(categories))


@frozen_weights()
def _missing(player: TextPlayer, seen: Sequence[Scene], histories: Sequence[Sequence[Turn]]) -> list[float]:
    """Bayes' rule between "one of these" and "none of these", with the Oracle's likelihood of each answer."""
    if not any(histories):
        return [_MISSING] * len(histories)
    oracle, scenes = player.players.oracle, player.encode(seen)
    questions, answers = (ids.to(oracle.device) for ids in player.processor.encode_dialogues(histories))
    logits = oracle(questions, **vars(scenes)).logits.float()  # [B, J, N, 3]
    yes = _ERROR_RATE + (1 - 2 * _ERROR_RATE) * (logits[..., YES] - logits[..., NO]).sigmoid()
    shares = scenes.object_mask / scenes.object_mask.sum(-1, keepdim=True)
    usual = (yes * shares[:, None]).sum(-1, keepdim=True).clamp(_LEAST_CHANCE, 1 - _LEAST_CHANCE)
    yes, given = torch.cat([yes, usual], dim=-1), answers[..., None]
    likelihoods = torch.where(given == YES, yes, torch.where(given == NO, 1 - yes, 1)).log().sum(1)
    prior = torch.nn.functional.pad((1 - _MISSING) * shares, (0, 1), value=_MISSING)
    return (prior.log() + likelihoods).softmax(-1)[:, -1].tolist()
