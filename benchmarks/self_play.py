"""Time askwell's self-play and RL step beside the plain loop of plain.py, at the paper's sizes and on the same weights.

python benchmarks/self_play.py [--json] [--device cuda] [--batch 64]
"""

import argparse
import json
import random
import time
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

import numpy as np
import torch
from plain import PlainGame
from torch import Tensor

from askwell.core.batches import SceneBatch
from askwell.core.records import FORMAT_VERSION, Box, Scene, SceneObject
from askwell.core.tokens import ANSWER_TOKENS, PAD, QUESTION_MARK, SPECIAL_TOKENS, START, STOP
from askwell.game import rewards
from askwell.game.recurrent.games import play, play_shrinking
from askwell.game.recurrent.models import RecurrentModels
from askwell.game.state import Strategy
from askwell.models._kernels.hardware import cpu_has_bf16, cpu_name, has_bf16
from askwell.models._kernels.prepared_weights import frozen_weights
from askwell.models.building import build_model
from askwell.models.processor import AskwellProcessor
from askwell.models.recurrent.guesser.modeling import GuesserModel
from askwell.models.recurrent.oracle.modeling import OracleModel
from askwell.models.recurrent.questioner.modeling import QuestionerModel
from askwell.training.policy_gradient import PolicyGradient, PolicyGradientStage, WeightedReward

QUESTIONS, WORDS, CATEGORIES = 5, 4901, 80
HUMAN_LENGTH = 5.6
"""Mean tokens, with the `?`, of 63,000 human GuessWhat?! questions cut at 12."""
BUDGET_SECONDS = 16
"""For each of the two comparisons, so that a slow machine too is done within a minute."""
CONFIGS = Path(__file__).parents[1] / "hub_configs"

Deal = tuple[SceneBatch, Tensor]


def deal(processor: AskwellProcessor, size: int, device: torch.device) -> Deal:
    """A batch of random scenes with 3 to 20 objects, about 8 on average as in the real game, and their targets."""
    scenes = []
    for _ in range(size):
        boxes = [Box(*np.random.uniform(10, 240, 4)) for _ in range(min(3 + int(random.expovariate(0.17)), 20))]
        objects = tuple(SceneObject(random.choice(processor.categories), box) for box in boxes)
        scenes.append(Scene(640, 480, objects, features=np.random.randn(1000)))
    targets = torch.tensor([random.randrange(len(scene.objects)) for scene in scenes], device=device)
    return processor.encode_scenes(scenes).to(device), targets


def untrained_players(device: torch.device) -> tuple[AskwellProcessor, RecurrentModels]:
    """Random weights, but for one unit of the Questioner that counts a question's words and so times its `?`."""
    words = [f"w{number}" for number in range(WORDS - len(SPECIAL_TOKENS))]
    processor = AskwellProcessor.build(words, dict.fromkeys(words[:CATEGORIES], ""), min_count=1)
    classes = {"questioner": QuestionerModel, "oracle": OracleModel, "guesser": GuesserModel}
    settings = {role: json.loads((CONFIGS / f"{role}-paper.json").read_bytes()) for role in classes}
    models = {role: build_model(classes[role], processor, settings[role]).eval() for role in classes}
    players = RecurrentModels(**models, processor=processor)
    questioner, lstm = players.questioner, players.questioner.lstm
    with torch.no_grad():
        counter = torch.arange(4) * questioner.config.hidden_size  # its input, forget, output and candidate gate
        for layer in (lstm.word_gates, lstm.hidden_gates, questioner.context_gates):
            layer.weight[counter] = 0
        lstm.embeddings.weight[:, 0] = 0
        lstm.embeddings.weight[[START, *ANSWER_TOKENS], 0] = 1
        lstm.word_gates.weight[counter[1], 0] = -20
        lstm.word_gates.bias[counter] = torch.tensor([10, 10, 10, 0.1])
        questioner.head.weight[QUESTION_MARK] *= 2
        questioner.head.weight[QUESTION_MARK, 0] = 4
        questioner.head.bias[STOP] = -30
    for model in models.values():
        model.to(device)
    return processor, players


