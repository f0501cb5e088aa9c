"""Loads a vision-language model's processor without its video part, which would need torchvision."""

from collections.abc import Mapping
from typing import Any

from transformers import PROCESSOR_MAPPING, Idefics3Processor, PreTrainedConfig


def load_processor(model_id: str, config: PreTrainedConfig, options: Mapping[str, Any]) -> Any:
    """The processor of images and text. SmolVLM's own insists on video, and writes images just as Idefics3's does."""
    stock: Any = Idefics3Processor if config.model_type == "smolvlm" else PROCESSOR_MAPPING[type(config)]

    class WithoutVideo(stock):
        @classmethod
        def get_attributes(cls) -> list[str]:
            return [name for name in stock.get_attributes() if name != "video_processor"]

    return WithoutVideo.from_pretrained(model_id, **options)
