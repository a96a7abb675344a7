"""Pins the public names, their arguments and the commands' flags.

interface.txt may gain lines, and a line may gain optional arguments. Nothing in it may go.
To see what it should hold now, run this file.
"""

import inspect
import re
from importlib import import_module
from pathlib import Path

import pytest
import typer

from flipsheet.cli.app import app

PINNED = Path(__file__).with_name("interface.txt")
DOCS = Path(__file__).parents[2] / "docs"
ENGINES = ("pygame", "pyglet", "arcade", "sfml")
MODULES = ("flipsheet", "flipsheet.images", *(f"flipsheet.engines.{each}" for each in ENGINES))
OPERATORS = ("__getitem__", "__contains__", "__iter__", "__len__")


def arguments(function):
    signature = inspect.signature(function)
    bare = [each.replace(annotation=each.empty) for each in signature.parameters.values()]
    # A parameter with an underscore is internal.
    public = [each for each in bare if each.name != "self" and not each.name.startswith("_")]
    return str(inspect.Signature(public))


def members(kind):
    """What flipsheet's own classes give it, and not an engine's or Python's."""
    ours = [each for each in kind.__mro__ if each.__module__.startswith("flipsheet")]
    names = {name for each in ours for name in (*vars(each), *inspect.get_annotations(each))}
    public = (n for n in names if not n.startswith("_") or (n in OPERATORS and getattr(kind, n)))
    return sorted(public)


def module_lines(name):
    module = import_module(name)
    for each in module.__all__:
        value = getattr(module, each)
        yield f"{name}.{each}" + (
            "" if each in ("CrowdEvents", "CrowdMember") else arguments(value)
        )
        for member in members(value) if inspect.isclass(value) else ():
            found = getattr(value, member, None)
            yield f"{name}.{each}.{member}" + (
                arguments(found) if inspect.isfunction(found) else ""
            )


def command_lines():
    main = typer.main.get_command(app)
    for name, command in {"": main, **main.commands}.items():
        for each in command.params:
            if each.param_type_name == "option":
                flags = " ".join(each.opts + each.secondary_opts)
                yield f"$ {name or 'flipsheet'} {flags}" + (
                    "" if each.required else f" = {each.default}"
                )


def pinned(pattern):
    return [line for line in PINNED.read_text().splitlines() if re.match(pattern, line)]


@pytest.mark.parametrize("module", ["flipsheet", "flipsheet.images"])
def test_the_library(module):
    assert list(module_lines(module)) == pinned(rf"{module}\.(?!images\.|engines\.)")


def test_the_engines(engine):
    module = f"flipsheet.engines.{engine}"
    assert list(module_lines(module)) == pinned(rf"{module}\.")


def test_the_commands():
    assert list(command_lines()) == pinned(r"\$")


def test_everything_public_is_in_the_docs():
    words = set(re.findall(r"[\w-]+", " ".join(p.read_text("utf-8") for p in DOCS.glob("*.md"))))
    names = {line.partition("(")[0].rpartition(".")[2] for line in pinned("flipsheet")}
    flags = {flag for line in pinned(r"\$") for flag in re.findall(r" (--?[a-z][\w-]*)", line)}
    assert (names | flags) - words - set(OPERATORS) == set()


if __name__ == "__main__":
    print(*(line for each in MODULES for line in module_lines(each)), *command_lines(), sep="\n")
