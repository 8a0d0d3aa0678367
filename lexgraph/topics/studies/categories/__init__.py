"""Categories, and the studies of Xu, Stellar & Xu (2021)."""

from dataclasses import replace
from typing import TYPE_CHECKING

from lexgraph.analysis.change import USUAL_K, choose_k, words_needed
from lexgraph.errors import LexgraphError
from lexgraph.loaders.inputs import Given, as_input
from lexgraph.model.choices import PROTOCOLS, Protocol, choose
from lexgraph.model.datasets import ACQUISITION, BIRDS, ENGLISH_EMOTIONS, FRENCH_EMOTIONS, LANGUAGES, Dataset, Language
from lexgraph.model.decades import decades_to_compare
from lexgraph.places import AnyPath
from lexgraph.queries.snapshot import DatasetChoice, Snapshot
from lexgraph.queries.usages import competitors, count_competitors
from lexgraph.topics.change import note_on_k
from lexgraph.topics.studies.categories.lists import branch_words, list_named, norms_dataset, norms_if_any, norms_of
from lexgraph.topics.studies.options import checked

if TYPE_CHECKING:
    from lexgraph.topics.studies.categories.design import Design
    from lexgraph.topics.studies.study import StudyAnswer


def study_emotions(
    snapshot: Snapshot,
    output: AnyPath | None = None,
    *,
    language: Language | None = None,
    start: int = 1890,
    end: int = 1990,
    k: int | None = None,
    pos: str = "noun",
    protocol: Protocol = "paper",
    wordnet: AnyPath | None = None,
    pair: tuple[str, str] | None = None,
    seed: int = 0,
    force: bool = False,
    dataset: DatasetChoice = None,
) -> "StudyAnswer":
    """Whether typical emotion words change less, in the language of the vectors.

    `k` is by default 100, or fewer where the vocabulary is too small for that.
    `seed` draws the random categories. `output` is a folder; `force` replaces another study's results there.
    """
    from lexgraph.topics.studies.categories import design
    from lexgraph.topics.studies.categories.languages import language_of

    vectors = snapshot.dataset("vectors", dataset)
    english, french = (norms_if_any(snapshot, name, dataset) for name in (ENGLISH_EMOTIONS, FRENCH_EMOTIONS))
    asked = choose("language", language, LANGUAGES) if language else None
    found = language_of(snapshot, vectors, asked, english, french)
    norms = norms_of(snapshot, ENGLISH_EMOTIONS if found == "english" else FRENCH_EMOTIONS, dataset)
    span = decades_to_compare(start, end, vectors.decades, vectors.name)
    plan = design.emotions(norms, found, *span, choose("protocol", protocol, PROTOCOLS), pair)
    if not asked:
        other = "French" if found == "english" else "English"
        plan.notes.append(f"{other} is left out: it is a run of its own, on {other} vectors (--dataset).")
    return _study(snapshot, plan, vectors, k, pos, wordnet, seed, dataset, output, force)


def study_birds(
    snapshot: Snapshot,
    output: AnyPath | None = None,
    *,
    start: int = 1970,
    end: int = 1990,
    k: int | None = None,
    pos: str = "noun",
    protocol: Protocol = "paper",
    seed: int = 0,
    force: bool = False,
    dataset: DatasetChoice = None,
) -> "StudyAnswer":
    """Whether the names of typical birds change less, by Rosch's ratings.

    `k` is by default 100, or fewer where the vocabulary is too small for that.
    `seed` draws the random categories. `output` is a folder; `force` replaces another study's results there.
    """
    from lexgraph.topics.studies.categories import design
    from lexgraph.topics.studies.categories.languages import language_of

    vectors, norms = snapshot.dataset("vectors", dataset), norms_of(snapshot, BIRDS, dataset)
    english, french = (norms_if_any(snapshot, name, dataset) for name in (ENGLISH_EMOTIONS, FRENCH_EMOTIONS))
    language_of(snapshot, vectors, "english", english or norms, french)
    rated = english and english.values("rating")
    beside = design.english_emotions(norms_of(snapshot, ENGLISH_EMOTIONS, dataset)) if rated else None
    span = decades_to_compare(start, end, vectors.decades, vectors.name)
    plan = design.birds(norms, beside, *span, choose("protocol", protocol, PROTOCOLS))
    return _study(snapshot, plan, vectors, k, pos, None, seed, dataset, output, force)


