"""What trl's `GRPOTrainer` needs to train a model on the game: a dataset, a `rollout_func` and reward functions."""

import copy
import random
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import torch
from datasets import Dataset
from torch.nn.utils.rnn import pad_sequence
from trl.data_utils import prepare_multimodal_messages
from trl.models import unwrap_model_for_generation

from askwell.core.errors import InputError
from askwell.game.environment.episode import Episode
from askwell.game.environment.gym import Environment
from askwell.writers.chat.endpoint import Message

_PLACEHOLDER = "askwell-reply"
_TOKEN_TYPES = ("token_type_ids", "mm_token_type_ids")


@dataclass
class _Game:
    """A game in play. `mask` has 1 for each token of `completion` that the model wrote, and 0 for the answerer's."""

    prompt: list[Message]
    episode: Episode
    prompt_ids: list[int] = field(default_factory=list)
    completion: list[int] = field(default_factory=list)
    mask: list[int] = field(default_factory=list)
    rewards: Counter[str] = field(default_factory=Counter)

    def extend(self, tokens: Sequence[int], by_model: bool) -> None:
        self.completion += tokens
        self.mask += [int(by_model)] * len(tokens)


class GrpoGames:
    """The games of an `Environment`, for `GRPOTrainer`. One completion is a whole game.

    Args:
        games_per_scene: How many rows of the dataset a scene gives, each with a random target.
        max_move_tokens: The longest question or guess, with its reasoning.
        seed: Of the targets.
    """

    def __init__(self, env: Environment, games_per_scene: int = 1, max_move_tokens: int = 64, seed: int = 0) -> None:
        if games_per_scene < 1 or max_move_tokens < 1:
            raise InputError("games_per_scene and max_move_tokens must be at least 1")
        self._scenes, self._rules = env.unwrapped.scenes, env.unwrapped.rules  # type: ignore[attr-defined]
        self._count, self._max_move_tokens, self._seed = len(self._scenes) * games_per_scene, max_move_tokens, seed

    @property
    def dataset(self) -> Dataset:
        """A `prompt` for each game and, if the messages hold one, an `image`. A row is made when it is read."""
        return Dataset.from_dict({"game": range(self._count)}).with_transform(self._rows)

    @property
    def reward_funcs(self) -> list[Callable[..., list[float]]]:
        """One for each of the environment's rewards, summed over a game. trl logs each under its name."""
        return list(map(_reward_func, self._rules.rewards))

    def rollout_func(self, prompts: list[list[Message]], trainer: Any) -> dict[str, Any]:
        """Play one game for each prompt. Other reward functions may read `won`, `questions` and `invalid_turns`."""
        if trainer.args.use_vllm:
            raise InputError("GrpoGames generates with transformers; set use_vllm=False")
        if not all(isinstance(prompt, list) and "game" in prompt[0] for prompt in prompts):
            raise InputError("rollout_func needs the prompts of this GrpoGames' dataset")
        games = [_Game(prompt, self._episode(prompt[0]["game"])) for prompt in prompts]
        settings = copy.deepcopy(trainer.generation_config)
        settings.max_new_tokens = self._max_move_tokens
        with unwrap_model_for_generation(
            trainer.model_wrapped,
            trainer.accelerator,
            gather_deepspeed3_params=trainer.args.ds3_gather_for_generation,
            generation_kwargs=trainer.generation_kwargs,
            gradient_checkpointing_kwargs=trainer.args.gradient_checkpointing_kwargs,
        ) as model:
            while going := [game for game in games if not game.episode.is_over]:
                for game, tokens in zip(going, _generate(model, going, settings, trainer), strict=True):
                    _move(game, tokens, trainer)
        return {
            "prompt_ids": [game.prompt_ids for game in games],
            "completion_ids": [game.completion for game in games],
            "logprobs": None,  # The trainer computes them, as it does after its own `generate`.
            "env_mask": [game.mask for game in games],
            "game_rewards": [dict(game.rewards) for game in games],
            "won": [game.episode.won for game in games],
            "questions": [len(game.episode.turns) for game in games],
            "invalid_turns": [game.episode.invalid_turns for game in games],
        }

    def _episode(self, game: int) -> Episode:
        scene = self._scenes[game % len(self._scenes)]
        return Episode(scene, random.Random(f"{self._seed} {game}").randrange(len(scene.objects)), self._rules)

    def _rows(self, batch: dict[str, list[int]]) -> dict[str, list[Any]]:
        """`rollout_func` gets only prompts, so each names its game in a key that chat templates don't read."""
        episodes = list(map(self._episode, batch["game"]))
        pairs = zip(batch["game"], episodes, strict=True)
        prompts = [[{"role": "user", "content": episode.chat[0][1], "game": game}] for game, episode in pairs]
        return {"prompt": prompts} | ({"image": [each.image() for each in episodes]} if self._rules.send_image else {})


