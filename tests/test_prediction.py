"""`predict` and `evaluate`, from a real graph."""

import csv
import io
import json
import math
import statistics

import pytest
from invented_senses import invented_thesaurus
from rich.console import Console

from lexgraph.analysis.prediction import calibration
from lexgraph.analysis.prediction.holdout import fold_of
from lexgraph.analysis.prediction.ranking import forecast
from lexgraph.analysis.prediction.sense_table import SenseTable
from lexgraph.errors import LexgraphError
from lexgraph.model.choices import MODELS
from lexgraph.output.answer import show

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
        lexicon.load_hte(file, name=name, force=True)
        return name

    load(NAME, WORDS)
    return load


def test_evaluate_senses_gives_the_five_the_fitted_model_and_the_baselines(shell, lexicon, load):
    rows = shell.json("evaluate", "senses", "--dataset", NAME)
    assert [row["model"] for row in rows[:6]] == [*MODELS, "fitted"]
    assert [row["model"] for row in rows[6:]] == [
        "fitted, earlier senses only",
        "fitted, no earlier senses",
        *(f"{model}, tuned" for model in MODELS),
    ]
    assert [row["temperature"] is not None for row in rows] == [False] * 8 + [True] * 5
    assert all(row["words"] == 30 for row in rows)
    years = [[sense.first for sense in senses] for senses in WORDS.values()]
    predicted = sum(min(own) < year < max(own) for own in years for year in own)
    by_word = lexicon.models(all=True, dataset=NAME)
    for row in rows[:5]:
        llr = by_word[row["model"]]
        # 2.04523 is the 97.5% point of Student's t with 29 degrees of freedom.
        mean, margin = statistics.mean(llr), 2.04523 * statistics.stdev(llr) / math.sqrt(30)
        assert (row["low"], row["mean_llr"], row["high"]) == pytest.approx(
            (mean - margin, mean, mean + margin), abs=1e-5
        )
        assert row["per_sense"] == pytest.approx(sum(llr) / predicted)


def test_the_groups_credit_the_law_that_was_planted(lexicon, load):
    groups = lexicon.evaluate_senses(show="groups", dataset=NAME)
    adds = dict(zip(groups["group"], groups["adds"], strict=True))
    assert ", ".join(adds) == (
        "similarity, part of speech, recency, depth, form, headings, domain, domain by era, direction, other words"
    )
    # The invented dates follow the domain, and owe nothing to part of speech, depth or form.
    assert adds["domain"] > 0.5 > max(abs(adds[group]) for group in ("part of speech", "depth", "form"))


def test_evaluate_senses_says_what_the_fitted_model_sees_and_gives_no_ratio(lexicon, load):
    evaluated = lexicon.evaluate_senses(dataset=NAME)
    notes = " ".join(evaluated.notes)
    assert "other words' dates, later ones included" in notes
    assert "times" not in notes
    fitted, _, without = evaluated["mean_llr"][5:8]
    assert f"earlier senses add to the fitted model: {fitted - without:+.2f} a word" in notes
    assert evaluated.more[0]["mean_llr"][-1] == pytest.approx(fitted)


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
    assert answer["words"] == [2] * 13
    assert [dataset.name for dataset in answer.datasets] == [NAME, test]
    assert "1 of 3 words" in str(answer)
    assert "2 words are in both" in str(answer)
    ranks = lexicon.evaluate_predict(train=NAME, test=test)
    assert ranks["mrr"] == lexicon.evaluate_predict(train=rest, test=test)["mrr"]
    assert ranks["model"] == ["popularity", "chaining", "fitted"] * 3


