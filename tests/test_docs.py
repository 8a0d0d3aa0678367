"""The manual's `sh` and `python` blocks run, its links lead somewhere, and its reference matches the program."""

import os
import re
import runpy
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
import typer
from shell import Shell

from lexgraph.cli.application import app

ROOT = Path(__file__).parents[1]
README = ROOT / "README.md"
REFERENCE = ROOT / "docs" / "reference.md"
PAGES = [README, *sorted((ROOT / "docs").glob("*.md"))]
GENERATOR = runpy.run_path(str(ROOT / "scripts" / "write_reference.py"))
COMMANDS = dict(GENERATOR["commands"](typer.main.get_command(app)))


def blocks(page, *languages):
    found = re.findall(r"^```(\w*)\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)
    return [(language, text) for language, text in found if language in languages]


def run_line(shell, line):
    """Run a plain `lexgraph` line in this process, which is quick, and any other in bash."""
    unquoted = re.sub(r"\"[^\"$`]*\"|'[^']*'| #.*", "", line)
    if line.startswith("lexgraph ") and not re.search(r"[|&;<>$`*?~]", unquoted):
        shell(*shlex.split(line, comments=True)[1:])
        return
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(["bash", "-euc", line], env=os.environ | {"PATH": path}, capture_output=True, timeout=400)
    assert done.returncode == 0, done.stderr.decode()


@pytest.fixture
def reader(newcomer, tmp_path, monkeypatch):
    """The shell of someone who has just run the demo, in an empty folder. What a failed page loaded is dropped."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LEXGRAPH_HOME", str(newcomer))
    monkeypatch.setattr("webbrowser.open", lambda *_, **__: True)
    shell = Shell(newcomer)
    yield shell
    while loaded := [row["name"] for row in shell.json("datasets") if not row["name"].startswith("starter-")]:
        shell("drop", loaded[0], "--force")


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "sh", "python")], ids=lambda page: page.name)
def test_a_pages_examples_run_and_leave_the_datasets_as_they_were(reader, page):
    before = reader.json("datasets")
    for language, text in blocks(page, "sh", "python"):
        if language == "python":
            exec(compile(text, page.name, "exec"), {"__name__": "__main__"})
        else:
            for line in text.replace("\\\n", "").splitlines():
                run_line(reader, line)
    assert reader.json("datasets") == before


def test_the_readme_shows_what_the_demo_prints(reader):
    printed = {line.rstrip() for line in reader("demo").splitlines()}
    shown = [line for line in blocks(README, "text")[0][1].splitlines() if line != "…"]
    assert len(shown) > 15
    assert [line for line in shown if line not in printed] == []


def test_the_reference_is_up_to_date():
    assert REFERENCE.read_text(encoding="utf-8") == GENERATOR["reference"](), "Run scripts/write_reference.py."


@pytest.mark.parametrize("name", COMMANDS)
def test_each_option_has_help_and_stands_under_its_own_command(name):
    sections = dict(re.findall(r"^## (.*)\n((?:(?!## ).*\n)*)", REFERENCE.read_text(encoding="utf-8"), re.M))
    listed = " ".join(re.findall(r"^\| `[^`]*`|^Shared options: .*", sections[name], re.M))
    assert COMMANDS[name].help
    for parameter in COMMANDS[name].params:
        assert parameter.help, parameter.name
        if parameter.param_type_name == "option":
            assert {*parameter.opts, *parameter.secondary_opts} <= set(re.findall(r"-[\w-]+", listed))
        assert parameter.help.replace("|", r"\|") in sections[name] + sections["Shared options"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(encoding="utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
