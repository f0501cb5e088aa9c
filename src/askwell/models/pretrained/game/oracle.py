"""The Oracle that judges any question against an object's label, place and appearance."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from transformers import initialization as init
from transformers.utils import ModelOutput, can_return_tuple

from askwell.core.batches import Batch
from askwell.models.base import AskwellModel
from askwell.models.pretrained.game.configuration import VisionOracleConfig
from askwell.models.pretrained.game.places import Objects, place
from askwell.models.pretrained.game.precision import in_float32
from askwell.models.pretrained.game.reader import COLOURS, MATCHES, Meanings, QuestionReader, Words

LOOK_CUES = ("typical", "cosine", "share", "near", "alone", "placed", "seen", "likeness", "lead", "colour")
"""What the look of an object is judged by. The last three are 0 without pixels."""
_ANOTHER_LABEL = 0.05
"""The chance that an object with none of the scene's labels is of a kind that a question names."""
_LIKENESS_SCALE = 40


@dataclass
class Judgement(Batch):
    """Q questions about M boxes with L + 1 possible labels: P(yes) = place * (settled + open * look)."""

    place: Tensor  # [Q, M]
    look: Tensor  # [Q, M]
    settled: Tensor  # [Q, L + 1]: the label fits, and that is all that is asked of the object itself
    open: Tensor  # [Q, L + 1]: the label fits, and the look decides
    unanswerable: Tensor  # [Q]: the probability of "n/a"
    landmarks: Tensor  # [Q, N]: the probability that the question places the object against object n
    cues: Tensor  # [Q, M, cues]

    def yes(self, names: Tensor) -> Tensor:
        """[Q, M]: P(yes) for boxes whose labels have the probabilities `names` [M, L + 1]."""
        return self.place * (self.settled @ names.T + self.look * (self.open @ names.T))

    def by_label(self) -> Tensor:
        """[Q, M, L + 1]: P(yes) for each box, if it had each label."""
        return self.place[..., None] * (self.settled[:, None] + self.look[..., None] * self.open[:, None])

    def answers(self, names: Tensor) -> Tensor:
        """[Q, M, 3]: the probabilities of yes, no and n/a."""
        yes, refused = self.yes(names), self.unanswerable[:, None]
        return torch.stack([yes * (1 - refused), (1 - yes) * (1 - refused), refused.expand_as(yes)], dim=-1)


@dataclass
class VisionOracleOutput(ModelOutput):
    """`logits` [Q, N, 3] of yes, no and n/a."""

    logits: Tensor | None = None


class Looks(nn.Module):
    """Judges what neither label nor box settles. Without pixels it gives the rate at which people say yes."""

    centre: Tensor  # [1, E]: the mean appearance of the training objects

    def __init__(self, config: VisionOracleConfig) -> None:
        super().__init__()
        self.wording = nn.Linear(config.text_size, 3)
        self.weights = nn.Linear(len(LOOK_CUES), 1, bias=False)
        self.colours = nn.Linear(config.appearance_size, len(COLOURS))
        self.register_buffer("centre", torch.zeros(1, config.appearance_size))

    def forward(self, sentences: Tensor, cues: Tensor) -> tuple[Tensor, Tensor]:
        """The logits of yes [Q, M], from `cues` [Q, M, cues], and those of n/a [Q]."""
        usual, singles_out, unanswerable = self.wording(sentences).T
        share = cues[..., LOOK_CUES.index("share")]
        return usual[:, None] + singles_out[:, None] * share + self.weights(cues)[..., 0], unanswerable

    def centred(self, appearance: Tensor) -> Tensor:
        """[N, E]: what sets objects apart from the usual one; zero where there is no appearance."""
        return (appearance - self.centre) * appearance.any(-1, keepdim=True)