@pytest.mark.parametrize("level", ["category", "concept"])
def test_predict_gives_the_forecast_of_the_senses_that_were_loaded(shell, lexicon, load, level):
    rows = shell.json("predict", "WA", "--year", 1500, "--top", 7, "--level", level, "--dataset", NAME)
    assert len(rows) == 7
    assert rows == json.loads(json.dumps(list(lexicon.predict("wa", year=1500, top=7, level=level, dataset=NAME))))
    table = SenseTable.of(WORDS)
    expected = forecast(table, WORDS["wa"], 1500, calibration.fit_without(table, WORDS, fold_of("wa")), 7, level).ranked
    assert [(row["code"], row["reached"]) for row in rows] == [(each.code, each.reached) for each in expected]
    assert [row["probability"] for row in rows] == pytest.approx([each.probability for each in expected], rel=1e-3)
    assert {row["extends_code"] for row in rows} - {None} <= {s.code for s in WORDS["wa"] if s.alive(1500)}


def test_by_default_new_categories_are_listed_a_line_each_in_80_columns(lexicon, load):
    long = {word: [s._replace(name=f"{'Very long ' * 9}{s.name}") for s in own] for word, own in WORDS.items()}
    answer = lexicon.predict("wa", year=1500, top=12, dataset=load("invented-long", long))
    assert not {f"{code}|" for code in answer["code"]} & {s.code[:9] for s in WORDS["wa"] if s.first <= 1500}
    assert all(name.startswith("Very long") and "›" not in name for name in answer["concept"])
    screen = io.StringIO()
    show(answer, Console(file=screen, width=80, force_terminal=True, color_system=None))
    lines = screen.getvalue().splitlines()
    assert all(line.startswith("Very long") and "%" in line for line in lines[3:15])
    assert lines[15].startswith("probability:")


def test_a_dictionary_is_refused_for_want_of_codes(lexicon, load, tmp_path):
    file = tmp_path / "dictionary.csv"
    file.write_text("word,definition,date\nwa,a stone,1400\nwa,a weight,1500\n", encoding="utf-8")
    name = "invented-dictionary"
    defaults = [row["name"] for row in lexicon.datasets() if row["default"]]
    lexicon.load_dictionary(file, name=name)
    try:
        for question in (
            lambda: lexicon.predict("wa", year=1500, dataset=name),
            lambda: lexicon.evaluate_senses(dataset=name),
            lambda: lexicon.evaluate_senses(train=NAME, test=name),
            lambda: lexicon.evaluate_predict(train=name, test=NAME),
        ):
            with pytest.raises(LexgraphError, match=f'"{name}" is a dictionary with no concept codes'):
                question()
    finally:
        lexicon.drop(name)
        for default in defaults:
            lexicon.use(default)


def test_a_kept_fit_is_reused_until_the_senses_change(lexicon, load, monkeypatch):
    name = load("invented-kept", WORDS)
    first = lexicon.predict("wa", year=1500, dataset=name)
    with monkeypatch.context() as patch:
        patch.delattr(calibration, "fit_forecast")
        assert lexicon.predict("wa", year=1500, dataset=name).rows == first.rows
    lexicon.cypher(f"MATCH (s:Sense {{dataset: '{name}', row: 1}}) SET s.code = '01.01.01|01 n'", write=True)
    assert lexicon.predict("wa", year=1500, dataset=name).rows != first.rows
    load(name, WORDS | {"wa": [sense for sense in WORDS["wa"] if sense.first <= 1500]})
    blind = lexicon.predict("wa", year=1500, dataset=name)
    assert (blind["code"], blind["probability"]) == (first["code"], first["probability"])
    assert not any(blind["reached"])


@pytest.mark.parametrize(
    ("method", "options", "cause"),
    [
        ("predict", {"word": "wa", "year": 900}, "no sense by 900"),
        ("predict", {"word": "wa", "year": 10**30}, "four digits"),
        ("predict", {"word": "wa", "year": 1500, "top": 0}, "1 or more"),
        ("predict", {"word": "wa", "year": 1500, "level": "sense"}, "Choose from"),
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


def test_on_real_words_most_of_the_fitted_models_lead_needs_no_earlier_senses(lexicon, hte_sample):
    chaining, fitted, history_only, no_history = lexicon.evaluate_senses(dataset=hte_sample)["mean_llr"][4:8]
    assert chaining < history_only < no_history < fitted
    assert chaining == pytest.approx(1.599, abs=1e-3)
    assert fitted > 3 * chaining
