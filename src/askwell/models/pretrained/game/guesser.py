"""The Guesser: a Bayesian belief over boxes and their labels, and a learned reading of hints."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from transformers.utils import ModelOutput, can_return_tuple

from askwell.core.tokens import NO, YES
from askwell.models.base import AskwellModel
from askwell.models.pretrained.game.configuration import VisionGuesserConfig
from askwell.models.pretrained.game.oracle import LOOK_CUES, Judgement
from askwell.models.pretrained.game.places import MIDDLE, REGION_SIDES, Objects
from askwell.models.pretrained.game.reader import Meanings

HINT_CUES = len(LOOK_CUES) + 13
_LOOSE = 0.02
"""Keeps a hint from ruling anything out."""


@dataclass
class VisionGuesserOutput(ModelOutput):
    """The `belief` [M, L + 1] after the answers."""

    belief: Tensor | None = None


class VisionGuesserModel(AskwellModel):
    """Its belief is [M, L + 1]: which box is meant, and what that box really shows."""

    config_class = VisionGuesserConfig
    config: VisionGuesserConfig
    main_input_name = "belief"

    def __init__(self, config: VisionGuesserConfig) -> None:
        super().__init__(config)
        size = config.hidden_size
        self.linear = nn.Linear(HINT_CUES, 1)
        self.mlp = nn.Sequential(nn.Linear(HINT_CUES, size), nn.GELU(), nn.Dropout(0.2), nn.Linear(size, 1))
        self.of_people = nn.Linear(config.text_size, 1)
        self.salience = nn.Linear(3, 1, bias=False)
        self.post_init()

    @can_return_tuple
    def forward(
        self, belief: Tensor, yes: Tensor, answers: Tensor, error_rate: float | None = None
    ) -> VisionGuesserOutput:
        """b'(o) ~ b(o) prod_j p(a_j | o), for `yes` [J, M, L + 1] and `answers` [J]. N/A changes nothing."""
        errors = self.config.error_rate if error_rate is None else error_rate
        yes, given = errors + (1 - 2 * errors) * yes, answers[:, None, None]
        likelihoods = torch.where(given == YES, yes, torch.where(given == NO, 1 - yes, 1))
        logits = belief.log() + likelihoods.clamp(min=1e-6).log().sum(0)
        return VisionGuesserOutput(belief=logits.flatten().softmax(0).view_as(belief))

    def prior(self, objects: Objects, detected: Tensor) -> Tensor:
        """The belief before any word. `detected` [N] marks the boxes that a detector proposed."""
        count, config = len(objects), self.config
        areas = objects.measures[3, :count].square()
        noticed = torch.where(detected, 0.02 + (2 * (areas / config.smallest_noticed).log()).sigmoid(), 1)
        weights = objects.presence * noticed + 1e-6
        missing = config.missing_detected if detected.any() else config.missing
        if detected.all():
            missing += (1 - missing) * float((1 - objects.presence).prod())
        imagined = weights.new_full((len(objects.boxes) - count,), missing / (len(objects.boxes) - count))
        return torch.cat([max(1 - missing, 0.05) * weights / weights.sum(), imagined])[:, None] * objects.names

    def hint_logits(self, cues: Tensor, sentences: Tensor) -> tuple[Tensor, Tensor]:
        """How well each object [H, N] fits each hint, against one that isn't there; and how much it stands out."""
        people, standing = cues[..., -4], cues[..., -3:]
        plain = cues[..., :-4]
        fit = self.linear(plain) + self.mlp(plain)
        return fit[..., 0] + people * self.of_people(sentences), self.salience(standing)[..., 0]

    def hint_weights(
        self, belief: Tensor, meanings: Meanings, judged: Judgement, objects: Objects, people: Tensor, is_first: bool
    ) -> Tensor:
        """[M, L + 1]: the likelihood of one hint, where the imagined boxes together have 1.

        What stands out counts only for the first hint.
        """
        count = len(objects)
        fit, salience = self.hint_logits(hint_cues(meanings, judged, objects, people), meanings.sentences)
        if is_first:
            shares = belief[:count].sum(-1) / belief[:count].sum()
            fit = fit + salience - (shares * salience.exp()).sum().log()
        kinds = (judged.settled + judged.open)[0] + 5 * _LOOSE
        real = fit[0, :, None].clamp(-12, 12).exp() * kinds / (objects.names[:count] @ kinds)[:, None]
        imagined = (judged.place[0, count:, None] + 5 * _LOOSE) * kinds
        return torch.cat([real, imagined / (imagined * objects.names[count:]).sum(-1).mean()])


def hint_cues(meanings: Meanings, judged: Judgement, objects: Objects, people: Tensor) -> Tensor:
    """[H, N, `HINT_CUES` + 4]: what speaks for each object. `people` [N] is the probability of being a person."""
    count, regions = len(objects), meanings.slot("regions")
    fits = (judged.settled + judged.open) @ objects.names[:count].T
    place, cues = judged.place[:, :count], judged.cues[:, :count]
    weights = (fits + _LOOSE) * objects.presence + 1e-6
    weights = weights / weights.sum(-1, keepdim=True)
    sided = regions * (torch.arange(regions.shape[1], device=regions.device) != MIDDLE)
    ranked = meanings.slot("side")[:, 1:] * meanings.slot("position")[:, :1]
    x, y, _, size = objects.measures[:, :count]
    toward = -ranked.index_add(1, REGION_SIDES.to(ranked.device), sided).clamp(max=1) @ objects.distances[:, :count]
    toward = 3 * (toward - regions[:, MIDDLE, None] * (x - 0.5).abs())
    likeness, colour = cues[..., LOOK_CUES.index("likeness")], cues[..., LOOK_CUES.index("colour")]

    def behind_best(values: Tensor) -> Tensor:
        best = (values + (weights / weights.amax(-1, keepdim=True)).log()).amax(-1, keepdim=True)
        return (values - best).clamp(-4, 1)

    columns = [
        fits,
        (fits + _LOOSE).log() / 2,
        fits.amax(-1, keepdim=True),
        meanings.slot("named"),
        meanings.slot("needs")[:, :1],
        place,
        (place + _LOOSE).log() / 2,
        toward - (weights * toward).sum(-1, keepdim=True),
        behind_best(toward),
        behind_best(likeness),
        behind_best(colour),
        judged.landmarks,
        size.log() / 2 + 1,
        people,
        size.log(),
        size,
        (x - 0.5).hypot(y - 0.5),
    ]
    return torch.cat([cues, torch.stack([column.expand_as(fits) for column in columns], dim=-1)], dim=-1)
