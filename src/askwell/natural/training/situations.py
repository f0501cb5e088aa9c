"""The stage that teaches a checkpoint which situation a photo shows."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

import torch
from pydantic import BaseModel, ConfigDict, Field, PositiveFloat, TypeAdapter
from torch import Tensor

from askwell.core.errors import InputError
from askwell.core.files import progress
from askwell.data.fields import validate
from askwell.data.lines import read_records
from askwell.data.photos import load_photo
from askwell.models.pretrained.natural.situations import SituationModel
from askwell.natural.conversations import OneLine
from askwell.natural.situations import SITUATIONS
from askwell.training.inputs import PackagedFile, ReadBy
from askwell.training.plan import Plan
from askwell.training.recipe import read_yaml
from askwell.training.run import Run
from askwell.training.settings import Location, ModelSettings
from askwell.training.stage import Stage
from askwell.training.text_classifier import is_held_out
from askwell.vision.image_text import ObjectEmbedder, TextEmbedder
from askwell.vision.sights import cached_sights

_SCALE, _SHIFT_SCALE, _BIAS_SHRINKAGE = 80, 3, 0.5
"""The first factor on the cosines; that on a situation's shift, so that all converge together; and a look's prior."""
_PHRASE_SCALE = 20
"""The factor on the cosines of a description and the looks."""
_Texts = Annotated[list[OneLine], Field(min_length=1)]


class Situation(BaseModel):
    """How a situation may look, and what may be asked of any photo of it."""

    model_config = ConfigDict(extra="forbid")

    looks: _Texts
    questions: _Texts


class SituatedPhoto(BaseModel):
    """A photo's file, and the names of all the situations that it shows."""

    model_config = ConfigDict(extra="forbid")

    photo: str
    situations: list[str]


def read_situations(path: Path) -> dict[str, Situation]:
    """The situations of a YAML file, by name."""
    return validate(TypeAdapter(Annotated[dict[str, Situation], Field(min_length=1)]), read_yaml(path), str(path))


def read_situated_photos(path: Path) -> list[SituatedPhoto]:
    """The examples in a JSON Lines file."""
    if not (found := [example for _, example in read_records(path, TypeAdapter(SituatedPhoto))]):
        raise InputError(f"{path}: holds no photo")
    return found


class SituationStage(Stage):
    """Make a situation model from the text embeddings of its looks, and move it toward any labelled photos.

    Args:
        situations: A YAML file of `looks` and `questions`, by name.
        train: Files of `SituatedPhoto` lines, whose paths start from `photos`.
        held_out: The share of the photos that isn't trained on.
        shrinkage: How strongly a situation is held to its looks.
        cache: A folder that keeps what the image-text model makes of each photo and look.
    """

    kind: Literal["situations"]
    config: ModelSettings = ModelSettings()
    situations: Annotated[PackagedFile, ReadBy(read_situations)]
    train: list[Annotated[PackagedFile, ReadBy(read_situated_photos)]] = Field(default_factory=list)
    photos: Location | None = None
    held_out: float = Field(default=0.1, ge=0, lt=1)
    shrinkage: PositiveFloat = 0.25
    cache: str | None = None

    def check(self, plan: Plan) -> None:
        plan.model(SITUATIONS, SituationModel, self.config)

    def perform(self, run: Run) -> dict[str, Any]:
        situations = read_situations(self.situations)
        examples = [example for path in self.train for example in read_situated_photos(path) if example.situations]
        if unknown := {name for example in examples for name in example.situations} - situations.keys():
            raise InputError(f"{self.situations} has no situation {min(unknown)!r}")
        texts = {key: {name: getattr(x, key) for name, x in situations.items()} for key in Situation.model_fields}
        model = run.model(SITUATIONS, SituationModel, self.config, **texts).eval()
        meanings = model.encoder.meanings([look for _, look in model.config.entries])
        if meanings.shape[1] != model.config.meaning_size:
            raise InputError(f"{model.config.encoder} needs a `meaning_size` of {meanings.shape[1]}")
        looks, photos = self._embedded(model, examples)
        shown = torch.tensor([[name in x.situations for name in sorted(situations)] for x in examples])
        is_valid = torch.tensor([is_held_out(None, x.photo, self.held_out) for x in examples], dtype=torch.bool)
        model.phrases.load_state_dict({"weight": _PHRASE_SCALE * meanings})
        model.looks.load_state_dict(_fitted(model, looks, photos[~is_valid], shown[~is_valid], self.shrinkage))
        if not is_valid.any():
            return {}
        likeliest = model.shares(model(photos[is_valid], return_dict=True).logits).argmax(1, keepdim=True)
        return {"validation": {"photos": len(likeliest), "right": shown[is_valid].gather(1, likeliest).sum().item()}}

    def _embedded(self, model: SituationModel, examples: Sequence[SituatedPhoto]) -> tuple[Tensor, Tensor]:
        """The unit vectors of the model's looks, and of the photos."""
        config, folder = model.config, self.photos or Path()
        named = (config.image_text_model, config.image_text_revision)
        with cached_sights(self.cache):
            looks = TextEmbedder.shared(*named, device=model.device)([f"a photo of {x}." for _, x in config.entries])
            if looks.shape[1] != config.feature_size:
                raise InputError(f"{named[0]} needs a `feature_size` of {looks.shape[1]}")
            embedder, photos = ObjectEmbedder.shared(*named, device=model.device), torch.empty(0, looks.shape[1])
            found = [embedder.whole(load_photo(folder / x.photo)) for x in progress(examples, "Looking at photos")]
        return torch.from_numpy(looks), torch.stack(found) if found else photos


def _fitted(model: SituationModel, looks: Tensor, photos: Tensor, shown: Tensor, shrinkage: float) -> dict[str, Tensor]:
    """The head's weights. It learns one scale, a bias for each look, and a shift of all the looks of a situation."""
    if not len(photos):
        return {"weight": _SCALE * looks, "bias": torch.zeros(len(looks))}
    names, middle = sorted(model.config.looks), photos.mean(0)
    owners = [names.index(name) for name, _ in model.config.entries]
    shapes = [(), (len(looks),), (len(names), looks.shape[1])]
    growth, bias, shifts = values = [torch.zeros(shape, requires_grad=True) for shape in shapes]
    optimizer = torch.optim.LBFGS(values, max_iter=60, line_search_fn="strong_wolfe")

    def head() -> dict[str, Tensor]:
        shifted = _SHIFT_SCALE * shifts[owners]
        return {"weight": (_SCALE + 10 * growth) * looks + shifted, "bias": bias - shifted @ middle}

    def closure() -> Tensor:
        optimizer.zero_grad()
        shares = model.shares(torch.nn.functional.linear(photos, **head())).clamp_min(1e-9)
        loss = -(shares.log() * shown / shown.sum(1, keepdim=True)).sum()
        (
            loss := (loss + shrinkage * shifts.square().sum() + _BIAS_SHRINKAGE * bias.square().sum()) / len(photos)
        ).backward()
        return loss

    optimizer.step(closure)  # type: ignore[arg-type]
    return head()
