"""Turns scenes and text into tensors, and tokens back into text."""

import hashlib
import json
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, Self

import numpy as np
import torch
from tokenizers import Regex, Tokenizer, normalizers, pre_tokenizers
from tokenizers.models import WordLevel
from torch import Tensor
from transformers import BatchFeature, PreTrainedTokenizerFast, ProcessorMixin

from askwell.core.batches import SceneBatch
from askwell.core.errors import InputError
from askwell.core.files import check_format_version
from askwell.core.labels import plain
from askwell.core.limits import MAX_FEATURE
from askwell.core.records import ANSWERS, FORMAT_VERSION, Scene, Turn
from askwell.core.tokens import (
    NO_ANSWER,
    PAD,
    QUESTION_MARK,
    SPECIAL_TOKENS,
    START,
    STOP,
    UNKNOWN,
    with_answers,
)
from askwell.models.base import PUSH_OPTIONS
from askwell.models.damage import check_files
from askwell.models.layout import PROCESSOR_CONFIG, PROCESSOR_FILES, files_of
from askwell.models.recurrent.objects import spatial_values
from askwell.models.replacing import finish_killed_save, replacing

_NORMALIZER = normalizers.Sequence([normalizers.NFKC(), normalizers.Lowercase(), normalizers.Replace("\u2019", "'")])
_SPLITTER = pre_tokenizers.Split(Regex(r"'(?:s|t|re|ve|ll|d|m)\b|[^\W_]+(?:-[^\W_]+)*|[?,]"), "removed", invert=True)
_LABELS_KEPT = 10_000
"""A server's clients can send new labels without end. Those past this many are neither kept nor warned of."""
_WITHOUT_WORDS = 2
"""The format version of a processor that is stored without a tokenizer, since it has no words of its own."""
_MODEL_OPTIONS = ("dtype", "torch_dtype", "device_map", "max_memory", "offload_folder", "quantization_config")


@lru_cache(maxsize=1 << 17)
def words_of(text: str) -> tuple[str, ...]:
    """The words of a text in lower case, without question marks."""
    return tuple(word for word, _ in _SPLITTER.pre_tokenize_str(_NORMALIZER.normalize_str(text)) if word != "?")