def study_category(
    snapshot: Snapshot,
    name: Given,
    output: AnyPath | None = None,
    *,
    branch: bool = False,
    start: int | None = None,
    end: int | None = None,
    k: int | None = None,
    pos: str = "noun",
    wordnet: AnyPath | None = None,
    root: str | None = None,
    pair: tuple[str, str] | None = None,
    seed: int = 0,
    force: bool = False,
    dataset: DatasetChoice = None,
) -> "StudyAnswer":
    """The same study of any list of words, or of a branch of the thesaurus.

    `name` is a loaded list's name, a concept's code or, with `branch`, a concept's heading. Or it is the words
    themselves: a list, or a frame with the columns `word`, `rating` and any other predictors.
    `k` is by default 100, or fewer where the vocabulary is too small for that.
    `seed` draws the random categories. `output` is a folder; `force` replaces another study's results there.
    """
    from lexgraph.loaders.categories import read_category
    from lexgraph.topics.studies.categories import design

    if wordnet is not None and not root:
        raise LexgraphError("Depth in WordNet counts from a root. Add one, such as --root bird.n.01.")
    vectors = snapshot.dataset("vectors", dataset)
    span = decades_to_compare(start, end, vectors.decades, vectors.name)
    if not isinstance(name, str):
        if branch:
            raise LexgraphError("With branch=True, give a heading of the thesaurus, not a list of words.")
        given, ignored = read_category(as_input(name), "Your list")
        plan = design.own(given, *span, root, pair)
        if ignored:
            plan.notes.append(f"Left out, having no name or no numbers: {', '.join(ignored)}.")
    elif not branch and (category := list_named(snapshot, name)):
        plan = design.own(category, *span, root, pair)
    else:
        category, note = branch_words(snapshot, name, span[0], None if pos.lower() == "all" else pos, dataset)
        plan = replace(design.own(category, *span, root, pair), notes=[note])
    return _study(snapshot, plan, vectors, k, pos, wordnet, seed, dataset, output, force)


def _study(
    snapshot: Snapshot,
    plan: "Design",
    vectors: Dataset,
    k: int | None,
    pos: str,
    wordnet: AnyPath | None,
    seed: int,
    dataset: DatasetChoice,
    output: AnyPath | None,
    force: bool,
) -> "StudyAnswer":
    from lexgraph.loaders.wordnet import open_wordnet
    from lexgraph.topics.studies.categories.published import PAPER
    from lexgraph.topics.studies.categories.run import TABLES, CategoryStudy
    from lexgraph.topics.studies.categories.sources import Sources
    from lexgraph.topics.studies.study import Study, checksum

    tags, notes = competitors(vectors, USUAL_K if k is None else k, None if pos.lower() == "all" else pos)
    sizes = count_competitors(snapshot, vectors, (plan.start, plan.end), tags, words_needed(k or USUAL_K))
    chosen_k = choose_k(k, sizes, f"{vectors.name} ({', '.join(tags)})" if tags else vectors.name)
    notes += note_on_k(k, chosen_k)
    sources = Sources(
        snapshot.dataset_to_join_if_any("senses", dataset) if plan.word_age or plan.more_predictors else None,
        norms_dataset(snapshot, ACQUISITION, dataset) if plan.more_predictors else None,
        open_wordnet(None if wordnet is None else str(wordnet)) if plan.root else None,
    )
    if sources.acquisition:
        snapshot.dataset("categories", sources.acquisition.name)
    parameters = {
        "category": plan.category.name,
        "from": plan.start,
        "to": plan.end,
        "k": chosen_k,
        "neighbours": ", ".join(tags) or "all words",
        "protocol": plan.protocol,
        "wordnet": sources.wordnet and sources.wordnet.name,
        "root": plan.root,
        "pair": plan.pair,
        **checked(seed=seed),
        "words_checksum": checksum(plan.category.members),
    }
    study = Study(plan.title, tuple(snapshot.datasets), parameters, PAPER, notes=[*notes, *plan.notes])
    study.check_folder(output, force, *TABLES)
    CategoryStudy(snapshot, vectors, plan, sources, chosen_k, tags, study).run(pos, int(seed))
    return study.finish("results", output, force)
