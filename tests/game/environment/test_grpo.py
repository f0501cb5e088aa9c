import runpy
from pathlib import Path

import pytest
import torch
from tokenizers import Tokenizer, models, pre_tokenizers
from transformers import (
    AutoModelForImageTextToText,
    Idefics3Config,
    Idefics3ImageProcessorPil,
    Idefics3Processor,
    LlamaConfig,
    LlamaForCausalLM,
    PreTrainedTokenizerFast,
)

from askwell.game import Environment

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore:.*experimental")]

WORDS = ["<pad>", "<end>", "<unk>", "user:", "assistant:", "yes", "no", "left?", "top?", "big?", "1", "2", "3"]
TEMPLATE = (
    "{% for m in messages %}{{ m.role }}: {% if m.content is string %}{{ m.content }}{% else %}"
    "{% for part in m.content %}{{ part.text or '<image>' }}{% endfor %}{% endif %}<end> {% endfor %}assistant:"
)
SIZES = {"hidden_size": 16, "intermediate_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2}
TEXT = SIZES | {"vocab_size": len(WORDS), "bos_token_id": None, "eos_token_id": 1, "pad_token_id": 0}


def tiny_tokenizer():
    backend = Tokenizer(models.WordLevel({word: number for number, word in enumerate(WORDS)}, unk_token="<unk>"))
    backend.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    return PreTrainedTokenizerFast(
        tokenizer_object=backend, pad_token="<pad>", eos_token="<end>", chat_template=TEMPLATE
    )


def test_the_example_trains_a_tiny_vision_language_model(tmp_path):
    torch.manual_seed(0)
    side = {"longest_edge": 16}
    pixels = Idefics3ImageProcessorPil(size=side, max_image_size=side)
    processor = Idefics3Processor(pixels, tiny_tokenizer(), image_seq_len=1, chat_template=TEMPLATE)
    config = Idefics3Config(
        text_config=LlamaConfig(**TEXT | {"vocab_size": len(processor.tokenizer)}),
        vision_config=SIZES | {"image_size": 16, "patch_size": 8},
        image_token_id=processor.image_token_id,
        pad_token_id=0,
    )
    (before := AutoModelForImageTextToText.from_config(config)).save_pretrained(tmp_path)
    processor.save_pretrained(tmp_path)
    options = f"--model_name_or_path {tmp_path} --output_dir {tmp_path / 'run'} --use_cpu --bf16 false --max_steps 2"
    options += " --max_questions 2 --max_move_tokens 1 --learning_rate 0.01 --logging_steps 1 --report_to none"
    trainer = runpy.run_path(Path(__file__).parents[3] / "examples" / "grpo.py")["main"](options.split())
    steps = trainer.state.log_history[:2]
    assert all(f"rewards/{name}/mean" in step for step in steps for name in ("goal", "progressive"))
    assert any(step["rewards/informativeness/mean"] > 0 for step in steps)
    after = AutoModelForImageTextToText.from_pretrained(tmp_path / "run")
    assert not torch.equal(before.lm_head.weight, after.lm_head.weight)
    assert not torch.equal(*(next(each.model.vision_model.parameters()) for each in (before, after)))


def test_a_rollout_is_the_chat_templates_game_with_the_answers_masked(tmp_path, monkeypatch):
    from trl import GRPOConfig, GRPOTrainer

    from askwell.game import GrpoGames

    boxes = [{"xmin": x, "ymin": 0, "xmax": x + 20, "ymax": 20} for x in (0, 80)]
    scene = {"width": 100, "height": 100, "objects": [{"label": "dog", "box": box} for box in boxes]}
    games, tokenizer = GrpoGames(Environment([scene], send_image=False), games_per_scene=8), tiny_tokenizer()
    model, moves = LlamaForCausalLM(LlamaConfig(**TEXT)), iter([["left?", "<end>", "<pad>"], ["top?"], ["1", "<end>"]])

    def generate(input_ids, **_):
        move = torch.tensor(tokenizer.convert_tokens_to_ids(next(moves)))
        return torch.cat([input_ids, move.expand(len(input_ids), -1)], dim=1)

    monkeypatch.setattr(model, "generate", generate)
    config = GRPOConfig(tmp_path, use_cpu=True, bf16=False, report_to="none")
    trainer = GRPOTrainer(model, games.reward_funcs, config, games.dataset, processing_class=tokenizer)
    played = games.rollout_func(games.dataset[:]["prompt"], trainer)
    won, lost = played["won"].index(True), played["won"].index(False)
    expected = "left? <end> user: yes <end> assistant: top? <end> user: yes <end> assistant: 1 <end>"
    assert tokenizer.decode(played["completion_ids"][won]) == expected
    assert played["env_mask"][won] == [1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 1]
    rewards = {reward.__name__: reward(**played) for reward in games.reward_funcs}
    assert (rewards["goal"][won], rewards["goal"][lost], rewards["informativeness"][lost]) == (1.25, 0, 0.1)
