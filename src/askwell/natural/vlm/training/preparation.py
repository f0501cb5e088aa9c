"""The stages of `natural-vlm` that take no gradient steps: the namer, and the settings of the selection."""

from typing import Any, Literal

import torch
from pydantic import Field, PositiveInt
from torch import Tensor

from askwell.core.files import progress
from askwell.data.join import join_scenes
from askwell.data.photos import load_photo
from askwell.data.questions import read_questions
from askwell.data.scenes import categories_of, read_scenes
from askwell.models.checkpoint import ROOT_MODEL
from askwell.models.pretrained.natural.namer import NamerModel
from askwell.models.pretrained.natural.questioner import AdapterQuestionerModel
from askwell.natural.vlm.eye import WHOLE, Eye
from askwell.natural.vlm.roles import NAMER
from askwell.natural.vlm.selection import Selection
from askwell.natural.vlm.training.stage import begin, plan_model, settings_of
from askwell.natural.vlm.training.teaching import Teaching
from askwell.training.inputs import PhotoFolder, QuestionsFile, ScenesFile
from askwell.training.plan import Plan
from askwell.training.run import Run
from askwell.training.settings import ModelSettings, Settings, Share
from askwell.training.stage import Stage
from askwell.vision.image_text import TextEmbedder


class Calibration(Settings):
    """Some words score high on any photo, so `strength` times each look's median cosine on some photos is taken off.

    They are the first `count` of `photos` that `questions` are about.
    """

    questions: QuestionsFile
    photos: PhotoFolder
    count: PositiveInt = 150
    strength: Share = 0.5


class NamerStage(Stage):
    """Embed the words that the namer can see.

    Args:
        detector: The description of a detector whose sure labels join the words.
        labels: A file of scenes with that detector's categories, which are translated to the namer's words.
    """

    kind: Literal["vlm_namer"]
    config: ModelSettings = ModelSettings()
    teaching: Teaching = Teaching()
    calibration: Calibration | None = None
    detector: dict[str, Any] | None = None
    labels: ScenesFile | None = None

    def check(self, plan: Plan) -> None:
        plan_model(plan, NAMER, NamerModel, self.config)
        self.teaching.vocabulary()

    def perform(self, run: Run) -> dict[str, Any]:
        begin(run).processor.detector = self.detector
        wanted, vocabulary = settings_of(NamerModel, self.config), self.teaching.vocabulary()
        seen = [group for group in vocabulary.groups.values() if group.seen]
        entries = [[(word, look) for word, looks in group.looks.items() for look in looks] for group in seen]
        placement = {"device": run.accelerator.device, "dtype": run.precision}
        embedder = TextEmbedder.shared(wanted.image_text_model, wanted.image_text_revision, **placement)
        looks = torch.from_numpy(embedder([f"this is a photo of {look}." for each in entries for _, look in each]))
        categories = categories_of(read_scenes(self.labels)) if self.labels else {}
        said = {label: vocabulary.mentions(label, loosely=True) for label in categories}
        derived = {
            "image_text_revision": embedder.revision,
            "feature_size": looks.shape[1],
            "groups": [
                f"{x.wider}: {', '.join(word for word, _ in each)}" for x, each in zip(seen, entries, strict=True)
            ],
            "labels": {label: words[-1] for label, words in said.items() if words and words[-1] != label},
        }
        namer = run.model(NAMER, NamerModel, self.config, **derived)
        namer.looks.load_state_dict({"weight": looks, "bias": self._biases(looks, run)})
        return {"words": len(set(namer.entries)), "looks": len(looks)}

    def _biases(self, looks: Tensor, run: Run) -> Tensor:
        if (calibration := self.calibration) is None:
            return torch.zeros(len(looks))
        rows = join_scenes(read_questions(calibration.questions), photos=calibration.photos)
        embedder, names = Eye(run.checkpoint, run.precision).embedder, rows["file_name"][: calibration.count]
        photos = (load_photo(calibration.photos / name) for name in progress(names, "Calibrating"))
        usual = (torch.cat([embedder.pool(embedder.patches(x), WHOLE) for x in photos]) @ looks.T).median(0).values
        return calibration.strength * (usual.mean() - usual)


class VlmSelectionStage(Stage):
    """Change how the checkpoint chooses its questions. Settings that aren't given stay, but for the `meanings`."""

    kind: Literal["vlm_selection"]
    selection: Selection = Field(default_factory=Selection)
    teaching: Teaching = Teaching()

    def check(self, plan: Plan) -> None:
        plan.needs(ROOT_MODEL)

    def perform(self, run: Run) -> dict[str, Any]:
        config = run.checkpoint.get(ROOT_MODEL, AdapterQuestionerModel).config
        changes = {"meanings": self.teaching.paraphrases()} | self.selection.model_dump(exclude_unset=True)
        config.selection = Selection.model_validate(config.selection | changes).model_dump()
        return {}
