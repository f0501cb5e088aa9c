"""A tiny untrained checkpoint of the kind of natural-vlm, with its base models saved to folders."""

import torch
from tokenizers import Tokenizer, decoders, normalizers, pre_tokenizers
from tokenizers.models import WordLevel
from transformers import (
    BertConfig,
    BertModel,
    GPT2Config,
    GPT2LMHeadModel,
    Idefics3Config,
    Idefics3ForConditionalGeneration,
    Idefics3ImageProcessorPil,
    Idefics3Processor,
    LlamaConfig,
    LlamaForCausalLM,
    PreTrainedTokenizerFast,
)

import askwell
from askwell.core.records import Scene
from askwell.models.checkpoint import Checkpoint
from askwell.models.pretrained.natural.language_model import describe_base
from askwell.models.pretrained.natural.prompts import DescribedState
from tests.tiny_text import tiny_listening
from tests.tiny_vision import FEATURE_SIZE, tiny_detector, tiny_image_text

WORDS = [
    "<unk>",
    "?",
    "Photo",
    ":",
    ",",
    "Q",
    "A",
    "Ask",
    "about",
    "Is",
    "Whose",
    "Where",
    "What",
    "is",
    "it",
    "the",
    "this",
    "he",
    "dog",
    "cat",
    "mug",
    "person",
    "yours",
    "old",
    "new",
]
_LLAMA = {"hidden_size": 16, "intermediate_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2}
_CHAT = "{% for part in messages[0].content %}{{ part.text if part.text else '<image>' }} {% endfor %}"


def tiny_tokenizer(**settings):
    backend = Tokenizer(WordLevel({word: number for number, word in enumerate(WORDS)}, unk_token="<unk>"))
    backend.normalizer, backend.pre_tokenizer = normalizers.NFC(), pre_tokenizers.Whitespace()
    backend.decoder = decoders.WordPiece(cleanup=True)
    return PreTrainedTokenizerFast(tokenizer_object=backend, pad_token="<unk>", **settings)


def tiny_language_model(folder, kind="llama"):
    """A `llama`, a `gpt2`, whose layers are transposed and whose positions are absolute, or a model of `images`."""
    torch.manual_seed(0)
    tokenizer, sizes = tiny_tokenizer(), {"vocab_size": len(WORDS) + 8, "bos_token_id": None, "eos_token_id": None}
    text = LlamaConfig(**_LLAMA, **sizes, initializer_range=0.2)
    if kind == "images":
        side = {"longest_edge": 16}
        pixels = Idefics3ImageProcessorPil(size=side, max_image_size=side, do_image_splitting=False)
        tokenizer = Idefics3Processor(
            pixels, tiny_tokenizer(eos_token="<end_of_utterance>"), image_seq_len=1, chat_template=_CHAT
        )
        vision = _LLAMA | {"image_size": 16, "patch_size": 8, "initializer_range": 0.2}
        image = tokenizer.image_token_id
        config = Idefics3Config(text_config=text, vision_config=vision, image_token_id=image, pad_token_id=0)
        model = Idefics3ForConditionalGeneration(config)
    elif kind == "gpt2":
        model = GPT2LMHeadModel(GPT2Config(n_embd=16, n_layer=2, n_head=2, **sizes, initializer_range=0.2))
    else:
        model = LlamaForCausalLM(LlamaConfig(**_LLAMA, **sizes | {"vocab_size": len(WORDS)}, initializer_range=0.2))
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)


def tiny_encoder(folder):
    torch.manual_seed(0)
    BertModel(BertConfig(**_LLAMA, vocab_size=len(WORDS), initializer_range=0.2)).save_pretrained(folder)
    tiny_tokenizer().save_pretrained(folder)
    return str(folder)


def tiny_adapter(base, **settings):
    """Its second matrices aren't zero, so it differs from its base."""
    config = askwell.AdapterQuestionerConfig(**describe_base(base, None, 1), rank=2, alpha=2, **settings)
    model = askwell.AdapterQuestionerModel(config)
    for _, up in model.adapter:
        torch.nn.init.normal_(up.weight, std=0.1)
    return model.eval()


def tiny_judge(encoder, **settings):
    config = askwell.TextJudgeConfig(encoder=encoder, feature_size=16, hidden_size=8, **settings)
    return askwell.TextJudgeModel(config).eval()


def tiny_probe():
    repertoire = {
        "gentle": ["What helped?"],
        "wistful": ["What do you miss about him?"],
        "adult": ["What is he like?", "What next?"],
        "child": ["What else can you see?"],
    }
    return askwell.AnswerProbeModel(askwell.AnswerProbeConfig(repertoire=repertoire, feature_size=16)).eval()


def tiny_namer(image_text="", groups=("animal: dog, dog, cat", ": mug"), **settings):
    config = askwell.NamerConfig(
        image_text_model=image_text, feature_size=FEATURE_SIZE, groups=list(groups), **settings
    )
    return askwell.NamerModel(config).eval()


def seeing(*words, **known):
    """A state whose photo is known by these words."""
    return DescribedState(Scene(1, 1), seen=words, **known)


def save_seeing_vlm(folder):
    """Like the shipped checkpoint, it has a base that sees the pixels, and neither a namer nor a detector."""
    checkpoint = Checkpoint.load(save_vlm(folder, "images"))
    del checkpoint.models["namer"]
    checkpoint.processor.detector, checkpoint.models["questioner"].config.description_length = None, 4
    checkpoint.save(folder / "seeing")
    return str(folder / "seeing")


def save_vlm(folder, kind="llama"):
    """Its judges rule nothing out, so that it always has a question."""
    encoder, selection = tiny_encoder(folder / "encoder"), {"width": 128, "depth": 2, "least": {}, "sameness": 0.99}
    models = {
        "questioner": tiny_adapter(
            tiny_language_model(folder / "base", kind), selection=selection, max_question_length=6
        ),
        "namer": tiny_namer(tiny_image_text(folder / "siglip")["id"], scale=10),
        "fit_judge": tiny_judge(encoder, reads_prompt=True),
        **{role: tiny_judge(encoder) for role in ("screen", "dynamic_discriminator", "static_discriminator")},
        **tiny_listening(encoder),
    }
    processor = askwell.AskwellProcessor.build([], {}, detector=tiny_detector(folder / "detector"))
    Checkpoint(processor, models).save(folder / "vlm")
    return str(folder / "vlm")
