"""The configs of `game-vision`'s models."""

from typing import Literal

from huggingface_hub.dataclasses import strict

from askwell.models.base import AskwellConfig


@strict
class VisionOracleConfig(AskwellConfig):
    """The Oracle that reads any question.

    Args:
        text_encoder: The `id` and `revision` of the frozen model whose token states it reads.
        image_text_model: Those of the frozen model that gives objects and descriptions their embeddings.
        text_size: Width of the token states.
        appearance_size: Width of those embeddings.
        hidden_size: Width of its own layers over the tokens.
        max_tokens: A longer text is cut.
        blur: How far a person's idea of an object's place is from its box, as a share of the photo's side.
        detection_blur: The same for a detected box, in addition, as a share of the box's own side.
        unseen_peers: For each detected object, how many more of its kind a person sees.
    """

    model_type = "askwell_vision_oracle"

    text_encoder: dict | None = None
    image_text_model: dict | None = None
    text_size: int = 384
    appearance_size: int = 768
    hidden_size: int = 128
    num_layers: int = 2
    max_tokens: int = 40
    blur: float | int = 0.012
    detection_blur: float | int = 0.1
    unseen_peers: float | int = 0.1


@strict
class VisionGuesserConfig(AskwellConfig):
    """The Guesser that weighs hints and answers.

    Args:
        error_rate: The share of wrong answers that it allows for.
        missing: The chance, before any word, that the object is none of the given boxes.
        missing_detected: The same among detected boxes.
        smallest_noticed: A detected box that covers less of the photo than this is less likely to be meant.
        calibration: Among detected boxes, the six weights of `calibrated` in game/visual/belief.py.
    """

    model_type = "askwell_vision_guesser"

    text_size: int = 384
    hidden_size: int = 32
    error_rate: float | int = 0.03
    missing: float | int = 0.08
    missing_detected: float | int = 0.15
    smallest_noticed: float | int = 0.005
    calibration: list[float] | None = None


@strict
class VisionQuestionerConfig(AskwellConfig):
    """The Questioner that chooses among candidate questions.

    Args:
        chooses: With `form`, it ranks every yes/no question by its form. With `topic`, it is offered the planner's best
            question on each topic, of any kind, and the end of the game; untrained, it chooses as the planner would.
        forms: The names of those forms or topics, in the order of their embeddings.
        max_questions: The game ends after this many questions.
        num_candidates: The planner weighs this many of the likeliest questions. With 0, the likeliest is asked.
        confidence: The game ends once one object is this likely, counting the chance that none is meant.
        last_confidence: Once it asks no more, this is enough for `found`, unless the caller set a `confidence`.
            A Questioner that chooses topics may end the game from here on.
        planner_confidence: Where the planner alone would end it.
        lead_confidence: An object has no rival once it is this likely, given that one of the boxes is meant.
        least_value: Once the person has described the object, it asks only what is worth this many nats.
        ending_worth: A yes to "this one?" ends the game, which is worth so many nats besides its information.
        pointing_patience: Each no to "this one?" multiplies the value of pointing again by this.
        prefers_int8: A pipeline that is given no `dtype` runs the frozen models in int8, on a CPU that can.
    """

    model_type = "askwell_vision_questioner"

    chooses: Literal["form", "topic"] = "form"
    forms: list[str] | None = None
    hidden_size: int = 64
    max_questions: int = 8
    num_candidates: int = 16
    confidence: float | int | None = 0.98
    last_confidence: float | int = 0.85
    planner_confidence: float | int = 0.9
    lead_confidence: float | int = 0.96
    least_value: float | int = 0
    ending_worth: float | int = 0
    pointing_patience: float | int = 1
    prefers_int8: bool = False
