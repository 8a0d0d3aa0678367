"""`predict` and `evaluate`, from a real graph."""

import csv
import json

import pytest
from invented_senses import invented_thesaurus

from lexgraph.analysis.fitted import forecast
from lexgraph.analysis.fitted.emergence import GROUPS
from lexgraph.errors import LexgraphError
from lexgraph.records.choices import MODELS

WORDS = invented_thesaurus(30)
NAME = "invented-senses"


@pytest.fixture(scope="module")
def load(lexicon, tmp_path_factory):
    def load(name, words):
        file = tmp_path_factory.mktemp("senses") / "senses.csv"
        with file.open("w", encoding="utf-8", newline="") as target:
            writer = csv.writer(target)
            writer.writerow(["word", "form", "code", "date", "heading"])
            for word, senses in words.items():
                writer.writerows((word, s.form, s.code, s.date, s.name.replace("›", "->")) for s in senses)
        lexicon.load_hte(file, name=name)
        return name

    load(NAME, WORDS)
    return load


def kept(lexicon, name):
    (text,) = lexicon.cypher(f"MATCH (d:Dataset {{name: '{name}'}}) RETURN d.fitted AS fitted")["fitted"]
    return json.loads(text) if text else None


def test_evaluate_senses_gives_the_five_and_the_fitted_model(shell, lexicon, load):
    rows = shell.json("evaluate", "senses", "--dataset", NAME)
    assert [row["model"] for row in rows] == [*MODELS, "fitted"]
    assert all(row["low"] < row["mean_llr"] < row["high"] and row["words"] == 30 for row in rows)
    assert rows[4]["mean_llr"] == pytest.approx(sum(lexicon.models(all=True, dataset=NAME)["chaining"]) / 30)
    groups = lexicon.evaluate_senses(show="groups", dataset=NAME)
    assert groups["group"] == list(GROUPS)
    assert sum(groups["adds"]) == pytest.approx(rows[5]["mean_llr"])
    assert kept(lexicon, NAME)["fits"]["emergence"]["words"] == 30


def test_coefficients_name_their_domains(lexicon, load):
    odds = {row["feature"]: row["odds"] for row in lexicon.evaluate_senses(show="coefficients", dataset=NAME)}
    assert odds["is in 01.01"] > 1 > odds["is in 01.06"]
    assert "is in 01.01.01 (Stone)" in odds


def test_train_and_test_may_overlap(lexicon, load):
    tested = {"wa": WORDS["wa"], "wb": WORDS["wb"], "lone": WORDS["wc"][:1]}
    test = load("invented-test", tested)
    rest = load("invented-rest", {word: senses for word, senses in WORDS.items() if word not in tested})
    answer = lexicon.evaluate_senses(train=NAME, test=test)
    assert answer.rows == lexicon.evaluate_senses(train=rest, test=test).rows
    assert answer["words"] == [2] * 6
    assert [dataset.name for dataset in answer.datasets] == [NAME, test]
    assert "1 of 3 words" in str(answer)
    assert "2 words are in both" in str(answer)
    ranks = lexicon.evaluate_predict(train=NAME, test=test)
    assert ranks["mrr"] == lexicon.evaluate_predict(train=rest, test=test)["mrr"]
    assert ranks["model"] == ["popularity", "chaining", "fitted"] * 2


def test_predict_from_the_shell_and_python_agree(shell, lexicon, load):
    rows = shell.json("predict", "WA", "--year", 1500, "--top", 7, "--dataset", NAME)
    assert len(rows) == 7
    assert rows == json.loads(json.dumps(list(lexicon.predict("wa", year=1500, top=7, dataset=NAME))))
    assert {row["extends_code"] for row in rows} <= {s.code for s in WORDS["wa"] if s.alive(1500)}


def test_a_kept_fit_is_reused_until_the_senses_change(lexicon, load, monkeypatch):
    name = load("invented-kept", WORDS)
    first = lexicon.predict("wa", year=1500, dataset=name)
    with monkeypatch.context() as patch:
        patch.delattr(forecast, "fit_reach")
        assert lexicon.predict("wa", year=1500, dataset=name).rows == first.rows
    before = kept(lexicon, name)
    lexicon.cypher(f"MATCH (s:Sense {{dataset: '{name}', row: 1}}) SET s.code = '01.01.01|01 n'", write=True)
    lexicon.predict("wa", year=1500, dataset=name)
    assert kept(lexicon, name)["fits"] != before["fits"]
    load(name, WORDS | {"wa": [sense for sense in WORDS["wa"] if sense.first <= 1500]})
    assert kept(lexicon, name) is None
    blind = lexicon.predict("wa", year=1500, dataset=name)
    assert (blind["code"], blind["probability"]) == (first["code"], first["probability"])
    assert not any(blind["reached"])


@pytest.mark.parametrize(
    ("method", "options", "cause"),
    [
        ("predict", {"word": "wa", "year": 900}, "no sense by 900"),
        ("predict", {"word": "wa", "year": 10**30}, "four digits"),
        ("predict", {"word": "wa", "year": 1500, "top": 0}, "1 or more"),
        ("predict", {"word": "absent", "year": 1500}, "absent"),
        ("evaluate_senses", {"test": NAME}, "both trained and tested"),
        ("evaluate_senses", {"train": "starter-vectors"}, "needs one of senses"),
        ("evaluate_senses", {"show": "all"}, "Choose from"),
        ("evaluate_predict", {"test": "absent"}, "no dataset"),
    ],
)
def test_a_bad_question_is_told_why(lexicon, load, method, options, cause):
    with pytest.raises(LexgraphError, match=cause):
        getattr(lexicon, method)(dataset=NAME, **options)


def test_on_real_words_it_scores_three_times_what_chaining_does(lexicon, hte_sample):
    chaining, fitted = lexicon.evaluate_senses(dataset=hte_sample)["mean_llr"][4:]
    assert chaining == pytest.approx(1.599, abs=1e-3)
    assert fitted > 3 * chaining
