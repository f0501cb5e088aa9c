"""What the stages that play games share: their settings, their scenes and their players."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any, Literal, Self

import torch
from datasets import Dataset
from pydantic import Field, PositiveInt, model_validator

from askwell.core import plugins
from askwell.core.errors import InputError
from askwell.core.records import Scene
from askwell.data.photo_folder import PhotoFolder
from askwell.data.scenes import categories_of, scenes_for, validation_scenes
from askwell.game.evaluation.cases import GameSetup
from askwell.game.free_text.answerer import FreeTextAnswerer
from askwell.game.loading import POLICY, has_vision_models, new_policy_model, policy_of, questioner_player
from askwell.game.player import Player
from askwell.game.protocols import Answerer, Guesser
from askwell.game.rollout import GameRollout
from askwell.game.scripted.answerer import ScriptedAnswerer
from askwell.game.state import Strategy
from askwell.game.targets import allowed_targets, read_targets
from askwell.game.training.data import GameData, load_features
from askwell.game.training.form_learner import FormLearner
from askwell.game.training.learners import Games, Learner, PolicyLearner, RecurrentLearner
from askwell.game.training.opening_requests import Requests
from askwell.game.training.people import SeeingAnswerer
from askwell.game.visual.features import FORM_NAMES
from askwell.game.visual.training.described import Photos, seen_by
from askwell.models.pretrained.game.questioner import VisionQuestionerModel
from askwell.models.pretrained.game.seeing_questioner import SeeingQuestionerModel
from askwell.models.pretrained.natural.questioner import base_fields
from askwell.training import inputs
from askwell.training.inputs import FeaturesFile, ReadBy, ScenesFile
from askwell.training.plan import Plan
from askwell.training.run import Run
from askwell.training.settings import Location, ModelSettings, Share
from askwell.training.stage import TrainingStage
from askwell.training.task import outcomes_of
from askwell.vision.appearances import photographed
from askwell.writers.proposals import QuestionKind

Kinds = Annotated[list[QuestionKind], Field(min_length=1)]
_OWN_ANSWERERS = ("oracle", "scripted", "free_text", "person")


class GamesStage(TrainingStage):
    """Games about random targets. An epoch visits each training scene once.

    Args:
        photos: The folder of the scenes' photos, which every player may then see. Scenes without one are left out.
        photographed: Scenes with photos. Those that are in `train` are played with pixels, `photo_share` of the time.
        most_scenes: Only the first so many of `train` are played.
        games_per_scene: How many games share a scene and its target.
        held_out: A stored list of targets that are never played.
        kinds: Lists of the kinds of question that a caller can show. Each game draws one list.
        requests: Games from pixels that open with a request. They are `request_share` of the games.
        config: Makes a new Questioner for a checkpoint such as `game-vision`.
        policy: `module:name` of a `Policy` or a language model that learns in the Questioner's place; or the config of
            an adapter on a vision-language model, which needs `photos`.
        answerer: `oracle`, `scripted`, `free_text` (the environment's), `person`, or `module:name` of an `Answerer`.
        guesser: `module:name` of a `Guesser`, whose beliefs the rewards then read.
        error_rate: The share of the answers that are flipped.
        validate_with: Who answers in the validation games.
        decoder: How their questions are written.
    """

    train: ScenesFile
    valid: ScenesFile | None = None
    features: FeaturesFile | None = None
    photos: inputs.PhotoFolder | None = None
    photographed: Photos | None = None
    photo_share: Share = 0.3
    most_scenes: PositiveInt | None = None
    games_per_scene: PositiveInt = 1
    held_out: Annotated[Location, ReadBy(read_targets)] | None = None
    max_questions: PositiveInt = 5
    kinds: list[Kinds] = Field(default_factory=list)
    requests: Requests | None = None
    request_share: Share = 0.5
    config: ModelSettings | None = None
    policy: str | ModelSettings | None = None
    answerer: str = "oracle"
    guesser: str | None = None
    error_rate: Share = 0
    validate_with: str = "oracle"
    decoder: Literal["greedy", "sampling"] = "greedy"

    @model_validator(mode="after")
    def _knows_its_players(self) -> Self:
        """Find a misspelt player now, not when the stages before this one have run."""
        for player in self._plugins():
            plugins.find(player)
        if isinstance(self.policy, ModelSettings) and not self.photos:
            raise ValueError("this policy sees the photo, so give photos")
        return self

    @property
    def has_plugins(self) -> bool:
        """Whether a player isn't the checkpoint's own, and so may want pixels."""
        return bool(self.policy or self._plugins())

    def _plugins(self) -> set[str]:
        players = (self.policy, self.answerer, self.guesser, self.validate_with)
        return {name for name in players if name and isinstance(name, str)} - {*_OWN_ANSWERERS}

    def check(self, plan: Plan) -> None:
        plan.needs("oracle", "guesser")
        plan.model("questioner", VisionQuestionerModel, self.config)
        if isinstance(self.policy, ModelSettings):
            plan.model(POLICY, SeeingQuestionerModel, self.policy)
        elif self.policy:
            plan.checkpoint().add(POLICY)


class TrainingGames:
    """Deals a stage's games, and has its `learner` play them."""

    def __init__(self, stage: GamesStage, run: Run) -> None:
        self.stage, checkpoint = stage, run.checkpoint
        new_questioner(stage.config, run)
        if stage.policy and POLICY not in checkpoint.models:
            _add_policy(stage.policy, run)
        self.player = player = questioner_player(checkpoint.to(run.accelerator.device))
        self.learner = self._learner(run)
        self.guesser = plugins.make(stage.guesser, Guesser) if stage.guesser else player
        train, valid = scenes_for(stage.train, "training"), validation_scenes(stage.train, stage.valid)
        self.train, self.valid = (
            _Scenes(train, "train", stage, player, run),
            _Scenes(valid, "valid", stage, player, run),
        )
        self.train_size = min(len(self.train.data), stage.most_scenes or len(self.train.data))
        self.held_out = read_targets(stage.held_out) if stage.held_out else set()
        known = dict(zip(checkpoint.processor.categories, checkpoint.processor.supercategories, strict=True))
        categories = known or self.train.categories | self.valid.categories
        scripted, free_text = ScriptedAnswerer(categories), FreeTextAnswerer(categories, numbers=False)
        self.answerers: dict[str, Answerer] = {"oracle": player, "scripted": scripted, "free_text": free_text}
        self.requests = stage.requests.games(player, run) if stage.requests else []
        self.answerers["person"] = SeeingAnswerer(scripted, player, self.requests)
        for name in {stage.answerer, stage.validate_with} - set(_OWN_ANSWERERS):
            self.answerers[name] = plugins.make(name, Answerer)
        seen = self._photographed(stage.photographed)
        trained = set(train["image_id"][:] if seen else ())
        self.photographed = [scene for scene in seen if len(scene.objects) > 1 and scene.image_id in trained]

    def training_games(self, rows: list[int]) -> Games:
        """The games of a training step. Those of one scene are adjacent."""
        stage, scenes = self.stage, self.train.at(rows)
        if seen := self.photographed:
            draws = zip(scenes, torch.rand(len(rows), 2).tolist(), strict=True)
            scenes = [seen[int(which * len(seen))] if x < stage.photo_share else scene for scene, (x, which) in draws]
        setups = self._setups(scenes, self.held_out)
        for row, (chance, which) in enumerate(torch.rand(len(rows), 2).tolist() if self.requests else ()):
            if chance < stage.request_share:
                setups[row] = self.requests[int(which * len(self.requests))].setup._replace(kinds=setups[row].kinds)
        setups = [each for each in setups for _ in range(stage.games_per_scene)]
        return self._games(setups, "sampling", stage.answerer, stage.error_rate)

    def validate(self, rows: list[int]) -> Sequence[Any]:
        """The outcome of a game on each of these validation scenes."""
        setups = self._setups(self.valid.at(rows), set())
        games: GameRollout = self.learner.roll_out(self._games(setups, self.stage.decoder, self.stage.validate_with))
        return outcomes_of(success=games.won, questions=games.asked.sum(1))

    def _learner(self, run: Run) -> Learner:
        stage, player = self.stage, self.player
        if player.forms and not stage.policy:
            return FormLearner(player.forms, player)
        if stage.kinds or stage.requests or "person" in (stage.answerer, stage.validate_with):
            raise InputError(f"stage {run.stage}: kinds, requests and `person` need a Questioner like game-vision's")
        if player.recurrent and not stage.policy:
            return RecurrentLearner(player.recurrent, player)
        return PolicyLearner(policy_of(run.checkpoint), player)

    def _photographed(self, photos: Photos | None) -> list[Scene]:
        if photos is None:
            return []
        if self.player.grounder is None:
            raise InputError("photographed is for a checkpoint that sees appearance; give `photos` instead")
        return photos.read(self.player.grounder)

    def _games(self, setups: Sequence[GameSetup], decoder: str, answerer: str, error_rate: float = 0) -> Games:
        strategy = Strategy(decoder, self.stage.max_questions)
        return Games(setups, strategy, self.answerers[answerer], self.guesser, error_rate, answerer == "person")

    def _setups(self, scenes: Sequence[Scene], held_out: set[tuple[str, str]]) -> list[GameSetup]:
        setups, kinds = [], self.stage.kinds
        for scene, chance in zip(scenes, torch.rand(len(scenes)).tolist(), strict=True):
            if not (allowed := allowed_targets(scene, held_out)):
                raise InputError(f"every object of image {scene.image_id} is held out, so it can't be trained on")
            target = allowed[int(chance * len(allowed))]
            setups.append(GameSetup(scene.image_id, scene, target, scene, (target,)))
        return [each._replace(kinds=kinds[int(torch.randint(len(kinds), ()))]) for each in setups] if kinds else setups


class _Scenes:
    """One split's scenes, with the features, photos and appearance that the stage asks for."""

    def __init__(self, scenes: Dataset | None, name: str, stage: GamesStage, player: Player, run: Run) -> None:
        self._seen: dict[str, Scene] = {}
        self._album = PhotoFolder(stage.photos) if stage.photos and stage.has_plugins else None
        if scenes and stage.photos:
            every = map(Scene.from_row, scenes)
            if player.grounder:
                seen = seen_by(player.grounder, every, stage.photos, run.folder / f"appearance-{name}.safetensors")
            else:
                seen = [scene for scene, _ in photographed(every, stage.photos).values()]
            self._seen = {scene.image_id: scene for scene in seen}
        features, image_ids = load_features(stage.features, run), self._seen if stage.photos else None
        self.data = GameData([scenes] if scenes else [], features, run, image_ids=image_ids)
        self.categories = categories_of(scenes) if scenes else {}

    def at(self, rows: list[int]) -> list[Scene]:
        scenes = [self._seen.get(row["image_id"]) or Scene.from_row(row) for row in self.data.rows(rows)]
        if self._album:
            scenes = [replace(scene, image=self._album.attach(scene).image) for scene in scenes]
        return self.data.with_features(scenes)


def _add_policy(policy: str | ModelSettings, run: Run) -> None:
    if isinstance(policy, str):
        run.checkpoint.add(POLICY, new_policy_model(policy))
    elif (derived := base_fields(SeeingQuestionerModel, policy.read()))["sees_images"]:
        run.model(POLICY, SeeingQuestionerModel, policy, **derived)
    else:
        raise InputError(f"stage {run.stage}: policy: {derived['base_model']} is no vision-language model")


def new_questioner(config: ModelSettings | None, run: Run) -> None:
    """With a `config`, give the checkpoint a new Questioner that ranks candidates."""
    if config is None:
        return
    if not has_vision_models(run.checkpoint):
        raise InputError(f"stage {run.stage}: a recurrent Questioner is made by a supervised stage, not by config")
    run.model("questioner", VisionQuestionerModel, config, forms=FORM_NAMES.get(config.read().get("chooses", "form")))