class VisionOracleModel(AskwellModel):
    """`reader` turns token states into `Meanings`, and `judge` holds those against a scene's objects."""

    config_class = VisionOracleConfig
    config: VisionOracleConfig
    main_input_name = "questions"

    def __init__(self, config: VisionOracleConfig) -> None:
        super().__init__(config)
        self.reader = QuestionReader(config)
        self.looks = Looks(config)
        self.post_init()

    @can_return_tuple
    def forward(
        self, questions: Words, names: Words, objects: Objects, descriptions: Tensor | None = None
    ) -> VisionOracleOutput:
        """Answer Q `questions` about every object of one scene, whose L labels are `names`."""
        exact = in_float32(self)
        judged = exact.judge(exact.reader(questions, names), objects, descriptions)
        return VisionOracleOutput(logits=judged.answers(objects.names)[:, : len(objects)].clamp(min=1e-9).log())

    def judge(self, meanings: Meanings, objects: Objects, descriptions: Tensor | None = None) -> Judgement:
        """Judge Q questions. `descriptions` [Q, E] are their image-text embeddings, or zero where none is needed."""
        count, needs, named = len(objects), meanings.slot("needs"), meanings.slot("named")
        fits = torch.cat([meanings.match("fits"), 1 - named + _ANOTHER_LABEL * named], dim=1)
        settled = fits * torch.cat([meanings.match("settles"), needs[:, :1]], dim=1)
        members = fits @ objects.names[:count].T * objects.presence
        landmarks = meanings.match("landmark") @ objects.names[:count, :-1].T * objects.presence
        placed = place(meanings, objects, members, landmarks)
        colour = self._has_colours(meanings, objects)
        cues = self._cues(meanings, objects, members * placed[:, :count], landmarks, colour, descriptions)
        logits, unanswerable = self.looks(meanings.sentences, cues)
        look = logits.sigmoid()
        by_colour = (needs[:, 1:2] > 0.5) & objects.appearance.any(-1)
        look = torch.cat([torch.where(by_colour, colour, look[:, :count]), look[:, count:]], dim=1)
        unanswerable = needs[:, 3] + (1 - needs[:, 3]) * unanswerable.sigmoid()
        return Judgement(placed, look, settled, fits - settled, unanswerable, landmarks, cues)

    def _has_colours(self, meanings: Meanings, objects: Objects) -> Tensor:
        """[Q, N]: the mean probability of the colours that a question names."""
        asked = (meanings.slot("colours") > 0.5).float()
        has = self.looks.colours(self.looks.centred(objects.appearance)).sigmoid()
        return asked @ has.T / asked.sum(-1, keepdim=True).clamp(min=1)

    def _cues(
        self,
        meanings: Meanings,
        objects: Objects,
        rivals: Tensor,
        landmarks: Tensor,
        colour: Tensor,
        descriptions: Tensor | None,
    ) -> Tensor:
        """[Q, M, `LOOK_CUES`]. `rivals` [Q, N] are the objects of the right kind in the right place."""
        count, size, seen = len(objects), objects.measures[3], objects.appearance.any(-1)
        typical, cosine = meanings.matches[..., MATCHES.index("typical") :].movedim(-1, 0) @ objects.names[:, :-1].T
        share = size / (size + (rivals * size[:count]) @ objects.distinct.T)
        near = (landmarks[:, None] * objects.nearness).amax(-1) if landmarks.max() > 0.1 else torch.zeros_like(share)
        placed = torch.maximum(meanings.slot("regions").amax(-1), 1 - meanings.slot("side")[:, 0])
        likeness = torch.zeros_like(rivals)
        if descriptions is not None:
            likeness = _LIKENESS_SCALE * descriptions @ self.looks.centred(objects.appearance).T
        weights = (rivals + 0.01) * seen
        lead = likeness - (weights * likeness).sum(-1, keepdim=True) / weights.sum(-1, keepdim=True).clamp(min=1e-6)
        coloured = torch.where(colour > 0, colour.logit(1e-3) + 1.5, 0)
        pixels = torch.stack([torch.ones_like(lead), likeness, lead, coloured], dim=-1) * seen[:, None]
        boxes = [
            typical,
            3 * cosine - 1,
            share.log().clamp(min=-4) + 1,
            near - 0.5 * landmarks.amax(-1, keepdim=True),
            (share > 0.9).float(),
            placed[:, None].expand_as(share),
        ]
        return torch.cat([torch.stack(boxes, dim=-1), nn.functional.pad(pixels, (0, 0, 0, len(size) - count))], dim=-1)

    def _init_weights(self, module: nn.Module) -> None:
        """Until it has learned, it takes any look as likely as not, and expects an answer."""
        super()._init_weights(module)
        if isinstance(module, Looks):
            for values in (module.wording.weight, module.weights.weight, module.centre):
                init.zeros_(values)
            init.copy_(module.wording.bias, torch.tensor([0.0, 0.0, -4.0]))
