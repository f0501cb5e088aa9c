"""A shipped checkpoint on pretrained models of the real shapes with random weights, which need no download."""

import json
import re
import shutil
from functools import partial
from itertools import chain, islice, product
from pathlib import Path
from string import ascii_lowercase
from typing import Any

import torch
import transformers as hf
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, processors

import askwell
from askwell.models.pretrained.natural.language_model import describe_base

_CHAT = "{% for part in messages[0].content %}{{ part.text if part.text else '<image>' }} {% endfor %}"
_REVISION = re.compile(r'"[0-9a-f]{40}"')


def on_random_bases(name: str, folder: Path, small: bool) -> str:
    """Copy the checkpoint `name` into `folder`, beside its bases. `small` ones have one layer and few words."""
    torch.manual_seed(0)
    copy = shutil.copytree(askwell.checkpoint(name), folder / name, copy_function=shutil.copyfile)
    for path in copy.rglob("*config.json"):
        text = _REVISION.sub("null", path.read_text(encoding="utf-8"))
        for id in (id for id in _BASES if f'"{id}"' in text):
            if not (base := folder / id).exists():
                for part in _BASES[id](small):
                    part.save_pretrained(base)
            text = text.replace(f'"{id}"', json.dumps(str(base)))
        path.write_text(text, encoding="utf-8")
    if isinstance(config := hf.AutoConfig.from_pretrained(copy), askwell.AdapterQuestionerConfig):
        config.update(describe_base(config.base_model, None, config.layers))
        config.selection["least"] = {}  # Or the judges would rule out its nonsense.
        askwell.AdapterQuestionerModel(config).save_pretrained(copy)
    return str(copy)


def _nouns() -> list[str]:
    return hf.AutoConfig.from_pretrained(Path(askwell.checkpoint("game-vision"), "finder")).nouns


def _tokenizer(size: int, length: int, template: str = "$A <end>") -> hf.PreTrainedTokenizerFast:
    """A token is a word. One in seven ends with `?`, so that a random language model ends its questions."""
    made_up = ("".join(word) + "?" * (n % 7 == 0) for n, word in enumerate(product(ascii_lowercase, repeat=4)))
    words = dict.fromkeys(chain(["<pad>", "<unk>"], " ".join(_nouns()).split(), made_up))
    ids = {word: number for number, word in enumerate([*islice(words, size - 1), "<end>"])}
    backend = Tokenizer(models.WordLevel(ids, unk_token="<unk>"))
    backend.pre_tokenizer, backend.decoder = pre_tokenizers.WhitespaceSplit(), decoders.WordPiece()
    backend.post_processor = processors.TemplateProcessing(single=template, special_tokens=[("<end>", size - 1)])
    return hf.PreTrainedTokenizerFast(tokenizer_object=backend, pad_token="<pad>", model_max_length=length)


def _depth(small: bool, layers: int = 12) -> dict[str, Any]:
    return {"num_hidden_layers": 1 if small else layers}


def _text(small: bool, layers: int, words: int) -> dict[str, Any]:
    ends = {"pad_token_id": 0, "bos_token_id": None, "eos_token_id": None}
    return _depth(small, layers) | ends | {"vocab_size": 2000 if small else words}


def _bert(width: int, layers: int, small: bool) -> list[Any]:
    config = hf.BertConfig(hidden_size=width, intermediate_size=4 * width, **_text(small, layers, 30522))
    return [hf.BertModel(config), _tokenizer(config.vocab_size, 512)]


def _detr(small: bool) -> list[Any]:
    resnet, layers = hf.ResNetConfig(depths=[1] * 4 if small else [3, 4, 6, 3]), 1 if small else 6
    config = hf.DetrConfig(backbone_config=resnet, encoder_layers=layers, decoder_layers=layers, num_labels=91)
    return [hf.DetrForObjectDetection(config), hf.DetrImageProcessorPil()]


def _owl(small: bool) -> list[Any]:
    model = hf.OwlViTForObjectDetection(
        hf.OwlViTConfig(text_config=_text(small, 12, 49408), vision_config=_depth(small))
    )
    for layer in (model.box_head.dense2, model.class_head.logit_shift, model.class_head.logit_scale):
        torch.nn.init.zeros_(layer.weight)  # Each box stays on its patch, so that there are objects to find.
    return [
        model,
        hf.OwlViTProcessor(hf.OwlViTImageProcessorPil(), _tokenizer(model.config.text_config.vocab_size, 16)),
    ]


def _siglip(small: bool) -> list[Any]:
    config = hf.SiglipConfig(text_config=_text(small, 12, 256000), vision_config=_depth(small))
    return [hf.SiglipModel(config), hf.SiglipImageProcessorPil(), _tokenizer(config.text_config.vocab_size, 64)]


def _smolvlm(small: bool) -> list[Any]:
    text = {"model_type": "llama", "hidden_size": 960, "intermediate_size": 2560, **_text(small, 32, 49280)}
    text |= {"num_attention_heads": 15, "num_key_value_heads": 5}
    vision = {"hidden_size": 768, "num_attention_heads": 12, "image_size": 512, "patch_size": 16, **_depth(small)}
    pixels = hf.Idefics3ImageProcessorPil(size={"longest_edge": 2048}, max_image_size={"longest_edge": 512})
    tokenizer = _tokenizer(text["vocab_size"] - 8, 8192, "$A")  # The processor adds its own tokens.
    processor = hf.Idefics3Processor(pixels, tokenizer, image_seq_len=64, chat_template=_CHAT)
    config = hf.SmolVLMConfig(
        text_config=text, vision_config=vision, scale_factor=4, image_token_id=processor.image_token_id, pad_token_id=0
    )
    return [hf.SmolVLMForConditionalGeneration(config), processor]


_BASES = {
    "HuggingFaceTB/SmolVLM2-500M-Video-Instruct": _smolvlm,
    "cross-encoder/ms-marco-MiniLM-L6-v2": partial(_bert, 384, 6),
    "facebook/detr-resnet-50": _detr,
    "google/owlvit-base-patch32": _owl,
    "google/siglip2-base-patch16-224": _siglip,
    "intfloat/e5-base-v2": partial(_bert, 768, 12),
    "sentence-transformers/all-MiniLM-L6-v2": partial(_bert, 384, 6),
}
