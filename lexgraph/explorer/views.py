"""Every view and every section by name, and the pages that lead to the others: the first, and a search."""

from lexgraph.explorer import comparing, sense_sections, taxonomy, usage_sections
from lexgraph.explorer.address import Address
from lexgraph.explorer.page import Content, Page, Section, View, command
from lexgraph.explorer.word import word_page
from lexgraph.model.datasets import Dataset
from lexgraph.queries.lookup import concepts_starting, many_sensed, words_starting
from lexgraph.queries.snapshot import Snapshot
from lexgraph.queries.words import datasets_with, near_spellings
from lexgraph.topics.concepts import concepts

_SUGGESTED, _FOUND = 7, 60
_SHORTEST_HEADING = 3


def datasets_in_use(snapshot: Snapshot, address: Address) -> list[Dataset]:
    found = [snapshot.dataset_to_join_if_any(kind, address.dataset) for kind in ("senses", "vectors")]
    return [dataset for dataset in found if dataset]


def home_page(snapshot: Snapshot, address: Address) -> Page:
    datasets = datasets_in_use(snapshot, address)
    words = [word for dataset in datasets if dataset.kind == "senses" for word in many_sensed(snapshot, dataset)]
    return Page("lexgraph", values={"datasets": datasets, "words": words})


def search_page(snapshot: Snapshot, address: Address) -> Page:
    datasets, text = datasets_in_use(snapshot, address), address.text
    holders = datasets_with(snapshot, text)
    is_known = any(dataset in holders for dataset in datasets)
    values = {
        "is_known": is_known,
        "words": words_starting(snapshot, datasets, text, _FOUND),
        "alike": [] if is_known else sorted({w for each in datasets for w in near_spellings(snapshot, each, text)}),
        "elsewhere": [each for each in holders if each not in datasets],
        "datasets": datasets,
    }
    has_concepts = text and any(dataset.concepts for dataset in datasets)
    return Page(f"Search for “{text}”", [HEADINGS] if has_concepts else [], values)


def suggestions(snapshot: Snapshot, address: Address) -> Page:
    datasets, text = datasets_in_use(snapshot, address), address.text
    thesauri = [dataset for dataset in datasets if dataset.concepts and len(text) >= _SHORTEST_HEADING]
    found = [concept for each in thesauri for concept in concepts_starting(snapshot, each, text, _SUGGESTED)]
    return Page(text, values={"words": words_starting(snapshot, datasets, text, _SUGGESTED), "concepts": found})


def sentences_page(snapshot: Snapshot, address: Address) -> Page:
    corpus = snapshot.dataset("vectors", address.dataset)
    values = {
        "corpus": corpus,
        "has_page": [w for w in (address.word, address.near) if corpus in datasets_with(snapshot, w)],
    }
    return Page(address.word, [usage_sections.SENTENCES], values)


def _headings(snapshot: Snapshot, address: Address) -> Content:
    found = snapshot.ask(concepts, address.text, dataset=address.dataset)
    return Content(found, command(found, "concepts", address.text))


HEADINGS = Section("headings", "Concepts", _headings, slow=True)

VIEWS: dict[str, View] = {
    "": home_page,
    "search": search_page,
    "word": word_page,
    "sentences": sentences_page,
    "concept": taxonomy.concept_page,
    "flows": taxonomy.flows_page,
    "changed": comparing.changed_page,
    "compare": comparing.compare_page,
}
SECTIONS = {HEADINGS.name: HEADINGS} | {
    section.name: section
    for module in (sense_sections, usage_sections, taxonomy, comparing)
    for section in vars(module).values()
    if isinstance(section, Section)
}
