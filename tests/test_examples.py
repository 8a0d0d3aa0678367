"""Every public method is documented, and the examples in docstrings run on the starter."""

import doctest
import importlib
import inspect
import re
from pathlib import Path

import pytest

import lexgraph
from lexgraph import Lexicon
from lexgraph.output.answer import Answer
from lexgraph.output.figures import Picture, Plottable
from lexgraph.topics.neighbours import Neighbours
from lexgraph.topics.senses import Chain

PACKAGE = Path(lexgraph.__file__).parent
# pytest's own collection of doctests has no `lexicon` to give, so these are run here.
SOURCES = ("__init__.py", "lexicon.py", "topics/**/*.py", "explorer/**/*.py", "output/**/*.py")

METHODS = {name: method for name, method in vars(Lexicon).items() if not name.startswith("_") and name != "close"}
OTHERS = [
    lexgraph.open,
    Answer.to_frame,
    Plottable.plot,
    Picture.figure,
    Picture.save,
    Chain.plot,
    Chain.to_networkx,
    Neighbours.plot,
    Neighbours.to_networkx,
]
DOCUMENTED = METHODS | {function.__qualname__: function for function in OTHERS}
NEVER_RUN = {"backup", "restore", "server_stop"}
"""These stop the server."""


def doctests():
    for file in sorted(file for pattern in SOURCES for file in PACKAGE.glob(pattern)):
        name = ".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__")
        yield from (test for test in doctest.DocTestFinder().find(importlib.import_module(name)) if test.examples)


DOCTESTS = list(doctests())
ON_THE_GRAPH = [test for test in DOCTESTS if any("lexicon" in example.source for example in test.examples)]
PURE = [test for test in DOCTESTS if test not in ON_THE_GRAPH]


def sections(function):
    return dict(re.findall(r"^(\w+):\n((?:(?: {4}.*)?(?:\n|\Z))+)", inspect.getdoc(function), re.MULTILINE))


def run(test, **names):
    report = []
    test.globs.update(names)
    failed, _ = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS).run(test, out=report.append)
    assert not failed, "".join(report)


@pytest.mark.parametrize("name", DOCUMENTED)
def test_a_method_documents_its_arguments_result_and_example(name):
    function = DOCUMENTED[name]
    found, parameters = sections(function), list(inspect.signature(function).parameters)
    if function is not lexgraph.open:
        del parameters[0]
    assert sorted(re.findall(r"^ {4}\*{0,2}(\w+):", found.get("Args", ""), re.MULTILINE)) == sorted(parameters)
    assert "Returns" in found
    assert "Raises" in found or name not in METHODS
    examples = doctest.DocTestParser().get_examples(found["Example"])
    calls = [example for example in examples if f".{function.__name__}(" in example.source]
    assert calls
    assert name in NEVER_RUN or not all(call.options.get(doctest.SKIP) for call in calls)
    assert f"{function.__module__}.{function.__qualname__}" in [test.name for test in ON_THE_GRAPH]


@pytest.mark.parametrize("example", ON_THE_GRAPH, ids=lambda test: test.name.removeprefix("lexgraph."))
def test_an_example_runs_and_leaves_the_datasets_as_they_were(example, newcomer, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LEXGRAPH_HOME", str(newcomer))
    with lexgraph.open(newcomer) as lexicon:
        before = lexicon.datasets()
        try:
            run(example, lexicon=lexicon)
            assert lexicon.datasets().rows == before.rows
        finally:
            # One example that fails must not fail the next.
            while added := set(lexicon.datasets()["name"]) - set(before["name"]):
                lexicon.drop(min(added), force=True)


@pytest.mark.parametrize("example", PURE, ids=lambda test: test.name.removeprefix("lexgraph."))
def test_an_example_that_needs_no_graph_runs(example):
    run(example)