class AskwellProcessor(ProcessorMixin):
    """A checkpoint's words and categories, and the settings of the vision models that it was trained with.

    Category `i` has the id `i + 1`. A label that isn't among them gets the id 0, with one warning. A checkpoint of
    pretrained models has neither words nor categories: its processor is `AskwellProcessor()`.
    """

    def __init__(
        self,
        tokenizer: Any = None,
        categories: Sequence[str] = (),
        supercategories: Sequence[str] = (),
        backbone: dict[str, Any] | None = None,
        detector: dict[str, Any] | None = None,
        format_version: int = FORMAT_VERSION,
        **kwargs: Any,
    ) -> None:
        check_format_version(format_version, "the processor", _WITHOUT_WORDS)
        tokenizer = _tokenizer_of(()) if tokenizer is None else tokenizer
        format_version = FORMAT_VERSION if len(tokenizer) > len(SPECIAL_TOKENS) else _WITHOUT_WORDS
        self.categories, self.supercategories = list(categories), list(supercategories)
        self.backbone, self.detector, self.format_version = backbone, detector, format_version
        self._label_ids: dict[str, int] = {}
        super().__init__(tokenizer)

    @classmethod
    def build(
        cls,
        questions: Iterable[str],
        categories: Mapping[str, str],
        min_count: int = 3,
        max_words: int | None = None,
        **vision: Any,
    ) -> Self:
        """Learn the commonest words of `questions`, and those of `categories` (name to supercategory)."""
        counts: Counter[str] = Counter()
        for question in questions:
            counts.update(words_of(question))
        ranked = sorted(counts, key=lambda word: (-counts[word], word))[:max_words]
        common = [word for word in ranked if counts[word] >= min_count]
        tokenizer = _tokenizer_of([*common, *(word for name in categories for word in words_of(name))])
        return cls(tokenizer, list(categories), list(categories.values()), **vision)

    @classmethod
    def from_pretrained(cls, pretrained_model_name_or_path: Any, *args: Any, **kwargs: Any) -> Self:  # type: ignore[override]
        """Load as `transformers` does. `pipeline` passes the model's options too, which the tokenizer would store."""
        finish_killed_save(pretrained_model_name_or_path)
        check_files(Path(pretrained_model_name_or_path, kwargs.get("subfolder") or ""))
        kwargs = {name: value for name, value in kwargs.items() if name not in _MODEL_OPTIONS}
        kwargs["trust_remote_code"] = False
        stored, _ = cls.get_processor_dict(pretrained_model_name_or_path, **kwargs)
        if stored.get("format_version") == _WITHOUT_WORDS:
            return cls.from_dict(stored, tokenizer=None)
        return super().from_pretrained(pretrained_model_name_or_path, *args, **kwargs)

    @classmethod
    def get_processor_dict(cls, pretrained_model_name_or_path: Any, **kwargs: Any) -> Any:
        """Say that there is no processor. Without a tokenizer's files, `transformers` advises sentencepiece."""
        stored, unused = super().get_processor_dict(pretrained_model_name_or_path, **kwargs)
        if not stored:
            raise InputError(
                f"{Path(pretrained_model_name_or_path, kwargs.get('subfolder') or '')} holds no processor (no "
                f"{PROCESSOR_CONFIG}). A model's `save_pretrained` saves that model alone: save the pipeline, or the "
                "processor too. A companion's processor is at the root of its checkpoint."
            )
        return stored, unused

    def save_pretrained(self, save_directory: Any, push_to_hub: bool = False, **kwargs: Any) -> list[str]:
        """Save as `transformers` does, but wholly or not at all."""
        folder = Path(save_directory).expanduser()
        pushing = {name: kwargs.pop(name) for name in PUSH_OPTIONS if name in kwargs}
        repo_id = kwargs.pop("repo_id", None) or folder.resolve().name
        with replacing(folder, lambda old: files_of(old, PROCESSOR_FILES)) as draft:
            super().save_pretrained(draft, **kwargs)
            for path in files_of(draft, ["tokenizer*"]) if self.format_version == _WITHOUT_WORDS else ():
                path.unlink()
        if push_to_hub:
            self.push_to_hub(repo_id, **pushing)
        return [str(folder / PROCESSOR_CONFIG)]

    @classmethod
    def register_for_auto_class(cls, auto_class: Any = None) -> None:
        """Do nothing: the stock method would make saving copy askwell's source into the checkpoint."""

    @cached_property
    def word_ids(self) -> dict[str, int]:
        """The vocabulary, in the order of the ids."""
        return dict(sorted(self.tokenizer.get_vocab().items(), key=lambda item: item[1]))

    @cached_property
    def words(self) -> list[str]:
        """The word of each id."""
        return list(self.word_ids)

    @property
    def config_values(self) -> dict[str, Any]:
        """What a model's config must say to work with this processor."""
        fingerprint = hashlib.sha256(json.dumps([self.words, self.categories]).encode()).hexdigest()[:16]
        return {"vocab_size": len(self.words), "num_categories": len(self.categories) + 1, "fingerprint": fingerprint}

    def __call__(  # type: ignore[override]
        self,
        scenes: Sequence[Scene],
        histories: Sequence[Sequence[Turn]] | None = None,
        return_tensors: str | None = "pt",
    ) -> BatchFeature:
        """The Questioner's inputs for `forward` and `generate`: the scenes, and the dialogues so far, padded left.

        `return_tensors` is `pt` for torch's tensors, `np` for NumPy's arrays, or None for lists.
        """
        if return_tensors not in ("pt", "np", None):
            raise InputError(f"return_tensors must be 'pt', 'np' or None, not {return_tensors!r}")
        turns = with_answers(*self.encode_dialogues(histories or [()] * len(scenes))).flatten(1)
        rows = [[START, *row[row != PAD].tolist()] for row in turns]
        input_ids = _padded([row[::-1] for row in rows], PAD).flip(1)
        tensors = {name: value for name, value in vars(self.encode_scenes(scenes)).items() if value is not None}
        tensors = {"input_ids": input_ids, "attention_mask": (input_ids != PAD).long(), **tensors}
        if return_tensors == "pt":
            return BatchFeature(tensors)
        return BatchFeature({name: x.numpy() if return_tensors else x.tolist() for name, x in tensors.items()})

    def encode_scenes(self, scenes: Sequence[Scene]) -> SceneBatch:
        """Pad the scenes' objects into one batch. It has features only if every scene has them, of one width."""
        objects = [item for scene in scenes for item in scene.objects]
        counts = torch.tensor([len(scene.objects) for scene in scenes])
        mask = torch.arange(max(int(counts.max()), 1)) < counts[:, None]
        categories = torch.zeros(mask.shape, dtype=torch.long)
        categories[mask] = torch.tensor([self._label_id(item.label) for item in objects], dtype=torch.long)
        boxes = torch.zeros(*mask.shape, 4)
        boxes[mask] = torch.tensor([item.box for item in objects], dtype=torch.float32).view(-1, 4)
        sizes = torch.tensor([(scene.width, scene.height) for scene in scenes], dtype=torch.float32)
        known = [scene.features for scene in scenes if scene.features is not None]
        is_whole = len(known) == len(scenes) and len(set(map(len, known))) == 1
        features = torch.from_numpy(np.stack(known)).float() if is_whole else None
        spatial = spatial_values(boxes, sizes[:, None]) * mask[..., None]
        _check_numbers(scenes, spatial, "its size or a box is not a usable number of pixels")
        _check_numbers(scenes, features, f"its features should be finite numbers of at most {MAX_FEATURE:,} in size")
        return SceneBatch(categories, spatial, mask, features)

    def encode_questions(self, questions: Sequence[str], max_length: int | None = None) -> Tensor:
        """Ids [n, L], padded right. Each question ends with one `?`, which counts toward `max_length`."""
        ids, end = self.word_ids, max_length and max_length - 1
        rows = [[ids.get(word, UNKNOWN) for word in words_of(text)[:end]] + [QUESTION_MARK] for text in questions]
        return _padded(rows, PAD)

    def encode_dialogues(self, dialogues: Sequence[Sequence[Turn]], stop: bool = False) -> tuple[Tensor, Tensor]:
        """Questions [B, J, L] and answers [B, J]. With `stop`, each dialogue gets a last turn with the stop token."""
        if wrong := {turn.answer for turns in dialogues for turn in turns}.difference(ANSWERS):
            raise InputError(f"an answer must be one of {', '.join(ANSWERS)}, not {wrong.pop()!r}")
        rows = [[ANSWERS.index(turn.answer) for turn in turns] + [NO_ANSWER] * stop for turns in dialogues]
        answers = _padded(rows, NO_ANSWER)
        asked = answers != NO_ANSWER
        flat = self.encode_questions([turn.question for turns in dialogues for turn in turns])
        questions = flat.new_full((*answers.shape, flat.shape[1]), PAD)
        questions[asked] = flat
        if stop:
            questions[torch.arange(len(answers)), asked.sum(1), 0] = STOP
        return questions, answers

    def decode_questions(self, questions: Tensor) -> list[str]:
        """The text of each row of `questions` [n, L]. A row that asks nothing gives the empty string."""
        rows = ([self.words[token] for token in row if token not in (PAD, START, STOP)] for row in questions.tolist())
        return [re.sub(r" (?=[?,'])", "", " ".join(row)) for row in rows]

    def _label_id(self, label: str) -> int:
        if label in self._label_ids:
            return self._label_ids[label]
        known = [words_of(plain(name)) for name in self.categories]
        if label in self.categories:
            found = self.categories.index(label) + 1
        else:
            found = known.index(words) + 1 if (words := words_of(plain(label))) in known else 0
        if len(self._label_ids) < _LABELS_KEPT:
            self._label_ids[label] = found
            if label and not found:
                warnings.warn(f"The model doesn't know the label {label!r}, and treats it as unknown.", stacklevel=2)
        return found


