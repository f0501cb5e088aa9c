"""Time both photo pipelines and the adapter's training at real sizes, with random weights and no network.

python benchmarks/pretrained_speed.py {game,natural,adapter} [--device cuda] [--small]
"""

import argparse
import json
import tempfile
from pathlib import Path

import numpy as np
import torch
from PIL import Image
from random_bases import on_random_bases
from self_play import timed
from transformers import AutoModel, pipeline
from transformers.utils import logging

import askwell
from askwell.core.tokens import NO_ANSWER
from askwell.data import Scene

TASKS = {"game": ("guess-what", "game-vision"), "natural": ("visual-question-generation", "natural-vlm")}
SCENES, SAMPLES = 6, 4
"""Photos in a REINFORCE step of `natural-vlm`'s recipe, and questions drawn about each."""


def new_photos(count: int) -> list[Image.Image]:
    """Blotches of colour. No two are alike, so no cache helps."""
    blotches = np.random.randint(256, size=(count, 12, 16, 3), dtype=np.uint8)
    return [Image.fromarray(each).resize((640, 480)) for each in blotches]


def time_pipeline(task: str, model: str, device: torch.device, count: int) -> dict[str, object]:
    """Photos a second from pixels to the first questions, after a warm-up of each way."""
    # Random models are sure of no box, so the finder keeps as many as it may.
    run, outputs = pipeline(task, model=model, device=device, batch_size=count, detection_threshold=0), []
    run(new_photos(count))
    run(*new_photos(1))
    singles, batch = new_photos(count), new_photos(count)
    one_by_one = count / timed(lambda: [run(photo) for photo in singles])
    as_a_batch = count / timed(lambda: outputs.extend(run(batch)))
    asking = sum(bool(each["question"] if isinstance(each, dict) else each) for each in outputs)
    speeds = {"one_by_one": one_by_one, "as_a_batch": as_a_batch}
    return {"photos_per_second": speeds, "ratio": as_a_batch / one_by_one, "photos": count, "with_a_question": asking}


def time_adapter(model: str, device: torch.device, count: int) -> dict[str, object]:
    """Seconds for the halves of a REINFORCE step, on photos that it has seen. The update is also a likelihood step."""
    policy = AutoModel.from_pretrained(model).to(device)
    optimizer = torch.optim.AdamW(policy.parameters(), lr=5e-5)
    scenes = [Scene(*photo.size, image=photo) for photo in new_photos(count) for _ in range(SAMPLES)]
    drawn = []

    @torch.no_grad()
    def draw() -> None:
        drawn.append(policy.roll_out(scenes, [()] * len(scenes))[:, None])

    def update() -> None:
        answers = torch.full_like(drawn[-1][..., 0], NO_ANSWER)
        rollout = askwell.Rollout(scenes=scenes, questions=drawn[-1], answers=answers, decode=policy.decode)
        policy.score(rollout).log_probs.mean().neg().backward()
        optimizer.step()
        optimizer.zero_grad()

    is_mixed = device.type == "cuda"
    mixed = torch.autocast(device.type, torch.bfloat16, enabled=is_mixed)
    rounds = [{work.__name__: timed(mixed(work)) for work in (draw, update)} for _ in range(4)]
    seconds = {name: min(each[name] for each in rounds[1:]) for name in rounds[0]}
    return {"seconds": seconds, "questions": len(scenes), "precision": "bf16" if is_mixed else "fp32"}


def main() -> None:
    """Run one of the timings, and print its figures as JSON."""
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("work", choices=[*TASKS, "adapter"])
    parser.add_argument("--device", type=torch.device, default="cpu")
    parser.add_argument("--small", action="store_true", help="rehearse with models of one layer and two photos")
    settings = parser.parse_args()
    np.random.seed(0)
    logging.disable_progress_bar()
    task, name = TASKS.get(settings.work, TASKS["natural"])
    with tempfile.TemporaryDirectory() as folder:
        with settings.device:  # A GPU draws the weights much sooner.
            model = on_random_bases(name, Path(folder), settings.small)
        if settings.work == "adapter":
            figures = time_adapter(model, settings.device, 2 if settings.small else SCENES)
        else:
            figures = time_pipeline(task, model, settings.device, 2 if settings.small else 16)
    print(
        json.dumps(
            json.loads(json.dumps(figures), parse_float=lambda x: round(float(x), 3)) | {"small": settings.small}
        )
    )


if __name__ == "__main__":
    main()