def set_length(players: RecurrentModels, games: Deal, decoder: str) -> None:
    """Shift the bias of `?` until questions have the human mean length."""
    low, high, bias = -4.0, 8.0, players.questioner.head.bias.data
    for _ in range(7):
        bias[QUESTION_MARK] = middle = (low + high) / 2
        length = (play(players, *games, Strategy(decoder, 2)).questions != PAD).sum(-1).float().mean()
        low, high = (middle, high) if length > HUMAN_LENGTH else (low, middle)


def timed(work: Callable[[], object]) -> float:
    """The seconds that `work` takes, on a GPU too."""
    finish = torch.accelerator.synchronize if torch.accelerator.is_available() else lambda: None
    finish()
    start = time.perf_counter()
    work()
    finish()
    return time.perf_counter() - start


def fastest(runs: Mapping[str, Callable[[], object]]) -> dict[str, float]:
    """Each run's shortest time. They take turns, for as many rounds as fit in the budget, and at least one."""
    rounds: list[dict[str, float]] = []
    while not rounds or (len(rounds) + 1) * sum(rounds[-1].values()) < BUDGET_SECONDS:
        rounds.append({name: timed(work) for name, work in runs.items()})
    return {name: min(seconds[name] for seconds in rounds) for name in runs}


def play_all(
    players: RecurrentModels, batches: list[Deal], dtype: torch.dtype, decoder: str = "greedy", way: Callable = play
) -> list[Tensor]:
    """Play as evaluation does. Preparing the weights is part of the time."""
    with frozen_weights(), torch.autocast(players.questioner.device.type, dtype, enabled=dtype != torch.float32):
        return [way(players, *games, Strategy(decoder, QUESTIONS)).questions for games in batches]


def arithmetic_limit(players: RecurrentModels, length: float, dtype: torch.dtype) -> float:
    """Games a second if only the recurrent and output products were left, at this machine's best rate for them."""
    recurrent = [players.questioner.lstm, players.oracle.network.lstm, players.guesser.tracker.lstm]
    questioner, oracle, guesser = (2 * lstm.hidden_gates.weight.numel() for lstm in recurrent)
    head = 2 * players.questioner.head.weight.numel()
    needed = QUESTIONS * ((length + 1) * (questioner + guesser) + length * (oracle + head))
    device = players.questioner.device
    rows = 1024 if device.type == "cpu" else 65536
    left, right = (torch.randn(count, 1024, device=device).to(dtype) for count in (rows, 4096))
    pairs = [(left, right), (left.to_mkldnn(), right.to_mkldnn())] if left.is_cpu else [(left, right)]
    best = min(timed(lambda pair=pair: torch.nn.functional.linear(*pair)) for pair in pairs * 3)
    return 2 * rows * 1024 * 4096 / best / needed


def steps_per_batch(lengths: Tensor) -> dict[str, float]:
    """The Questioner's steps for questions of `lengths` [batches, B, J], each with its answer."""
    steps = lengths + 1
    return {
        "turn_by_turn": steps.amax(1).sum(1).mean().item(),
        "longest_game": steps.sum(2).amax(1).mean().item(),
        "mean_game": steps.sum(2).mean().item(),
    }


