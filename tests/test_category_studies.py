"""The studies of Xu, Stellar & Xu (2021), with planted effects, with none, and on the real subset."""

import csv
import json

import numpy as np
import pandas as pd
import pytest
from planted_categories import (
    BIRDS,
    ENGLISH,
    FRENCH,
    FRENCH_VERB,
    PLANTED,
    PLANTED_BIRD_RATING,
    PLANTED_RATING,
    K,
    write_corpus,
    write_norms,
    write_thesaurus,
    write_wordnet,
)
from samples import AWKWARD_WORDS, drifting_decades, write_histwords, write_table

from lexgraph.errors import InputError, LexgraphError, NotFoundError
from lexgraph.output.figures import Picture
from lexgraph.topics.studies import category_plans

NORMS, SENSES = "planted-norms", "planted-senses"


@pytest.fixture(scope="module")
def wordnet(lexicon, tmp_path_factory):
    """Loads the invented norms and thesaurus, and gives the invented WordNet's folder."""
    folder = tmp_path_factory.mktemp("planted")
    lexicon.load_norms(write_norms(folder / "norms"), name=NORMS)
    lexicon.load_hte(write_thesaurus(folder / "senses.csv"), name=SENSES)
    return write_wordnet(folder / "wordnet")


@pytest.fixture(scope="module")
def truth(lexicon, wordnet, tmp_path_factory):
    """Loads the corpora with planted effects, and gives their words' true rates."""
    corpora = {"planted-en": [ENGLISH, BIRDS], "planted-fr": [FRENCH]}
    rates = {}
    for name, fields in corpora.items():
        folder = tmp_path_factory.mktemp(name)
        rates[name] = write_corpus(folder, fields, planted=True)
        lexicon.load_histwords(folder, name=name, top=0)
    return rates


@pytest.fixture(scope="module")
def english(lexicon, truth, wordnet):
    return lexicon.study_emotions(k=K, wordnet=wordnet, dataset=["planted-en", NORMS, SENSES])


def by_word(study, column, table="words"):
    return {row["word"]: row[column] for row in study.tables[table]}


def terms(study, model):
    return {r["term"]: r for r in study.tables["coefficients"] if r["model"] == model and r["term"] != "intercept"}


def correlation(study, x, y):
    return next(row for row in study.tables["correlations"] if (row["x"], row["y"]) == (x, y))


def omissions(study):
    return {row["what"]: row["why"] for row in study.tables.get("left-out", ())}


def assert_recovers(study, model, planted):
    found = terms(study, model)
    assert found.keys() == planted.keys()
    for term, beta in planted.items():
        assert found[term]["beta"] == pytest.approx(beta, abs=3 * found[term]["error"]), (model, term)
        assert found[term]["p"] < 0.01, (model, term)


MAIN = {term: PLANTED[term] for term in ("prototypicality", "log_frequency", "valence")}


def test_english_regressions_recover_what_was_planted(english):
    assert_recovers(english, "main", MAIN)
    assert_recovers(english, "more predictors", PLANTED)
    controls = {term: beta for term, beta in PLANTED.items() if term != "prototypicality"}
    assert_recovers(english, "ratings as predictor", {"rating": PLANTED_RATING, **controls})
    assert terms(english, "bounded")["prototypicality"]["high"] < 0
    assert correlation(english, "estimate", "rating")["r"] > 0.6
    assert correlation(english, "first_year", "rating")["r"] < -0.6


def test_each_word_has_its_true_rate_and_predictors(english, truth):
    assert by_word(english, "rate") == pytest.approx({w: truth["planted-en"][w, 1890] for w in ENGLISH.words})
    for column in ("senses", "depth", "acquisition"):
        assert by_word(english, column) == dict(zip(ENGLISH.words, getattr(ENGLISH, column), strict=True))
    assert list(map(by_word(english, "first_year", "word-age").get, ENGLISH.words)) == list(ENGLISH.first_year)
    assert english.tables["choice-of-k"]["k"] == [20, 40, 60, 80, 100]


