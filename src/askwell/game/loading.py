"""From a checkpoint's models to the parts of a player. Only this file asks which class a model has."""

from dataclasses import replace
from typing import Any

from transformers import AutoTokenizer

from askwell.core import plugins
from askwell.core.errors import InputError
from askwell.core.files import AnyPath
from askwell.core.rollout import Policy
from askwell.core.writer import Writer
from askwell.game.chat.belief import ChatGuesser
from askwell.game.chat.writer import ChatWriter
from askwell.game.player import Player
from askwell.game.recurrent.models import RecurrentModels
from askwell.game.recurrent.roles import RecurrentGuesser, RecurrentOracle
from askwell.game.requests.reader import RequestReader
from askwell.game.state import Strategy
from askwell.game.visual.features import FeatureMaker
from askwell.game.visual.grounder import TextGrounder
from askwell.game.visual.roles import VisionGuesser, VisionOracle
from askwell.models.base import AskwellModel
from askwell.models.checkpoint import ROOT_MODEL, Checkpoint
from askwell.models.frozen.access import HUB_OPTIONS
from askwell.models.pretrained.game.guesser import VisionGuesserModel
from askwell.models.pretrained.game.language_model import LanguageQuestionerModel
from askwell.models.pretrained.game.oracle import VisionOracleModel
from askwell.models.pretrained.game.person_labels import PERSON_LABELS, PersonLabelModel
from askwell.models.pretrained.game.precision import in_float32
from askwell.models.pretrained.game.questioner import VisionQuestionerModel
from askwell.writers.chat.options import split_writer
from askwell.writers.chat.prompting import Chat
from askwell.writers.forms import FormWriter
from askwell.writers.language_model import LanguageModelPolicy
from askwell.writers.policy import PolicyWriter
from askwell.writers.recurrent import RecurrentWriter

POLICY = "policy"
"""The role of a model that asks in the Questioner's place."""
_CANDIDATES = 8
"""How many of a caller's writer's questions are weighed, where the checkpoint itself doesn't plan."""


def load_player(model: AnyPath, device: str = "cpu", **changes: Any) -> Player:
    """The models of a shipped name, a folder or a Hub id, as one `Asker`, `Answerer` and `Guesser`.

    `changes` may set `decoder` and `num_candidates`, and `writer` takes the place of its own. They may also
    hold `token`, `cache_dir` and `local_files_only`.
    """
    access = {name: changes.pop(name) for name in HUB_OPTIONS if name in changes}
    return player_of(Checkpoint.load(model, **access).to(device), **changes)


def player_of(checkpoint: Checkpoint, writer: Writer | Chat | None = None, **changes: Any) -> Player:
    """The player that a checkpoint holds. `changes` are to the `Strategy` in its Questioner's config."""
    (own, chat), player = split_writer(writer), questioner_player(checkpoint, **changes)
    if writer is not None and changes.get("num_candidates") is None:
        player = player.with_strategy(num_candidates=player.strategy.num_candidates or _CANDIDATES)
    if chat is not None:
        own = ChatWriter(chat)
        player = replace(player, guesser=ChatGuesser(), chat=own)
    elif own is None and POLICY in checkpoint.models:
        own = PolicyWriter(policy_of(checkpoint))
    return player if own is None else replace(player, writer=own, recurrent=None, wants_pixels=True)


def questioner_player(checkpoint: Checkpoint, **changes: Any) -> Player:
    """The player whose writer is the Questioner, even if the checkpoint has a policy."""
    if isinstance(root := checkpoint.models.get(ROOT_MODEL), VisionQuestionerModel):
        questioner, guesser = in_float32(root).eval(), _vision_guesser(checkpoint, root)
        strategy = Strategy.stored_in(root.config).changed(**changes)
        features = FeatureMaker(guesser, questioner.config, strategy)
        forms = FormWriter(questioner, features, strategy.decoder)
        return Player(forms, VisionOracle(guesser.grounder), guesser, strategy, forms=forms, grounder=guesser.grounder)
    models = RecurrentModels.of(checkpoint)
    strategy, tracker = models.strategy(**changes), RecurrentGuesser(models)
    lstm = RecurrentWriter(models.questioner, models.processor, models.guesser, strategy.decoder, tracker.turns_of)
    return Player(lstm, RecurrentOracle(models.oracle, models.processor), tracker, strategy, models)


def has_vision_models(checkpoint: Checkpoint) -> bool:
    """Whether its Oracle and Guesser read any text, rather than a processor's token ids."""
    return isinstance(checkpoint.models.get("oracle"), VisionOracleModel)


def policy_of(checkpoint: Checkpoint) -> Policy:
    """The policy that a checkpoint holds."""
    model = checkpoint.get(POLICY, AskwellModel)
    policy = LanguageModelPolicy(model) if isinstance(model, LanguageQuestionerModel) else model
    if not isinstance(policy, Policy):
        raise InputError(f"{checkpoint.source}: its {POLICY}, a {type(model).__name__}, is no Policy")
    return policy


def new_policy_model(name: str) -> AskwellModel:
    """What the function `module:name` makes, as a model that a checkpoint can hold.

    That is a `Policy` which is an `AskwellModel`, or a causal language model, alone or paired with its tokenizer.
    """
    if not callable(maker := plugins.find(name)):
        raise InputError(f"{name} should be a class or a function that makes the policy")
    model, tokenizer = made if isinstance(made := maker(), tuple) and len(made) == 2 else (made, None)
    if isinstance(model, AskwellModel) and isinstance(model, Policy):
        return model
    if isinstance(model, AskwellModel) or not hasattr(model, "generate"):
        raise InputError(f"{name} should make a causal language model, or an AskwellModel with the members of a Policy")
    if tokenizer is None and not model.config.name_or_path:
        raise InputError(f"{name}: this language model wasn't loaded from anywhere, so return (model, tokenizer)")
    return LanguageQuestionerModel.holding(model, tokenizer or AutoTokenizer.from_pretrained(model.config.name_or_path))


def _vision_guesser(checkpoint: Checkpoint, questioner: VisionQuestionerModel) -> VisionGuesser:
    guesser = in_float32(checkpoint.get("guesser", VisionGuesserModel)).eval()
    people = checkpoint.get(PERSON_LABELS, PersonLabelModel) if PERSON_LABELS in checkpoint.models else None
    grounder = TextGrounder(checkpoint.get("oracle", VisionOracleModel).eval(), checkpoint.frozen_dtype, people)
    grounder.requests = RequestReader.of(checkpoint)
    return VisionGuesser(grounder, guesser, questioner.config)
