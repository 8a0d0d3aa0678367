import csv
import math

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from invented_senses import invented_thesaurus
from lxml import html
from samples import write_table
from shell import Shell

import lexgraph
from lexgraph.analysis.history import histories, history
from lexgraph.analysis.models import scores
from lexgraph.errors import LexgraphError
from lexgraph.loaders.dictionary import read_dictionary
from lexgraph.model.choices import MODELS
from lexgraph.output.figures import Picture
from lexgraph.topics.studies import chaining


@pytest.fixture(scope="module")
def thesaurus(lexicon, tmp_path_factory):
    """Twelve invented words, one that can be worked by hand, and two with no evidence."""
    rows = [(s.word, s.code, s.date, s.name) for own in invented_thesaurus(12).values() for s in own]
    rows += [
        ("nan", "01.01.01 n", "OE–", "first"),
        ("nan", "01.01.02 n", "1400–", "near"),
        ("nan", "02.01.01 vt", "1500–", "far"),
        ("Pole", "01.01.03 vt", "1600–", "alone"),
        ("pair", "02.01.01 n", "1600–", "one"),
        ("pair", "03.01.01 n", "1700–", "two"),
    ]
    file = write_table(tmp_path_factory.mktemp("studied") / "studied-senses.csv", rows)
    return lexicon.load_hte(file)[0]["name"]


def left_out(study):
    return " ".join(f"{row['what']} {row['why']}" for row in study.tables["left-out"])


def test_one_word_by_hand(lexicon, thesaurus):
    study = lexicon.study_chaining(words=["NAN", "nan", "pole", "pair", "absent"], dataset=thesaurus)
    near, far = math.exp(-1 / 3), math.exp(-1)
    assert study["mean_llr"] == pytest.approx([math.log(2 * near / (near + far))] * 5)
    assert study["t"] == [None] * 5
    (word,) = study.tables["words"]
    assert (word["word"], word["winner"], word["old_english"]) == ("nan", "tie", True)
    assert study.tables["word-costs"][0]["spanning_tree"] == pytest.approx(4 / 3)
    assert study.tables["unscored"]["word"] == ["absent", "Pole", "pair"]
    assert (study.tables["reuse"][0]["reuse"], study.tables["reuse"][0]["new_form"]) == (3, 3)
    assert all(part in left_out(study) for part in ("1 word (absent)", "2 words (Pole, pair)", "--simlex"))
    assert all(picture.render("svg")[0] for picture in study.figures.values())


def test_the_command_writes_its_folder(shell, lexicon, thesaurus, tmp_path):
    ratings = tmp_path / "ratings.txt"
    ratings.write_text("nan\tpair\t9\nnan\tpole\t5\npair\tpole\t1\nnan\tabsent\t3\n")
    folder = tmp_path / "out"
    rows = shell.json("study", "chaining", "-o", folder, "--wordsim", ratings, "--dataset", thesaurus)
    scored = lexicon.models(all=True, dataset=thesaurus).to_frame().query("evidence")
    assert [row["mean_llr"] for row in rows] == pytest.approx(list(scored[list(MODELS)].mean()))
    assert {row["words"] for row in rows} == {13}
    winners = list(pd.read_csv(folder / "words.csv")["winner"])
    assert [row["share_of_wins"] for row in rows] == pytest.approx([winners.count(model) / 13 for model in MODELS])

    figures = {file.stem for file in folder.glob("*.svg")}
    assert figures == {file.stem for file in folder.glob("*.png")}
    assert figures >= {"models", "winners", "old-english-models", "superiority", "similarity", "reuse", "costs"}
    images = html.parse(folder / "index.html").xpath("//@src")
    assert len(images) == len(figures)
    assert all(image.startswith("data:") for image in images)
    assert all(thesaurus in file.read_text() for file in [*folder.glob("*.svg"), *folder.glob("*.csv")])
    assert not pd.read_csv(folder / "published.csv")["same_data"].any()
    assert pd.read_csv(folder / "winners.csv").dropna()["share"].sum() == pytest.approx(1)
    everything, nouns = csv.DictReader((folder / "similarity.csv").read_text().splitlines())
    assert (float(everything["rho"]), everything["pairs"]) == (pytest.approx(1), "3")
    assert (nouns["rho"], nouns["pairs"]) == ("", "1")


def test_costs_are_seeded_bounded_by_the_tree_and_sampled_past_a_limit(lexicon, thesaurus, monkeypatch):
    def costs(**options):
        return lexicon.study_chaining(dataset=thesaurus, **options).tables["word-costs"].to_frame().set_index("word")

    whole = costs()
    assert whole[["recorded", *MODELS, "random"]].ge(whole["spanning_tree"] - 1e-9, axis=0).all(axis=None)
    assert not whole.equals(costs(seed=1))
    monkeypatch.setattr(chaining, "MAX_WORDS_FOR_COSTS", 4)
    some = costs()
    assert len(some) == 4
    assert some.equals(whole.loc[some.index])