def test_the_pair_is_followed_by_the_same_measure_and_in_aligned_spaces(english):
    awe = {row["decade"]: row for row in english.tables["pair"] if row["word"] == "awe"}
    assert awe[1890]["rate"] == 0
    assert awe[1990]["rate"] == by_word(english, "rate")["awe"]
    assert awe[1890]["prototypicality"] == pytest.approx(by_word(english, "prototypicality")["awe"])
    assert np.log(awe[1970]["frequency"]) == pytest.approx(ENGLISH.log_frequency[1970][0])
    places = english.tables["pair-map"].to_frame().pivot(index="word", columns="decade", values="component_1")
    assert places[1890].corr(places[1990]) > 0.8


def test_a_missing_valence_is_zero_only_under_the_released_protocol(lexicon, english):
    assert english.tables["models"][0]["n"] == len(ENGLISH.words) - 1
    assert omissions(english)["awe"].startswith("No valence")
    released = lexicon.study_emotions(k=K, protocol="released", dataset=["planted-en", NORMS, SENSES])
    assert released.tables["models"][0]["n"] == len(ENGLISH.words)
    assert by_word(released, "valence")["awe"] == 0


def test_french_vectors_get_the_french_nouns(lexicon, truth):
    french = lexicon.study_emotions(k=K, dataset=["planted-fr", NORMS])
    assert by_word(french, "rate") == pytest.approx({w: truth["planted-fr"][w, 1890] for w in FRENCH.words})
    assert omissions(french)[FRENCH_VERB].startswith("Not tagged as nouns in 1990")
    assert_recovers(french, "main", MAIN)
    assert terms(french, "bounded")["prototypicality"]["high"] < 0


def test_a_language_is_never_studied_on_the_other_one_s_vectors(lexicon, truth):
    with pytest.raises(LexgraphError, match="does not seem to be French"):
        lexicon.study_emotions(language="french", dataset=["planted-en", NORMS])
    with pytest.raises(LexgraphError, match="seems to be French"):
        lexicon.study_birds(dataset=["planted-fr", NORMS])


def test_birds_recover_the_opposite_effect(lexicon, truth):
    birds = lexicon.study_birds(k=K, dataset=["planted-en", NORMS, SENSES])
    assert_recovers(birds, "main", {"rating": PLANTED_BIRD_RATING, "log_frequency": PLANTED["log_frequency"]})
    expected = {word: truth["planted-en"][word, 1970] for word in BIRDS.words + ENGLISH.words}
    assert by_word(birds, "rate", "densities") == pytest.approx(expected)
    assert not any(birds.tables["published"]["same_data"])


def test_the_data_are_the_same_only_for_an_analysis_with_the_paper_s_words(lexicon, truth, monkeypatch):
    """The paper is made to have had the planted corpus, but one word more in its regression."""
    numbers = {
        "rating and rate": {"n": 36, "r": 0.7},
        "main": category_plans.PUBLISHED_BIRDS.numbers["main"] | {"n": 37},
    }
    numbers["estimate and rating"] = {}
    monkeypatch.setattr(category_plans, "PUBLISHED_BIRDS", category_plans.Published((1970, 1990), 36, {}, numbers))
    study = lexicon.study_birds(dataset=["planted-en", NORMS])
    same = {row["quantity"]: row["same_data"] for row in study.tables["published"]}
    assert (same["rating and rate: r"], same["main: adjusted R²"]) == (True, False)


def test_no_regression_finds_an_effect_where_none_was_planted(lexicon, wordnet, tmp_path):
    write_corpus(tmp_path, [ENGLISH, BIRDS, FRENCH], planted=False)
    lexicon.load_histwords(tmp_path, name="unplanted", top=0)
    chosen = {"k": K, "dataset": ["unplanted", NORMS, SENSES]}
    studies = [
        lexicon.study_emotions(language="english", wordnet=wordnet, **chosen),
        lexicon.study_emotions(language="french", **chosen),
        lexicon.study_birds(**chosen),
    ]
    assert [len(study.tables["models"]) for study in studies] == [4, 2, 1]
    slopes = [r["p"] for s in studies for r in s.tables["coefficients"] if r["term"] != "intercept"]
    assert min(slopes) > 0.05 / len(slopes)
    assert max(r2 for study in studies for r2 in study.tables["models"]["adjusted_r2"]) < 0.15


