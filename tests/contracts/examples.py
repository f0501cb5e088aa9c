"""A tiny example of every model and of every kind of checkpoint. A new one is added here, and inherits all tests.

A model's example is `(processor) -> (model, inputs)`, where `model(**inputs)` works on a batch of four. If the model
has a loss, `inputs` holds `labels`, and every input has one row for each of the four.
A pipeline's example is `(folder) -> checkpoint`, with options that change its result.
"""

from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

import torch

import askwell
from askwell.core.records import Turn
from askwell.core.tokens import NEVER_ASKED
from askwell.models.building import build_model
from askwell.models.finder.modeling import NUM_CUES, NUM_RELATIONS, NUM_VOTES
from askwell.models.pretrained.game.places import Objects
from askwell.models.pretrained.game.reader import Words
from askwell.models.pretrained.requests.ranker import NUM_KIND_CUES, NUM_LOOK_CUES, SAID, RankerInputs
from tests.game.outsiders import language_model
from tests.tiny import LISTENER, QUESTIONER, QUESTIONS, RELATIONAL, random_scenes
from tests.tiny_checkpoints import save_game, save_natural
from tests.tiny_text import SIZES as CLASSIFIER_SIZES
from tests.tiny_text import tiny_classifier, tiny_reply_reader
from tests.tiny_visual import SIZES, TEXT_SIZE, save_visual
from tests.tiny_vlm import (
    save_vlm,
    seeing,
    tiny_adapter,
    tiny_encoder,
    tiny_judge,
    tiny_language_model,
    tiny_namer,
    tiny_probe,
)

SCENES = random_scenes(4)
TURNS = [Turn(question, answer) for question, answer in zip(QUESTIONS, ["yes", "no", "n/a", "no", "yes"], strict=True)]
DIALOGUES = [TURNS[start : start + 2] for start in range(4)]
ALL_VIEWS = {"views": ["backbone", "tags", "objects", "areas"], "feature_size": 6}


def seen(processor):
    return vars(processor.encode_scenes(SCENES)) | {"features": torch.randn(len(SCENES), 6)}


def questioner(processor, **settings):
    model = build_model(askwell.QuestionerModel, processor, QUESTIONER | ALL_VIEWS | settings)
    inputs = dict(processor(SCENES, [TURNS[:count] for count in (1, 2, 5, 4)])) | seen(processor)
    labels = inputs["input_ids"].masked_fill(torch.isin(inputs["input_ids"], torch.tensor(NEVER_ASKED)), -100)
    return model, inputs | {"labels": labels, "belief": inputs["object_mask"] / inputs["object_mask"].sum(1, True)}


def oracle(processor, **settings):
    questions, answers = processor.encode_dialogues(DIALOGUES)
    inputs = seen(processor) | {"questions": questions, "targets": torch.tensor([0, 1, 1, 0]), "labels": answers}
    return build_model(askwell.OracleModel, processor, LISTENER | settings), inputs


def guesser(processor, **settings):
    questions, answers = processor.encode_dialogues(DIALOGUES)
    inputs = seen(processor) | {"questions": questions, "answers": answers, "labels": torch.tensor([0, 1, 1, 0])}
    return build_model(askwell.GuesserModel, processor, LISTENER | settings), inputs


def dynamic_discriminator(processor, model_class=askwell.DynamicDiscriminatorModel, **settings):
    model = build_model(model_class, processor, {"embedding_size": 4, "hidden_size": 4, "dropout": 0} | settings)
    return model, {"input_ids": processor.encode_questions(QUESTIONS[:4]), "labels": torch.tensor([0, 1, 1, 0])}


def static_discriminator(processor):
    model, inputs = dynamic_discriminator(processor, askwell.StaticDiscriminatorModel, context_size=8, **ALL_VIEWS)
    return model, inputs | seen(processor)


def finder(processor):
    shapes = {"cues": (NUM_CUES,), "votes": (3, NUM_VOTES), "relations": (5, NUM_RELATIONS)}
    model = build_model(askwell.FinderModel, processor, {"nouns": ["mug", "dog"], "hidden_size": 4, "pair_size": 2})
    return model, {name: torch.rand(4, 5, *shape) for name, shape in shapes.items()}


def vision_oracle(processor):
    def words(count):
        return Words(torch.randn(count, 5, TEXT_SIZE), torch.rand(count, 5, TEXT_SIZE), torch.ones(count, 5).bool())

    boxes, names = torch.rand(6, 4), torch.rand(6, 3).softmax(-1)
    objects = Objects(boxes, boxes[:, :2] / 9, names, torch.ones(4), 1 - torch.eye(6, 4), torch.randn(4, 8))
    inputs = {"questions": words(4), "names": words(2), "objects": objects}
    return build_model(askwell.VisionOracleModel, processor, SIZES[askwell.VisionOracleModel]), inputs


def language_questioner(_):
    return askwell.LanguageQuestionerModel.holding(*language_model()), {"input_ids": torch.randint(10, (4, 5))}


