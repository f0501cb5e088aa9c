"""Natural questions as text, by any decoder."""

from collections.abc import Sequence

from askwell.core.batches import by_size
from askwell.core.errors import InputError
from askwell.core.files import progress
from askwell.core.records import Scene
from askwell.models._kernels.picking import seeded_draws
from askwell.models._kernels.prepared_weights import frozen_weights
from askwell.models.checkpoint import Checkpoint
from askwell.models.recurrent.decoding import DECODERS, sample_many
from askwell.models.recurrent.questioner.modeling import QuestionerModel
from askwell.natural.selection import choose_questions

_BATCH = 128


def default_decoder(checkpoint: Checkpoint) -> str:
    """`consensus` for a Questioner whose config has a `selection`, else `beam`."""
    return "beam" if checkpoint.get("questioner", QuestionerModel).config.selection is None else "consensus"


def generate_questions(
    checkpoint: Checkpoint, scenes: Sequence[Scene], decoder: str | None = None, seed: int = 0
) -> list[str]:
    """Each scene's question, by `greedy`, `beam`, `sampling` with `seed`, or the pipeline's `consensus`."""
    decoder = decoder or default_decoder(checkpoint)
    if decoder not in (known := [*DECODERS, "consensus"]):
        raise InputError(f"there is no decoder {decoder!r}; choose from {', '.join(known)}")
    questioner, processor = checkpoint.get("questioner", QuestionerModel), checkpoint.processor

    def decode(some: Sequence[Scene]) -> list[str]:
        state = questioner.start(processor.encode_scenes(some).to(questioner.device))
        return processor.decode_questions(DECODERS[decoder](questioner, state).questions)

    # A batch has features only if all of its scenes do.
    alone = decoder == "consensus" or len({scene.features is None for scene in scenes}) > 1
    size, questions = 1 if alone else _BATCH, []
    with frozen_weights(), seeded_draws(seed):
        for start in progress(range(0, len(scenes), size), "Asking"):
            batch = scenes[start : start + size]
            if decoder == "consensus":
                questions.append(choose_questions(checkpoint, batch, 1)[0][0].question)
            else:
                questions += by_size(decode, batch)
    return questions


def sample_questions(checkpoint: Checkpoint, scene: Scene, count: int) -> list[str]:
    """`count` questions about one scene, drawn with torch's random state."""
    questioner, processor = checkpoint.get("questioner", QuestionerModel), checkpoint.processor
    with frozen_weights():
        seen = processor.encode_scenes([scene]).to(questioner.device)
        return processor.decode_questions(sample_many(questioner, questioner.start(seen), count)[0])