def test_a_list_with_its_own_predictors_by_the_command_line(shell, truth, tmp_path, monkeypatch):
    monkeypatch.setattr(Picture, "render", lambda _, *formats, **__: [b""] * len(formats))
    rows = zip(ENGLISH.words, ENGLISH.valence, ENGLISH.senses, strict=True)
    listed = [(word.upper(), valence, senses, "a note") for word, valence, senses in rows]
    file = write_table(tmp_path / "list.csv", [*listed, ("absent", 1, 1, "")], ("Word", "Valence", "Senses", "Note"))
    assert "Note" in shell("load", "category", file, "--name", "planted-list")
    chosen = ("--dataset", "planted-en", "--dataset", NORMS, "--dataset", "starter-senses", "-k", K)
    printed = shell.json(
        "study", "category", "planted-list", "--from", 1890, "--to", 1990, "-o", tmp_path / "out", *chosen
    )
    beta = next(row["value"] for row in printed if row["statistic"] == "β own_senses")
    assert beta == pytest.approx(PLANTED["senses"], abs=0.008)
    with (tmp_path / "out" / "words.csv").open(encoding="utf-8") as text:
        words = list(csv.DictReader(text))
    assert list(words[0])[:3] == ["word", "prototypicality", "rate"]
    assert {row["word"] for row in words} == set(ENGLISH.words)
    assert "No vector in 1890 or 1990" in (tmp_path / "out" / "index.html").read_text(encoding="utf-8")
    assert json.loads((tmp_path / "out" / "study.json").read_text())["parameters"]["neighbours"] == "NOUN"


def test_the_english_study_has_the_paper_s_figures(english):
    assert {"pair", "wordnet-positive", "wordnet-negative", "choice-of-k", "word-age"} <= english.figures.keys()
    drawn = {name: picture.render("svg")[0] for name, picture in english.figures.items()}
    for name in ("pair", "wordnet-negative"):
        assert b"awe" in drawn[name]


def test_a_folder_that_holds_a_user_s_file_is_refused_before_the_work(lexicon, truth, tmp_path, capsys):
    (tmp_path / "results.csv").write_text("mine")
    with pytest.raises(LexgraphError, match=r"overwrite results\.csv"):
        lexicon.study_birds(tmp_path, dataset=["planted-en", NORMS])
    assert "Reading the vectors" not in capsys.readouterr().err


def test_another_category_s_folder_is_refused_before_the_work(lexicon, truth, tmp_path, capsys):
    lexicon.study_category(BIRDS.words[:3], tmp_path, k=K, dataset="planted-en")
    lexicon.study_category(BIRDS.words[:3], tmp_path, k=K, dataset="planted-en")
    capsys.readouterr()
    with pytest.raises(LexgraphError, match="this one with other words"):
        lexicon.study_category(BIRDS.words[3:6], tmp_path, k=K, dataset="planted-en")
    assert "Reading the vectors" not in capsys.readouterr().err
    assert list(pd.read_csv(tmp_path / "words.csv")["word"]) == BIRDS.words[:3]
    lexicon.study_category(BIRDS.words[3:6], tmp_path, k=K, force=True, dataset="planted-en")
    assert list(pd.read_csv(tmp_path / "words.csv")["word"]) == BIRDS.words[3:6]


def test_an_effect_that_other_clusters_share_holds_by_the_paper_s_test_only(english):
    """The planted rates are also those of the nouns around each member, from which the clusters are drawn."""
    assert english[0]["p"] < 0.001 < 0.05 < english[0]["p_matched"]
    assert english.opening[0].startswith("Typical words change less here, but no more so than in random categories")
    verdicts = [line.split(":")[0] for line in english.opening[1:9]]
    assert verdicts == ["Holds"] * 4 + ["Holds by the paper's test only"] * 4
    drawn = english.tables["random-categories"]["words"]
    assert {len(words) for words in drawn} == {len(ENGLISH.words)}
    assert not {word for words in drawn for word in words} & set(ENGLISH.words)


