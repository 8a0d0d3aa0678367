"""Write docs/reference.md from the command line's own help. A test fails when that page is stale."""

import inspect
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import typer

from lexgraph.cli.application import app

TARGET = Path(__file__).parents[1] / "docs" / "reference.md"
SHARED = ("--dataset", "--format", "--cypher", "--uri")
INTRODUCTION = """\
# Command reference

`scripts/write_reference.py` generates this page from the text of `lexgraph COMMAND --help`.
In CSV and JSON, an answer from a dataset also has the column `dataset`."""


def commands(group: Any, words: tuple[str, ...] = ()) -> Iterator[tuple[str, Any]]:
    """Each command with its full name, such as "load hte"."""
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, (*words, name))
        else:
            yield " ".join((*words, name)), command


def is_option(parameter: Any) -> bool:
    return parameter.param_type_name == "option"


def spelling(parameter: Any) -> str:
    """How a parameter is typed: `WORD`, `[WORDS]...`, `-k, --k N` or `--by cosine|neighbours`."""
    if not is_option(parameter):
        name = (parameter.metavar or parameter.name.upper()).strip("[]")
        name = name if parameter.required else f"[{name}]"
        return f"{name}..." if parameter.nargs == -1 else name
    names = ", ".join([*parameter.opts, *parameter.secondary_opts])
    if parameter.is_flag:
        return names
    if choices := parameter.type_descriptor.choices:
        return f"{names} {'|'.join(choices)}"
    value = "N" if parameter.type_descriptor.item_type is int else parameter.name.upper()
    return f"{names} {parameter.metavar or value}"


def default(parameter: Any) -> str:
    if parameter.required:
        return "required"
    if parameter.default is None:
        return ""
    if parameter.default is True:
        return "on"
    if parameter.default is False:
        return "off"
    return f"`{parameter.default}`"


def meaning(parameter: Any) -> str:
    low, high = parameter.min, parameter.max
    if low is not None and high is not None:
        return f"{parameter.help} From {low} to {high}."
    return parameter.help


def table(parameters: list[Any]) -> str:
    rows = [["Parameter", "Default", "Meaning"], ["---"] * 3]
    rows += [[f"`{spelling(parameter)}`", default(parameter), meaning(parameter)] for parameter in parameters]
    return "\n".join("| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |" for row in rows)


def section(name: str, command: Any) -> Iterator[str]:
    """A command's heading, usage, description and parameters, as paragraphs."""
    own = [parameter for parameter in command.params if parameter.opts[0] not in SHARED]
    shared = [f"`{parameter.opts[0]}`" for parameter in command.params if parameter.opts[0] in SHARED]
    usage = [spelling(parameter) for parameter in own if not is_option(parameter)]
    usage += [spelling(parameter).split(", ")[-1] for parameter in own if is_option(parameter) and parameter.required]
    yield f"## {name}"
    yield "    " + " ".join(["lexgraph", name, *usage, "[OPTIONS]"])
    yield inspect.cleandoc(command.help)
    if own:
        yield table(own)
    yield f"Shared options: {', '.join(shared)}."


def reference() -> str:
    program = typer.main.get_command(app)
    by_name = dict(sorted(commands(program), key=lambda item: item[0]))
    links = [f"[{name}](#{name.replace(' ', '-')})" for name in by_name]
    shared = {parameter.opts[0]: parameter for command in by_name.values() for parameter in command.params}
    paragraphs = [
        INTRODUCTION,
        " ·\n".join(links),
        "## Shared options",
        "Each command says which of these it takes. `lexgraph --version` prints the version.",
        table([shared[name] for name in SHARED]),
    ]
    for name, command in by_name.items():
        paragraphs += section(name, command)
    return "\n\n".join(paragraphs) + "\n"


if __name__ == "__main__":
    TARGET.write_text(reference(), encoding="utf-8", newline="\n")