def test_words_and_ratings_may_be_frames_lists_or_files_in_any_encoding(lexicon, thesaurus, tmp_path):
    pairs = [("nan", "pair", 9), ("nan", "pole", 5), ("pair", "pole", 1)]
    frame = pd.DataFrame(pairs, columns=["word1", "word2", "score"])
    study = lexicon.study_chaining(
        words=pd.DataFrame({"word": ["nan"]}), simlex=frame, wordsim=pairs, dataset=thesaurus
    )
    assert study.tables["words"]["word"] == ["nan"]
    assert study.tables["similarity"]["rho"] == [pytest.approx(1), None] * 2
    (tmp_path / "words.txt").write_bytes("nan\némoi\n".encode("cp1252"))
    study = lexicon.study_chaining(words=tmp_path / "words.txt", encoding="cp1252", dataset=thesaurus)
    assert study.tables["unscored"]["word"] == ["émoi"]


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"protocol": "released"}, None),
        ({}, "So they are not comparable with these"),
        ({"protocol": "released", "pos": "noun"}, "Only “noun” senses count here"),
        ({"protocol": "released", "words": ["nan"]}, "The words are your own list"),
    ],
)
def test_the_paper_s_numbers_are_comparable_only_under_its_settings(lexicon, thesaurus, options, reason):
    study = lexicon.study_chaining(paths=1, dataset=thesaurus, **options)
    comparable = {row["quantity"]: row["comparable"] for row in study.tables["published"]}
    assert comparable["Share of words that the null wins"] == (reason is None)
    assert not comparable["t against chance, chaining"]
    assert reason is None or reason in " ".join(study.opening)


def test_the_conclusion_follows_the_results(lexicon, tmp_path):
    """Each word's later senses come from the farthest to the nearest, which no model expects."""
    codes = ["01.01.01.01.01", "02.01.01.01.01", "01.02.01.01.01", "01.01.02.01.01", "01.01.01.02.01", "01.01.01.01.02"]
    rows = [
        (f"word{n}", f"{code} n", f"{1400 + 50 * place}–", "a sense")
        for n in range(12)
        for place, code in enumerate(codes[: 4 + n % 3])
    ]
    name = lexicon.load_hte(write_table(tmp_path / "perverse-senses.csv", rows))[0]["name"]
    study = lexicon.study_chaining(paths=1, dataset=name)
    assert max(study["mean_llr"]) < 0
    assert not study.opening[0].startswith("As in the paper")
    assert study.opening[0].endswith("Chaining wins 0 of the 12 words scored (0.0%).")
    assert "Opposite sign: all five models predict better than chance" in repr(study)
    assert "Could not be tested: chaining leads on Old English words" in repr(study)


def test_one_study_never_deletes_another_s_results_unforced(shell, lexicon, thesaurus, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(Picture, "render", lambda _, *formats, **__: [b""] * len(formats))
    lexicon.study_simulation(tmp_path, trials=1)
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    capsys.readouterr()
    with pytest.raises(LexgraphError, match=r"another study .*simulated space.*--force"):
        lexicon.study_chaining(tmp_path, dataset=thesaurus)
    assert "Scoring" not in capsys.readouterr().err
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before
    shell("study", "simulation", "-o", tmp_path, "--trials", 2, "--force")
    assert pd.read_csv(tmp_path / "cheapest.csv")["chaining"].max() == 2


def test_a_part_of_speech_narrows_the_senses(lexicon, thesaurus):
    study = lexicon.study_chaining(pos="noun", dataset=thesaurus)
    assert "nan" not in study.tables["words"]["word"]
    assert "1 word (Pole) No “noun” sense" in left_out(study)
    assert "The Old English control" in left_out(study)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"words": ["absent"]}, "none of the 1 words"),
        ({"words": ["pair"]}, "can tell a model from chance"),
        ({"pos": "adverb"}, "part of speech"),
        ({"paths": 0}, "--paths must be"),
        ({"simlex": "nowhere.txt"}, "no such file"),
    ],
)
def test_a_study_that_cannot_run_writes_nothing(lexicon, thesaurus, tmp_path, options, message):
    with pytest.raises(LexgraphError, match=message):
        lexicon.study_chaining(tmp_path / "out", dataset=thesaurus, **options)
    assert not (tmp_path / "out").exists()