def test_a_finding_with_the_other_sign_is_called_so(lexicon, truth, monkeypatch):
    """The paper is made to have found that typical birds change less."""
    numbers = category_plans.PUBLISHED_BIRDS.numbers | {"rating and rate": {"n": 41, "r": -0.4}}
    monkeypatch.setattr(category_plans, "PUBLISHED_BIRDS", category_plans.PUBLISHED_BIRDS._replace(numbers=numbers))
    opening = lexicon.study_birds(k=K, dataset=["planted-en", NORMS]).opening
    assert opening[0].startswith("Typical words change more here, beyond")
    assert [line.split(":")[0] for line in opening[1:4]] == ["Holds", "Holds", "Opposite sign"]


@pytest.mark.parametrize(
    ("options", "difference"),
    [
        ({}, None),
        ({"k": K}, "k is 20, not 100"),
        ({"start": 1980}, "the span is 1980–1990, not 1970–1990"),
        ({"pos": "all"}, "--pos is all, not noun"),
    ],
)
def test_the_paper_s_numbers_stand_beside_ours_only_under_its_settings(lexicon, truth, options, difference):
    study = lexicon.study_birds(dataset=["planted-en", NORMS], **options)
    if difference:
        assert set(study["published"]) == {None}
        assert not any(study.tables["published"]["comparable"])
        assert f"The settings are not the paper's: {difference}." in " ".join(study.opening)
    else:
        assert study["published"] == [0.428, 0.0283, -0.0454, 0.508, 0.153]
        assert "The settings" not in " ".join(study.opening)


def test_four_words_get_no_figure_no_regression_and_no_conclusion(lexicon, truth):
    study = lexicon.study_category(ENGLISH.words[:4], k=K, pair=("awe", "disgust"), dataset="planted-en")
    assert not study.figures
    assert study["statistic"] == ["r"]
    assert study.opening[0].startswith("No conclusion: 4 words")


@pytest.mark.parametrize(("neutral", "trees"), [(0, {"wordnet-positive", "wordnet-negative"}), (5, {"wordnet"})])
def test_a_frame_is_a_list_and_only_a_signed_valence_divides_it(lexicon, truth, wordnet, neutral, trees):
    frame = pd.DataFrame({"word": ENGLISH.words, "rating": ENGLISH.rating, "valence": ENGLISH.valence + neutral})
    options = {"wordnet": wordnet, "root": "feeling", "pair": ("awe", "disgust"), "dataset": "planted-en"}
    study = lexicon.study_category(frame, k=K, **options)
    assert by_word(study, "rating") == dict(zip(ENGLISH.words, ENGLISH.rating, strict=True))
    assert terms(study, "main")["valence"]["beta"] == pytest.approx(PLANTED["valence"], abs=0.015)
    assert {name for name in study.figures if name.startswith("wordnet")} == trees
    assert not any("pleasant" in picture.caption for picture in study.figures.values())
    assert (b" +</text>" in study.figures["pair"].render("svg")[0]) == (neutral == 0)


def test_a_list_in_another_encoding_loads_by_the_command_line(shell, tmp_path):
    (tmp_path / "list.txt").write_bytes("émoi\npeur\n".encode("cp1252"))
    shell("load", "category", tmp_path / "list.txt", "--name", "encoded-list", "--encoding", "cp1252")
    members = "MATCH (w:Word)-[:MEMBER_OF]->(:Category {name: 'encoded-list'}) RETURN w.name AS word ORDER BY word"
    assert shell.json("cypher", members) == [{"word": "peur"}, {"word": "émoi"}]


def test_a_branch_of_the_thesaurus_is_a_category(lexicon, truth):
    study = lexicon.study_category("07.02", start=1970, k=K, dataset=["planted-en", SENSES])
    assert by_word(study, "rate") == pytest.approx({w: truth["planted-en"][w, 1970] for w in BIRDS.words})
    with pytest.raises(NotFoundError, match="alive in 1890"):
        lexicon.study_category("dead", branch=True, dataset=["planted-en", SENSES])


