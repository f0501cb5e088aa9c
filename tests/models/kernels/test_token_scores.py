import torch

from askwell.models._kernels.token_scores import rate_choices
from askwell.models.recurrent.questioner.rules import FORBIDDEN


def test_values_and_gradients_are_those_of_a_categorical_distribution():
    torch.manual_seed(0)
    logits = torch.randn(300, 11, dtype=torch.float64)
    logits[:, 0] = FORBIDDEN
    logits.requires_grad_()
    chosen, weights = torch.randint(1, 11, (300,)), torch.randn(2, 300, dtype=torch.float64)
    plain = torch.distributions.Categorical(logits=logits)

    found = torch.stack(rate_choices(logits.clone(), chosen))
    expected = torch.stack([plain.log_prob(chosen), plain.entropy()])

    torch.testing.assert_close(found, expected)
    torch.testing.assert_close(*(torch.autograd.grad(each, logits, weights) for each in (found, expected)))
