"""The manual's `sh` and `python` blocks run, and it names every command and option."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from lexgraph.cli import app

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
RUNNERS = {"sh": ["bash", "-euc"], "python": [sys.executable, "-c"]}
MANUAL = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)


def blocks(page, *languages):
    found = re.findall(r"^```(\w*)\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)
    return [(language, text) for language, text in found if language in languages]


@pytest.fixture(scope="module")
def newcomer(own_home):
    """The environment of someone who has just run the demo."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"LEXGRAPH_HOME": str(own_home), "PATH": path, "BROWSER": "true"}
    shown = subprocess.run(["lexgraph", "demo"], env=environment, check=True, capture_output=True, encoding="utf-8")
    return environment, shown.stdout


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, *RUNNERS)], ids=lambda page: page.name)
def test_a_pages_examples_run(newcomer, page, tmp_path):
    scripts = blocks(page, *RUNNERS)
    if "lexgraph load" in str(scripts):
        scripts.append(("sh", "lexgraph use starter-senses; lexgraph use starter-vectors"))
    for language, script in scripts:
        done = subprocess.run(
            [*RUNNERS[language], script], env=newcomer[0], cwd=tmp_path, capture_output=True, timeout=400
        )
        assert done.returncode == 0, done.stderr.decode()


def test_the_readme_shows_what_the_demo_prints(newcomer):
    printed = {line.rstrip() for line in newcomer[1].splitlines()}
    shown = [line for line in blocks(PAGES[0], "text")[0][1].splitlines() if line != "…"]
    assert len(shown) > 15
    assert [line for line in shown if line not in printed] == []


def commands(group, words=()):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, (*words, name))
        else:
            yield " ".join((*words, name)), command


def test_every_command_and_option_is_in_the_manual():
    missing = []
    for name, command in commands(typer.main.get_command(app)):
        options = [parameter.opts for parameter in command.params if parameter.opts[0].startswith("-")]
        missing += [name] * (f"lexgraph {name}" not in MANUAL and f"`{name}" not in MANUAL)
        missing += [f"{name} {names[0]}" for names in options if not any(re.search(rf"{n}\b", MANUAL) for n in names)]
    assert missing == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(encoding="utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