def test_awkward_words_stay_text_and_bare_data_give_what_they_can(lexicon, tmp_path):
    words = [*AWKWARD_WORDS, *(f"filler{n}" for n in range(30))]
    lexicon.load_histwords(write_histwords(tmp_path / "v", drifting_decades(words)), name="bare-vectors", top=0)
    listed = words[: max(len(AWKWARD_WORDS), 10)]
    rows = [(word, n % 5) for n, word in enumerate(listed)]
    lexicon.load_category(write_table(tmp_path / "list.csv", rows, ("word", "rating")), name="awkward-list")
    study = lexicon.study_category("Awkward-List", k=5, dataset="bare-vectors")
    assert set(study.tables["words"]["word"]) == set(listed)
    assert list(terms(study, "main")) == ["prototypicality"]
    assert "no frequencies" in omissions(study)["The term log frequency, and what rests on it"]
    assert "needs 51 words" in omissions(study)["The category-bounded rate"]
    assert "too few words for k = 100" in omissions(study)["The choice of k"]
    assert lexicon.study_category("awkward-list", dataset="bare-vectors").parameters["k"] == 5
    with pytest.raises(LexgraphError, match="lists of 100 neighbours would overlap"):
        lexicon.study_category("awkward-list", k=100, dataset="bare-vectors")
    assert not any(dataset.illustrative for dataset in study.datasets)
    assert b"$x$" in study.figures["influence"].render("svg")[0]


def test_a_list_named_birds_is_not_the_norms_and_a_bad_reload_loses_nothing(lexicon, truth, tmp_path, request):
    file = tmp_path / "birds.txt"
    file.write_text("bird1\nbird2\n")
    lexicon.load_category(file)
    request.addfinalizer(lambda: lexicon.drop("birds"))
    file.write_text("word,rating\nbird1,1\nbird2,high\n")
    with pytest.raises(InputError, match="row 3"):
        lexicon.load_category(file)
    own = lexicon.study_category("birds", dataset="planted-en")
    assert own.tables["words"]["word"] == ["bird1", "bird2"]
    assert "needs 4 words" in omissions(own)["The correlation of prototypicality and rate"].lower()
    with pytest.raises(NotFoundError, match="has no norms for birds"):
        lexicon.study_birds(dataset=["planted-en", "birds"])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"start": 1990, "end": 1890}, "earlier decade"),
        ({"start": 1905}, "has no decade 1905"),
        ({"seed": -1}, "--seed must be"),
        ({"k": 0}, "k is the number"),
        ({"pos": "adverb"}, 'no tag "adverb"'),
        ({"language": "german"}, 'no language "german"'),
        ({"wordnet": "no/such/folder"}, "is no folder"),
    ],
)
def test_slips_are_named(lexicon, truth, options, message):
    with pytest.raises(LexgraphError, match=message):
        lexicon.study_emotions(dataset=["planted-en", NORMS], **options)


def test_the_subset_gives_the_expected_rates(lexicon, subset, reference):
    lexicon.load_norms(reference / "norms", name="real-norms")
    study = lexicon.study_emotions(dataset=[subset, "real-norms"])
    with (reference / "expected" / "emotion-subset.csv").open() as text:
        expected = list(csv.DictReader(text))
    for ours, theirs in (("rate", "rate_1890_1990"), ("prototypicality", "prototypicality_1890")):
        assert by_word(study, ours) == pytest.approx({r["word"]: float(r[theirs]) for r in expected}, abs=1e-6)
    assert (study[0]["n"], round(study[0]["value"], 3), round(study[0]["p"], 3)) == (27, -0.462, 0.015)
    assert study["published"] == [-0.58, None, None, None, 0.428]
    assert study[0]["p_matched"] > 0.2
    assert "Holds by the paper's test only: typical emotion words change less" in repr(study)
    header = (reference / "expected" / "emotion-neighbours-full-data.csv").read_text("utf-8").splitlines()[0]
    assert ",".join(study.tables["neighbours"].columns) == header
    assert study.tables["neighbours"]["word"][0] == "love"
