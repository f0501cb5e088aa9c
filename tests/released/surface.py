"""Everything that askwell offers by name: exports with their arguments, commands with their flags, and recipe keys."""

import inspect
from importlib import import_module

import typer

from askwell.cli import command

PACKAGES = ("askwell", "askwell.app", "askwell.cli", "askwell.data", "askwell.metrics", "askwell.vision")


def exports():
    for package in map(import_module, PACKAGES):
        for name in package.__all__:
            yield f"{package.__name__}.{name}"
            if callable(value := getattr(package, name)) and not name.endswith("Error"):
                for place, argument in enumerate(inspect.signature(value).parameters.values()):
                    if argument.kind == argument.POSITIONAL_OR_KEYWORD:
                        yield f"{package.__name__}.{name}({place}: {argument.name})"
                    if not name.endswith("Config") and argument.kind == argument.KEYWORD_ONLY:
                        yield f"{package.__name__}.{name}({argument.name}=)"


def flags(group=None, name="askwell"):
    group = group or typer.main.get_command(command)
    yield from (f"{name} {flag}" for option in group.params for flag in option.opts + option.secondary_opts)
    for word, inner in getattr(group, "commands", {}).items():
        yield from flags(inner, f"{name} {word}")


def recipe_keys():
    schema = inspect.getmodule(import_module("askwell").train).Recipe.model_json_schema()

    def walk(node, place):
        if "$ref" in node:
            node = schema["$defs"][node["$ref"].rpartition("/")[2]]
            place += node.get("properties", {}).get("kind", {}).get("const", "")
        for key, inner in node.get("properties", {}).items():
            yield f"{place}.{key}"
            yield from walk(inner, f"{place}.{key}.")
        members = [node.get("items"), node.get("additionalProperties"), *node.get("patternProperties", {}).values()]
        for inner in [*members, *node.get("anyOf", ()), *node.get("oneOf", ())]:
            if isinstance(inner, dict):
                yield from walk(inner, place)

    return (key.replace("..", ".") for key in walk(schema, "recipe"))


def surface():
    return sorted({*exports(), *flags(), *recipe_keys()})