def vision_guesser(processor):
    inputs = {"belief": torch.rand(4, 3), "yes": torch.rand(2, 4, 3), "answers": torch.tensor([0, 1])}
    return build_model(askwell.VisionGuesserModel, processor, SIZES[askwell.VisionGuesserModel]), inputs


def vision_questioner(processor):
    inputs = {"forms": torch.arange(12).view(4, 3), "options": torch.rand(4, 3, 6), "game": torch.rand(4, 6)}
    model = build_model(askwell.VisionQuestionerModel, processor, SIZES[askwell.VisionQuestionerModel])
    return model, inputs | {"mask": torch.arange(12).view(4, 3) != 5}


@cache
def _home():
    return TemporaryDirectory()


def adapter_questioner(_):
    ids = torch.randint(20, (4, 5))
    return tiny_adapter(tiny_language_model(Path(_home().name, "base"))), {"input_ids": ids, "labels": ids}


def seeing_questioner(processor):
    adapter, inputs = adapter_questioner(processor)
    sizes = {name: getattr(adapter.config, name) for name in ("base_model", "targets", "state_size", "rank", "alpha")}
    model = askwell.SeeingQuestionerModel(askwell.SeeingQuestionerConfig(**sizes))
    model.load_state_dict(adapter.state_dict())
    return model, inputs


def text_judge(_):
    model = tiny_judge(tiny_encoder(Path(_home().name, "encoder")), reads_prompt=True, gamma=2)
    return model, model.inputs(QUESTIONS[:4], [seeing("dog")] * 4) | {"labels": torch.tensor([0, 1, 1, 0])}


def text_classifier(_):
    model = tiny_classifier(tiny_encoder(Path(_home().name, "encoder")))
    windows = [model.windows(QUESTIONS[0], text)[0] for text in QUESTIONS[:4]]
    return model, model.inputs(windows) | {"labels": torch.tensor([0, 1, 1, 0])}


def reply_reader(_):
    model = tiny_reply_reader(tiny_encoder(Path(_home().name, "encoder")))
    return model, model.inputs(QUESTIONS[1:5], QUESTIONS[:4]) | {"labels": torch.tensor([0, 1, 1, 0])}


def request_parser(processor):
    encoder = tiny_encoder(Path(_home().name, "encoder"))
    model = build_model(askwell.RequestParserModel, processor, CLASSIFIER_SIZES | {"encoder": encoder})
    return model, model.inputs([model.windows("", text)[0] for text in QUESTIONS[:4]])


def request_ranker(processor):
    said, ones = torch.ones(4, 4, len(SAID)), partial(torch.ones, dtype=torch.long)
    cues = [torch.rand(4, 3, 4, count) for count in (NUM_KIND_CUES, NUM_LOOK_CUES)]
    boxes = [torch.rand(4, 3, 4).sort().values, torch.ones(4, 3), ones(4, 3).bool(), torch.ones(4, 3)]
    inputs = RankerInputs(said, ones(4, 4, 2), ones(4, 4), ones(4, 2), ones(4).bool(), *cues, *boxes)
    settings = {"terms": ["mug"], "kinds": ["mug"], "num_links": 1, "text_size": 4, "hidden_size": 4}
    return build_model(askwell.RequestRankerModel, processor, settings), {"inputs": inputs}


MODELS = {
    "reply reader": reply_reader,
    "request parser": request_parser,
    "request ranker": request_ranker,
    "text classifier": text_classifier,
    "vision oracle": vision_oracle,
    "language questioner": language_questioner,
    "person labels": lambda processor: (
        build_model(askwell.PersonLabelModel, processor, {"text_size": 8}),
        {"embeddings": torch.randn(4, 8)},
    ),
    "vision guesser": vision_guesser,
    "vision questioner": vision_questioner,
    "adapter questioner": adapter_questioner,
    "seeing questioner": seeing_questioner,
    "text judge": text_judge,
    "answer probe": lambda _: (tiny_probe(), {"states": torch.randn(4, 32)}),
    "situations": lambda processor: (
        build_model(askwell.SituationModel, processor, {"feature_size": 8, "meaning_size": 8}),
        {"embeddings": torch.randn(4, 8)},
    ),
    "namer": lambda _: (tiny_namer(), {"embeddings": torch.randn(4, 8)}),
    "finder": finder,
    "questioner": questioner,
    "copying questioner": partial(questioner, copy_labels=True, coverage=True, concepts=3, output_size=4),
    "oracle": oracle,
    "relational oracle": partial(oracle, **RELATIONAL),
    "flat guesser": guesser,
    "bayes guesser": partial(guesser, tracker="bayes", **RELATIONAL),
    "dynamic discriminator": dynamic_discriminator,
    "static discriminator": static_discriminator,
}

PIPELINES = {
    "natural-vlm": ("visual-question-generation", save_vlm, {"num_questions": 3}),
    "game": ("guess-what", save_game, {"max_questions": 2, "num_candidates": 3, "confidence": 0.75}),
    "vision": ("guess-what", save_visual, {"max_questions": 2, "num_candidates": 3, "hint": "the red mug"}),
    "natural": ("visual-question-generation", save_natural, {"num_questions": 3}),
}