def _reward_func(name: str) -> Callable[..., list[float]]:
    def reward(game_rewards: list[dict[str, float]], **_: Any) -> list[float]:
        return [rewards[name] for rewards in game_rewards]

    reward.__name__ = name
    return reward


def _tokenizer(trainer: Any) -> Any:
    return getattr(trainer.processing_class, "tokenizer", trainer.processing_class)


def _generate(model: Any, games: Sequence[_Game], settings: Any, trainer: Any) -> list[list[int]]:
    """Each game's next move, up to and with the token that ends it."""
    inputs = trainer.processing_class.apply_chat_template(
        [game.prompt for game in games],
        add_generation_prompt=True,
        tokenize=True,
        return_dict=True,
        return_tensors="pt",
        **_padding(trainer),
        **trainer.chat_template_kwargs,
    )
    real = inputs["attention_mask"].bool()
    for name in {"input_ids", "attention_mask", *_TOKEN_TYPES} & set(inputs):
        rows = []
        for game, row, kept in zip(games, inputs[name], real, strict=True):
            if name == "input_ids":
                game.prompt_ids, later = row[kept].tolist(), game.completion
            else:
                later = [int(name == "attention_mask")] * len(game.completion)
            rows.append(torch.cat([row[kept], row.new_tensor(later)]))
        padding = _tokenizer(trainer).pad_token_id if name == "input_ids" else 0
        inputs[name] = pad_sequence(rows, batch_first=True, padding_value=padding, padding_side="left")
    with torch.no_grad():
        output = model.generate(**inputs.to(trainer.accelerator.device), generation_config=settings)
    written = output[:, inputs["input_ids"].shape[1] :]
    ends = torch.isin(written, written.new_tensor(settings.eos_token_id)).long()
    return [row[kept].tolist() for row, kept in zip(written, ends.cumsum(1) - ends == 0, strict=True)]


def _padding(trainer: Any) -> dict[str, Any]:
    is_processor = _tokenizer(trainer) is not trainer.processing_class
    return {"processor_kwargs": {"padding": True}} if is_processor else {"padding": True}


def _move(game: _Game, tokens: list[int], trainer: Any) -> None:
    """Play what the model wrote, and add the response as the chat template would set it."""
    tokenizer = _tokenizer(trainer)
    game.extend(tokens, by_model=True)
    game.rewards.update(game.episode.step(tokenizer.decode(tokens, skip_special_tokens=True)).rewards)
    if game.episode.is_over:
        return
    turns = [("user", "..."), ("assistant", _PLACEHOLDER), ("user", game.episode.chat[-1][1])]
    messages = [{"role": role, "content": text} for role, text in turns]
    if tokenizer is not trainer.processing_class:
        messages = prepare_multimodal_messages(messages)
    text = trainer.processing_class.apply_chat_template(
        messages, add_generation_prompt=True, tokenize=False, **trainer.chat_template_kwargs
    )
    response = tokenizer.encode(text.partition(_PLACEHOLDER)[2], add_special_tokens=False)
    game.extend(response[1:] if response[:1] == tokens[-1:] else response, by_model=False)
