"""A tiny random model of each family that the manual lists, through training and the pipeline."""

import json

import pytest
import torch
import transformers
from transformers import AutoConfig, AutoModelForImageTextToText, pipeline

import askwell
from askwell.models.pretrained.natural.decoding import search
from askwell.models.pretrained.natural.passes import predict
from tests.tiny_vision import noise_photo
from tests.tiny_vlm import WORDS, tiny_tokenizer
from tests.training.recipes import log_of, write_recipe

TEXT = {"hidden_size": 16, "intermediate_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2}
DECODER = TEXT | {"num_key_value_heads": 2, "vocab_size": len(WORDS) + 8, "initializer_range": 0.2}
DECODER |= dict.fromkeys(["bos_token_id", "eos_token_id", "pad_token_id"])
SIGLIP = TEXT | {"image_size": 16, "patch_size": 8}


def chat(image):
    return "{% for part in messages[0].content %}{{ part.text if part.text else '" + image + "' }} {% endfor %}"


def smolvlm(kind):
    side, marks = {"longest_edge": 16}, ["<image>", "<fake_token_around_image>", "<global-img>", "<end_of_utterance>"]
    pixels = transformers.Idefics3ImageProcessorPil(size=side, max_image_size=side, do_image_splitting=False)
    tokenizer = tiny_tokenizer(extra_special_tokens=marks)
    config = {"text_config": DECODER | {"model_type": "llama"}, "vision_config": SIGLIP, "pad_token_id": 0}
    config["image_token_id"] = tokenizer.convert_tokens_to_ids("<image>")
    return config, tokenizer, pixels, chat("<image>"), {"image_seq_len": 1}


def gemma(kind):
    marks = {"boi_token": "<start_of_image>", "eoi_token": "<end_of_image>", "image_token": "<image_soft_token>"}
    tokenizer = tiny_tokenizer(extra_special_tokens=marks)
    config = {"text_config": DECODER | {"head_dim": 8, "sliding_window": 4}, "vision_config": SIGLIP}
    config |= {"mm_tokens_per_image": 1} | {f"{x}_index": tokenizer.convert_tokens_to_ids(marks[x]) for x in marks}
    pixels = transformers.Gemma3ImageProcessorPil(size={"height": 16, "width": 16})
    return config, tokenizer, pixels, chat(marks["boi_token"]), {"image_seq_length": 1}


def qwen(kind):
    marks = {"vision_start": "<|vision_start|>", "image": "<|image_pad|>", "vision_end": "<|vision_end|>"}
    tokenizer = tiny_tokenizer(extra_special_tokens=[*marks.values(), "<|video_pad|>"])
    rope = {"rope_type": "default", "rope_theta": 1e4, "mrope_section": [2, 1, 1], "partial_rotary_factor": 1.0}
    text = DECODER | {"rope_parameters": rope} | ({} if kind == "qwen2_5_vl" else {"head_dim": 8})
    vision = {"depth": 1, "hidden_size": 16, "intermediate_size": 32, "num_heads": 2, "out_hidden_size": 16}
    vision |= {"patch_size": 8, "num_position_embeddings": 16, "deepstack_visual_indexes": [0], "window_size": 16}
    if kind == "qwen3_5":
        text |= {"layer_types": ["linear_attention", "full_attention"], "linear_key_head_dim": 8}
        text |= {"linear_value_head_dim": 8, "linear_num_key_heads": 2, "linear_num_value_heads": 2}
    config = {f"{name}_token_id": tokenizer.convert_tokens_to_ids(mark) for name, mark in marks.items()}
    pixels = transformers.Qwen2VLImageProcessorPil(patch_size=8, size={"shortest_edge": 256, "longest_edge": 1024})
    return config | {"text_config": text, "vision_config": vision}, tokenizer, pixels, chat("".join(marks.values())), {}


FAMILIES = {"idefics3": smolvlm, "smolvlm": smolvlm, "gemma3": gemma} | dict.fromkeys(
    ["qwen2_5_vl", "qwen3_vl", "qwen3_5"], qwen
)


@pytest.mark.slow
@pytest.mark.parametrize("kind", FAMILIES)
def test_it_learns_from_photos_and_asks_about_one(tmp_path, kind):
    torch.manual_seed(0)
    config, tokenizer, pixels, template, settings = FAMILIES[kind](kind)
    model = AutoModelForImageTextToText.from_config(AutoConfig.for_model(kind, **config))
    tokenizer.chat_template = template
    for part in (model, tokenizer, pixels):
        part.save_pretrained(base := tmp_path / "base")
    (base / "processor_config.json").write_text(json.dumps(settings))
    noise_photo().save(tmp_path / "1.png")
    (tmp_path / "q.csv").write_text("image_id,question\n1,Whose dog is this?\n")

    common = {
        "train": [{"questions": str(tmp_path / "q.csv"), "photos": str(tmp_path)}],
        "batch_size": 1,
        "log_every": 1,
    }
    adapter = {"changes": {"base_model": str(base), "description_length": 3, "max_question_length": 6}}
    stages = {
        "learn": {"kind": "likelihood", "config": adapter, "steps": 15, "optimizer": {"learning_rate": 0.02}} | common,
        "reinforce": {"kind": "reinforce", "rewards": {"bleu": {}, "kl": {}}, "samples": 2, "steps": 1} | common,
        "selection": {"kind": "selection", "selection": {"width": 8, "depth": 1, "fluency": 1}},
    }
    askwell.train(write_recipe(tmp_path, stages))

    first, *_, last = log_of(tmp_path / "run", "learn")
    assert last["loss"] < first["loss"]
    ask = pipeline("visual-question-generation", model=str(tmp_path / "run"), device="cpu")
    [best], [prompt] = ask(noise_photo()), ask.model.prompts([ask.preprocess(noise_photo())])
    [drafts] = search(ask.model.base, [prompt], 8, 1)
    assert prompt.message and best["question"] in [ask.model.base.text_of(draft.tokens) for draft in drafts]
    for tokens, log_probs in drafts:  # The search, with its cache, agrees with one plain pass.
        logits = predict(ask.model.base, [[(prompt, tokens)]]).logits
        assert logits.log_softmax(-1)[range(len(tokens)), tokens].sum().item() == pytest.approx(
            sum(log_probs), abs=1e-2
        )