def time_self_play(processor: AskwellProcessor, players: RecurrentModels, size: int) -> dict[str, object]:
    """Greedy games a second, over the same three batches."""
    device = players.questioner.device
    batches = [deal(processor, size, device) for _ in range(3)]
    set_length(players, batches[0], "greedy")
    plain, asked_plainly = PlainGame(players, QUESTIONS).requires_grad_(False), []
    with_bf16 = cpu_has_bf16() if device.type == "cpu" else has_bf16()
    dtypes = {"fp32": torch.float32} | ({"bf16": torch.bfloat16} if with_bf16 else {})
    runs = {name: partial(play_all, players, batches, dtype) for name, dtype in dtypes.items()}
    if device.type == "cuda":  # There `play` replays a graph, which it records in its first call.
        runs["shrinking_fp32"] = partial(play_all, players, batches, torch.float32, way=play_shrinking)
        play_all(players, batches[:1], torch.float32, "beam")
    # Warm up: oneDNN compiles a kernel for each new number of rows. The baseline has one, so one batch will do.
    asked = {name: torch.cat(work()) for name, work in runs.items()}
    plain.play(*batches[0])
    baseline = {"baseline": lambda: asked_plainly.append(torch.cat([plain.play(*games)[0] for games in batches]))}
    speeds = {name: len(batches) * size / seconds for name, seconds in fastest(baseline | runs).items()}
    speeds["beam_fp32"] = size / timed(lambda: play_all(players, batches[:1], torch.float32, "beam"))
    lengths = (asked_plainly[0] != PAD).sum(-1).float()
    limits = {name: arithmetic_limit(players, lengths.mean().item(), dtype) for name, dtype in dtypes.items()}
    return {
        "games_per_second": speeds,
        "share_of_limit": {name: speeds[name] / limit for name, limit in limits.items()},
        "same_dialogues_fp32": (asked["fp32"] == asked_plainly[0]).all((1, 2)).float().mean().item(),
        "question_length": {"mean": lengths.mean().item(), "deviation": lengths.std().item()},
        "steps_per_batch": steps_per_batch(lengths.unflatten(0, (-1, size))),
    }


def time_rl_step(processor: AskwellProcessor, players: RecurrentModels, size: int) -> dict[str, float]:
    """Seconds for rollout, rewards, gradient and update in fp32."""
    games = deal(processor, size, players.questioner.device)
    set_length(players, games, "sampling")
    plain = PlainGame(players, QUESTIONS)
    parts = {
        part.__name__: WeightedReward(part) for part in (rewards.goal, rewards.progressive, rewards.informativeness)
    }
    task = PolicyGradient(players.questioner, parts, PolicyGradientStage(steps=1)).to(players.questioner.device)

    def step(model: torch.nn.Module, loss: Callable[[], Tensor]) -> None:
        optimizer = torch.optim.SGD(model.parameters(), lr=1e-6)
        loss().backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 5)
        optimizer.step()
        optimizer.zero_grad()

    steps = {
        "baseline": lambda: step(plain, lambda: plain.play(*games, train=True)[2]),
        "askwell": lambda: step(
            task, lambda: task.reinforce(play(players, *games, Strategy("sampling", QUESTIONS)))[0]
        ),
    }
    return fastest(steps)


def main() -> None:
    """Run the benchmark and print its figures."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("--device", type=torch.device, default="cpu")
    parser.add_argument("--batch", type=int, default=64, help="games played at once")
    settings = parser.parse_args()
    for seed in (random.seed, np.random.seed, torch.manual_seed):
        seed(0)
    processor, players = untrained_players(settings.device)
    figures = time_self_play(processor, players, settings.batch)
    speeds, steps = figures["games_per_second"], time_rl_step(processor, players, settings.batch)
    ratios = {name: speeds[name] / speeds["baseline"] for name in ("fp32", "bf16") if name in speeds}
    machine = f"{cpu_name()}, {torch.get_num_threads()} threads"
    if settings.device.type == "cuda":
        machine = f"{torch.cuda.get_device_name(settings.device)}, {machine}"
    result = {"ratios": ratios | {"rl_step": steps["baseline"] / steps["askwell"]}, **figures}
    result |= {"rl_step_seconds": steps, "batch": settings.batch, "machine": machine, "torch": torch.__version__}
    result |= {"format_version": FORMAT_VERSION}
    rounded = json.loads(json.dumps(result), parse_float=lambda text: round(float(text), 3))
    print(json.dumps(rounded) if settings.json else "\n".join(f"{name}: {value}" for name, value in rounded.items()))


if __name__ == "__main__":
    main()
