"""The explorer's pages on the full graph: the wait for a page's first content, and then for its slow sections."""

import html
import re
import statistics
from collections.abc import Iterator
from pathlib import Path

import requests

import lexgraph
from benchmarks import inputs
from benchmarks.timing import timed

_ROUNDS = 5
_PAGES = {
    "the first page": "/",
    "suggestions": "/suggestions?text={start}",
    "a word": "/word?word={word}",
    "a word of 1,000 senses": "/word?word=thousand",
    "a search": "/search?text={start}",
    "two words": "/compare?word={word}&other=game",
    "the top of the taxonomy": "/concept",
    "a concept": "/concept?code=02.02.02",
    "the most changed words": "/changed",
    "the flows": "/flows",
}


def _rows(site: str, session: requests.Session) -> Iterator[str]:
    def get(path: str) -> str:
        response = session.get(site + path)
        response.raise_for_status()
        return response.text

    words = iter(inputs.words(500)[len(inputs.HEADLINE) :])
    for name, form in _PAGES.items():
        # Each round is on another word. The first lets the server plan the queries.
        paths = [form.format(word=word, start=word[:3]) for word in (next(words) for _ in range(1 + _ROUNDS))]
        (cold, _), *laps = [timed(lambda path=path: get(path)) for path in paths]
        slow = [html.unescape(path) for path in re.findall('data-from="([^"]*)"', laps[-1][1])]
        rest = f"{timed(lambda slow=slow: list(map(get, slow)))[0]:.1f}" if slow else ""
        yield f"| {name} | {cold:.2f} | {statistics.median(seconds for seconds, _ in laps):.2f} | {rest} |"


def run(home: Path) -> None:
    with lexgraph.open(home) as lexicon, requests.Session() as session:
        session.trust_env = False
        site = lexicon.explore(port=0, open=False)
        print("\n| seconds | first content, the first time | and after that | slow sections |\n|---|---|---|---|")
        for row in _rows(site[0]["url"].rstrip("/"), session):
            print(row, flush=True)
        site.stop()
