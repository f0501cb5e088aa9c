import torch
from accelerate import Accelerator

from askwell.training.state import TrainingState


def test_a_state_saved_without_a_loss_scaler_resumes_in_float16(tmp_path):
    def fresh():
        task = torch.nn.Linear(2, 1)
        return TrainingState(task, Accelerator().prepare_optimizer(torch.optim.SGD(task.parameters())))

    saved, resumed = fresh(), fresh()
    saved.step, saved.optimizer.scaler = 3, None
    saved.save(tmp_path / "state.safetensors")
    resumed.optimizer.scaler = torch.amp.GradScaler("cpu", init_scale=128)
    resumed.restore(tmp_path / "state.safetensors")
    assert (resumed.step, resumed.optimizer.scaler.get_scale()) == (3, 128)
    assert resumed.task.weight.equal(saved.task.weight)
