"""The simulator's settings."""

from dataclasses import dataclass

from askwell.core.errors import InputError

MAX_QUESTION_WORDS = 11
"""With its question mark, a question fits the 12 tokens that the Questioner may write."""


@dataclass(frozen=True)
class SimulatorSettings:
    """All that decides what the simulator writes for given scenes.

    Attributes:
        asker: "person" knows only which categories are present; "planning" sees the objects; or `module:name`.
        games_per_scene: How many games each scene gets, unless `games` is given.
        games: A total, spread evenly over the scenes.
        seed: The same seed gives the same games.
        max_questions: The most questions in a game.
        answer_noise: The share of yes/no answers that are flipped.
        jitter: The standard deviation, as a fraction of the picture, of the error in the boxes that the answerer sees.
        held_out: A file of targets that no game may have.
        human_questions: Person asker: a text file of questions, one a line, that gives the wording and the mix.
        temperature: Planning asker: of the softmax over gains, as fractions of the best gain. 0 is greedy.
        confidence: Planning asker: it stops when an object has this probability.
        exploration: Planning asker: the share of questions drawn at random.
        relative: Planning asker: whether it asks about ranks and landmarks.
        answerer: `module:name` of an `Answerer` in the scripted one's place.
        guesser: `module:name` of a `Guesser`, whose guess decides a game's status.
    """

    asker: str = "person"
    games_per_scene: int = 4
    games: int | None = None
    seed: int = 0
    max_questions: int = 8
    answer_noise: float = 0.0
    jitter: float = 0.0
    held_out: str | None = None
    human_questions: str | None = None
    temperature: float = 0.1
    confidence: float = 0.9
    exploration: float = 0.0
    relative: bool = True
    answerer: str | None = None
    guesser: str | None = None

    def __post_init__(self) -> None:
        rules = {
            "asker": (self.asker in ("person", "planning") or ":" in self.asker, '"person", "planning" or module:name'),
            "games_per_scene": (self.games_per_scene >= 1, "at least 1"),
            "games": (self.games is None or self.games >= 1, "at least 1"),
            "max_questions": (self.max_questions >= 1, "at least 1"),
            "answer_noise": (0 <= self.answer_noise <= 0.5, "from 0 to 0.5"),
            "jitter": (0 <= self.jitter <= 1, "from 0 to 1"),
            "human_questions": (
                self.asker == "person" or not self.human_questions,
                "left out for any asker but person",
            ),
            "temperature": (self.temperature >= 0, "at least 0"),
            "confidence": (0 < self.confidence <= 1, "above 0 and at most 1"),
            "exploration": (0 <= self.exploration <= 1, "from 0 to 1"),
        }
        for name, (holds, expected) in rules.items():
            if not holds:
                raise InputError(f"simulator setting {name} must be {expected}, not {getattr(self, name)!r}")
