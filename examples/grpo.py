"""Train a vision-language model on the game with trl's GRPOTrainer. docs/environment.md explains the parts.

    accelerate launch examples/grpo.py --model_name_or_path HuggingFaceTB/SmolVLM-256M-Instruct \
        --scenes scenes.json --photos photos --use_peft --lora_target_modules q_proj v_proj --output_dir runs/grpo

It takes every option of trl's GRPOConfig and ModelConfig.
"""

from dataclasses import dataclass

from transformers import AutoProcessor
from trl import GRPOConfig, GRPOTrainer, ModelConfig, TrlParser, get_peft_config

from askwell.game import Environment, GrpoGames


@dataclass
class GameArguments:
    scenes: str | None = None
    photos: str | None = None
    max_questions: int = 5
    max_move_tokens: int = 64


def main(arguments: list[str] | None = None) -> GRPOTrainer:
    game, config, model = TrlParser((GameArguments, GRPOConfig, ModelConfig)).parse_args_and_config(arguments)
    env = Environment(game.scenes, game.photos, max_questions=game.max_questions, number_questions=False)
    games = GrpoGames(env, max_move_tokens=game.max_move_tokens, seed=config.seed)
    processor = AutoProcessor.from_pretrained(model.model_name_or_path, do_image_splitting=False)
    trainer = GRPOTrainer(
        model=model.model_name_or_path,
        processing_class=processor,
        args=config,
        peft_config=get_peft_config(model),
        train_dataset=games.dataset,
        rollout_func=games.rollout_func,
        reward_funcs=games.reward_funcs,
    )
    trainer.train()
    trainer.save_model()
    return trainer


if __name__ == "__main__":
    main()
