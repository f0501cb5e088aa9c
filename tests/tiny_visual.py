"""A tiny `game-vision`, on tiny frozen models."""

import torch
from tokenizers import Tokenizer, pre_tokenizers
from tokenizers.models import WordLevel
from transformers import BertConfig, BertModel, PreTrainedTokenizerFast

from askwell import AskwellProcessor, VisionGuesserModel, VisionOracleModel, VisionQuestionerModel
from askwell.game.english.nouns import words_of
from askwell.models.building import build_model
from askwell.models.checkpoint import Checkpoint
from askwell.writers.forms import FORMS
from tests.tiny_vision import tiny_finder

TEXT_SIZE, APPEARANCE_SIZE = 16, 8
SIZES = {
    VisionOracleModel: {"text_size": TEXT_SIZE, "appearance_size": APPEARANCE_SIZE, "hidden_size": 8, "num_layers": 1},
    VisionGuesserModel: {"text_size": TEXT_SIZE, "hidden_size": 4},
    VisionQuestionerModel: {"forms": [form.text for form in FORMS], "hidden_size": 8},
}


def tiny_text_encoder(folder):
    torch.manual_seed(0)
    words = dict.fromkeys(["<pad>", "<unk>", *words_of(" ".join(form.filled("dog cat mug zebra") for form in FORMS))])
    backend = Tokenizer(WordLevel({word: number for number, word in enumerate(words)}, unk_token="<unk>"))
    backend.pre_tokenizer = pre_tokenizers.Whitespace()
    PreTrainedTokenizerFast(tokenizer_object=backend, pad_token="<pad>").save_pretrained(folder)
    sizes = {"hidden_size": TEXT_SIZE, "intermediate_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1}
    BertModel(BertConfig(vocab_size=len(words), **sizes)).save_pretrained(folder)
    return {"id": str(folder), "revision": None}


def tiny_visual(folder):
    finder, processor = tiny_finder(folder), AskwellProcessor.build((), {})
    frozen = {"text_encoder": tiny_text_encoder(folder / "bert"), "image_text_model": finder.config.image_text}
    models = {
        "questioner": build_model(VisionQuestionerModel, processor, SIZES[VisionQuestionerModel]),
        "oracle": build_model(VisionOracleModel, processor, SIZES[VisionOracleModel] | frozen),
        "guesser": build_model(VisionGuesserModel, processor, SIZES[VisionGuesserModel]),
        "finder": finder,
    }
    return Checkpoint(processor, {role: model.eval() for role, model in models.items()})


def save_visual(folder):
    tiny_visual(folder).save(folder / "visual")
    return str(folder / "visual")