def test_the_simulation_finds_the_spanning_tree_and_is_seeded(tmp_path):
    empty_home = tmp_path / "home"
    rows = Shell(empty_home).json("study", "simulation", "-o", tmp_path, "--trials", 4, "--seed", 3)
    assert rows == list(lexgraph.open(empty_home).study_simulation(trials=4, seed=3))
    assert [(r["points"], r["chaining"]) for r in rows[:6]] == [(n, 4) for n in (5, 10, 15, 20, 25, 30)]
    steps = pd.read_csv(tmp_path / "paths.csv").query("model == 'chaining'")
    points = list(zip(steps["x"], steps["y"], strict=True))
    assert len(points) == 15
    assert points[0] == min(points, key=lambda point: math.dist(point, (1, 0)))
    graph = nx.Graph((a, b, {"weight": math.dist(a, b)}) for a in points for b in points)
    assert steps["cost"].sum() == pytest.approx(nx.minimum_spanning_tree(graph).size("weight"))


@pytest.mark.parametrize(
    ("protocol", "means"),
    [("paper", (0.701, 0.428, 0.391, 0.251, 1.599)), ("released", (0.688, 0.423, 0.149, 0.855, 1.785))],
)
def test_the_real_samples_means(lexicon, hte_sample, protocol, means):
    study = lexicon.study_chaining(protocol=protocol, paths=1, dataset=hte_sample)
    assert study["mean_llr"] == pytest.approx(means, abs=5e-4)
    assert study.opening[0].startswith("As in the paper, chaining best predicts")
    assert study["share_of_wins"][-1] == pytest.approx({"paper": 0.49, "released": 0.478}[protocol], abs=1e-3)


def test_word_similarities_agree_with_the_authors(lexicon, hte_sample, reference):
    ratings = reference / "judgements" / "wordsim353.tsv"
    study = lexicon.study_chaining(words=["game"], protocol="released", wordsim=ratings, dataset=hte_sample)
    sheet = pd.read_excel(reference / "expected" / "wordsim353-scores.xlsx", engine="openpyxl")
    theirs = sheet.set_index(["Word 1", "Word 2"])["Max D"].to_dict()
    ours = {(r["word_1"], r["word_2"]): r["noun_similarity"] for r in study.tables["similarity-pairs"]}
    differ = {pair: abs(own - theirs[pair]) > 1e-9 for pair, own in ours.items() if own}
    assert len(differ) == 10
    assert [pair for pair in differ if differ[pair]] == [("record", "number")]


def test_a_dictionary_is_studied_by_homonym_and_by_wording(lexicon, tmp_path):
    senses = [
        ("1", "The land beside a river.", "from 12th c."),
        ("1", "A slope of earth beside water.", "from 14th c."),
        ("1", "The tilt of an aircraft.", "from 20th c."),
        ("1", "A mass of cloud.", "by 1300"),
        ("1", "A cushion in billiards.", ""),
        ("2", "A firm that lends money.", "from 15th c."),
        ("2", "A store of blood.", "from 20th c."),
        ("2", "A store of data.", "from the 1960s"),
    ]
    rows = [("word", "etymology", "definition", "date"), *(("bank", *sense) for sense in senses)]
    lexicon.load_dictionary(rows, name="studied-dictionary")
    study = lexicon.study_chaining(paths=1, wordsim=[("bank", "bank", 10)], dataset="studied-dictionary")
    lexicon.drop("studied-dictionary")
    (word,) = study.tables["words"]
    assert (word["word"], word["senses"], word["length"], word["chaining"] > 0) == ("bank (1)", 3, 4, True)
    assert study.tables["unscored"]["word"] == ["bank (2)"]
    assert not {"published", "reuse"} & study.tables.keys()
    assert all(part in left_out(study) for part in ("1 of the 8 senses", "1 sense A quotation"))
    prose = " ".join([*study.opening, left_out(study), *(picture.caption for picture in study.figures.values())])
    assert "wording" in prose
    assert "taxonomy" not in prose


def test_wiktionarys_order_beats_chance_until_its_definitions_are_shuffled(reference):
    words = read_dictionary(reference / "wiktionary" / "dated-words.csv").senses.values()
    records = [record for senses in words for record in histories(senses) if record.has_evidence]
    shuffle = np.random.default_rng(0).permutation

    def shuffled(senses):
        return history(
            [sense._replace(name=senses[i].name) for sense, i in zip(senses, shuffle(len(senses)), strict=True)]
        )

    recorded = np.mean([scores(record) for record in records], axis=0)
    control = np.mean([scores(shuffled(record.senses)) for record in records for _ in range(10)], axis=0)
    assert control.max() < 0 < recorded.min()
    assert MODELS[recorded.argmax()] == "chaining"