def _tokenizer_of(words: Iterable[str]) -> PreTrainedTokenizerFast:
    ids = {word: i for i, word in enumerate(dict.fromkeys([*SPECIAL_TOKENS, *words]))}
    backend = Tokenizer(WordLevel(ids, unk_token=SPECIAL_TOKENS[UNKNOWN]))
    backend.normalizer, backend.pre_tokenizer = _NORMALIZER, _SPLITTER
    roles = {"pad_token": PAD, "unk_token": UNKNOWN, "bos_token": START, "eos_token": STOP}
    return PreTrainedTokenizerFast(tokenizer_object=backend, **{role: SPECIAL_TOKENS[i] for role, i in roles.items()})


def _padded(rows: Sequence[list[int]], value: int) -> Tensor:
    """[n, longest row], and at least one column wide."""
    width = max(1, max(map(len, rows), default=0))
    return torch.from_numpy(np.array([row + [value] * (width - len(row)) for row in rows], np.int64)).view(-1, width)


def _check_numbers(scenes: Sequence[Scene], values: Tensor | None, problem: str) -> None:
    """Refuse `values` [scenes, ...] from which a model would compute NaN."""
    if values is not None and not (usable := (values.abs() <= MAX_FEATURE).flatten(1).all(1)).all():
        image_id = scenes[int(usable.int().argmin())].image_id
        raise InputError(f"{f'image {image_id}' if image_id else 'scene'}: {problem}")
