"""The public datasets that `fetch` knows: where each is, how large, and on what terms."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from lexgraph.model import citations
from lexgraph.model.choices import Kind

WIKTIONARY = "wiktionary"
SMALL_SOURCES = ("hte-sheets", "norms")
"""What `demo` offers to fetch."""


class Source(NamedTuple):
    name: str
    kind: Kind
    about: str
    url: str
    """A zip, a folder whose files are those that `checksums` names, or a language's folder at kaikki.org."""
    size: str
    terms: str
    citation: str
    checksums: Mapping[str, str]
    """The SHA-256 of each file that is known, by its path in the folder or below the zip's top folder."""
    sheets: str = ""
    """The folder of the zip that holds the sheets."""
    optional: tuple[str, ...] = ()
    """Files that the folder may lack. The loader then says what was left out."""

    @property
    def is_zip(self) -> bool:
        return self.url.endswith(".zip")

    @property
    def file_name(self) -> str:
        return self.url.rpartition("/")[2]


_HISTWORDS = {
    "eng-all": "English books",
    "eng-fiction-all": "English fiction",
    "fre-all": "French books",
    "ger-all": "German books",
    "chi-sim-all": "Chinese books",
    "coha-word": "American English (COHA), word forms",
    "coha-lemma": "American English (COHA), lemmas",
}


def _histwords(name: str, about: str, file: str, size: str) -> Source:
    terms = (
        "HistWords is by Hamilton, Leskovec & Jurafsky (2016). Cite them; "
        "their terms are at https://nlp.stanford.edu/projects/histwords/"
    )
    url = f"https://snap.stanford.edu/historical_embeddings/{file}"
    return Source(name, "vectors", about, url, size, terms, citations.HISTWORDS, {})


def is_histwords(name: str) -> bool:
    """Whether a folder or zip is named as one of HistWords' own, and is not just in its layout.

    >>> [is_histwords(name) for name in ("eng-all", "HistWords", "my-novels")]
    [True, True, False]
    """
    return name.lower() in _HISTWORDS or name.lower().startswith("histwords")


def _checksums(name: str) -> dict[str, str]:
    """Read a list as `sha256sum` writes it."""
    lines = (Path(__file__).with_name("checksums") / f"{name}.sha256").read_text("utf-8").splitlines()
    return {path: digest for digest, path in (line.split("  ", 1) for line in lines)}


@cache
def sources() -> dict[str, Source]:
    known = [
        Source(
            "hte-sheets",
            "senses",
            "Dated senses of 500 common words (Ramiro et al. 2018)",
            "https://github.com/chrisramiro/algorithmlexicon/archive/8556a330ab59a2b55ee0f7b00a01e044b188b04f.zip",
            "4 MB or more",
            "The sheets are from the Historical Thesaurus of English, © University of Glasgow: "
            "for non-commercial use, and not for redistribution. Cite it, and Ramiro et al. (2018).",
            f"{citations.THESAURUS}. Published with {citations.CHAINING_PAPER}",
            _checksums("hte-sheets"),
            "BNC Analysis",
        ),
        Source(
            "norms",
            "categories",
            "Emotion, bird and age-of-acquisition norms (Xu et al. 2021)",
            "https://raw.githubusercontent.com/johnaot/Emotion_Semantic_Change/"
            "f4fc971c467e9ca45826509011d1cdfa464ff303/data/",
            "2.5 MB",
            "No licence is known, so the rights are their authors'. Cite Shaver et al. (1987), "
            "Niedenthal et al. (2004), Rosch (1975) and Xu, Stellar & Xu (2021).",
            citations.NORMS,
            _checksums("norms"),
            optional=("AoA_all.xlsx",),
        ),
        *(_histwords(name, about, f"{name}_sgns.zip", "0.5–2.5 GB") for name, about in _HISTWORDS.items()),
        _histwords("eng-all-full", "English books, with tags and frequencies", "eng-all.zip", "8.8 GB"),
        _histwords("fre-all-full", "French books, with tags and frequencies", "fre-all.zip", "gigabytes"),
        Source(
            WIKTIONARY,
            "senses",
            "English Wiktionary: the words that you name, or all",
            "https://kaikki.org/dictionary/English/",
            "under 1 MB a word; all, 3 GB unpacked",
            citations.WIKTIONARY_TERMS,
            citations.WIKTIONARY,
            {},
        ),
    ]
    return {source.name: source for source in known}
