"""Every name, call, command, option, recipe and recipe key that a release's docs show is still offered."""

import ast
import inspect
from importlib import import_module
from operator import attrgetter
from pathlib import Path

import typer
import yaml

from askwell.cli import command
from askwell.recipes import Recipe
from askwell.training.packaged import packaged_recipes

DOCUMENTED = yaml.safe_load(Path(__file__).with_name("documented.yaml").read_bytes())


def pairs(section):
    return [(group, word) for group, words in DOCUMENTED[section].items() for word in words.split()]


def test_names():
    for package, name in pairs("names"):
        assert attrgetter(name)(import_module(package)) is not None


def test_calls():
    for package, calls in DOCUMENTED["calls"].items():
        for text in calls:
            call = ast.parse(text, mode="eval").body
            signature = inspect.signature(attrgetter(ast.unparse(call.func))(import_module(package)))
            signature.bind(*call.args, **{keyword.arg: None for keyword in call.keywords})


def test_commands_and_options():
    root = typer.main.get_command(command)
    for name, options in DOCUMENTED["commands"].items():
        found = root
        for word in name.split():
            found = found.get_command(None, word)
        offered = {flag for option in found.params for flag in option.opts + option.secondary_opts}
        assert set(options.split()) - offered == set(), name


def test_recipes():
    assert {f"{folder}/{name}" for folder, name in pairs("recipes")} - set(packaged_recipes()) == set()


def keys_in(node, definitions, place=""):
    """The dotted keys of a JSON schema. A stage goes by its kind, and lists and mappings add nothing to a key."""
    if "$ref" in node:
        node = definitions[node["$ref"].rpartition("/")[2]]
    if kind := node.get("properties", {}).get("kind", {}).get("const"):
        place = f"{kind}."
    for key, inner in node.get("properties", {}).items():
        yield place + key
        yield from keys_in(inner, definitions, f"{place}{key}.")
    members = [node.get("items"), node.get("additionalProperties"), *node.get("patternProperties", {}).values()]
    for inner in [*members, *node.get("anyOf", ()), *node.get("oneOf", ())]:
        if isinstance(inner, dict):
            yield from keys_in(inner, definitions, place)


def test_recipe_keys():
    schema, training = Recipe.model_json_schema(), DOCUMENTED["training_stages"].split()
    wanted = {*DOCUMENTED["recipe_keys"].split(), *(f"{kind}.kind" for kind in DOCUMENTED["stage_keys"])}
    wanted |= {f"{kind}.{key}" for kind, key in pairs("stage_keys")}
    wanted |= {f"{kind}.{key}" for kind in training for key in DOCUMENTED["training_keys"].split()}
    assert wanted - set(keys_in(schema, schema["$defs"])) == set()
