"""One recipe with every kind of training: supervised, policy gradient and adversarial."""

from tests.training.natural_recipes import natural_stages
from tests.training.recipes import game_stages


def all_kinds_of_stages(folder):
    stages = game_stages(folder) | natural_stages(folder)
    stages["vocabulary"]["questions"] += [f"{folder}/natural.csv", f"{folder}/descriptive.csv"]
    discriminator = {"games": stages["simulate"]["file"], "config": {"changes": {"hidden_size": 8}}}
    stages["play"] |= {"together": ["guesser", "oracle"], "discriminator": discriminator}
    stages["play"]["rewards"] |= {"kl": {"weight": 0.1}, "humanlike": {}}
    return stages
