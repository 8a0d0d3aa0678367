import math

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.plain_models import plain_scores, similarities
from lexgraph.analysis.history import history
from lexgraph.analysis.models import scores
from lexgraph.analysis.paths import grow, historical_chain, predicted_path, spanning_cost
from lexgraph.model.choices import MODELS
from lexgraph.model.codes import Code
from lexgraph.model.senses import Sense


def word(*entries):
    return [
        Sense("w", f"s{row}", "w", code, f"{first}–{last or ''}", first, last, row)
        for row, (code, first, last) in enumerate(entries, 1)
    ]


@st.composite
def entry(draw):
    first = draw(st.integers(1500, 1508))
    code = Code(tuple(draw(st.lists(st.integers(1, 2), min_size=1, max_size=4))), (), "n")
    return str(code), first, draw(st.none() | st.integers(first, first + 3))


WORDS = st.lists(entry(), min_size=1, max_size=14).map(lambda entries: word(*entries))


def test_a_case_worked_by_hand():
    senses = word(("01.01 n", 1400, None), ("01.02 n", 1500, None), ("02.01 n", 1600, None))
    near, far = math.exp(-0.5), math.exp(-1)
    assert scores(history(senses)) == pytest.approx([math.log(2 * near / (near + far))] * 5)


@given(WORDS)
def test_scores_equal_a_plain_loop_over_years(senses):
    assert scores(history(senses)) == pytest.approx(plain_scores(senses), abs=1e-9)


@given(WORDS, st.randoms(use_true_random=False))
def test_row_order_plays_no_part_under_the_papers_protocol(senses, random):
    rows = random.sample(range(len(senses)), len(senses))
    shuffled = [sense._replace(row=row) for sense, row in zip(senses, rows, strict=True)]
    assert scores(history(shuffled)) == pytest.approx(scores(history(senses)), abs=1e-9)


def test_released_keeps_dates_with_an_en_dash_or_old_english():
    dates = ["1500–", "1500-1600", "1500 poet.", "OE", "1500 + 1600"]
    senses = [sense._replace(date=date) for sense, date in zip(word(*[("01 n", 1500, None)] * 5), dates, strict=True)]
    assert [sense.date for sense in history(senses, "released").senses] == ["1500–", "OE"]
    assert scores(history(senses[1:3], "released")).tolist() == [0] * 5


@given(WORDS)
def test_each_sense_extends_its_nearest_living_one(senses):
    distance = -np.log(similarities(senses))
    for sense, parent, cost, *_ in historical_chain(history(senses)):
        earlier = [other for other in senses if other.first < sense.first]
        living = [other for other in earlier if other.alive(sense.first)] or earlier
        order = {s: (round(distance[sense.row - 1, s.row - 1], 9), s.first, s.concept.tiers, s.row) for s in living}
        assert parent == min(living, key=order.get, default=None)
        assert cost == (pytest.approx(order[parent][0], abs=1e-8) if parent else None)


@given(WORDS)
def test_chaining_is_the_minimum_spanning_tree_and_no_path_is_cheaper(senses):
    record = history(senses)
    graph = nx.MultiGraph()
    for (i, j), distance in np.ndenumerate(record.distance):
        graph.add_edge(max(i, record.roots - 1), max(j, record.roots - 1), weight=distance)
    least = nx.minimum_spanning_tree(graph).size("weight")
    costs = {}
    for model in MODELS:
        path = predicted_path(record, model)
        reached = [link.sense for link in path]
        assert sorted(reached) == sorted(senses)
        assert all(link.parent in reached[:step] for step, link in enumerate(path) if step >= record.roots)
        costs[model] = sum(link.distance or 0 for link in path)
    assert costs["chaining"] == pytest.approx(least) == spanning_cost(record)
    assert min(costs.values()) >= least - 1e-9


@given(WORDS)
def test_chaining_breaks_ties_as_a_search_of_every_pair_does(senses):
    distance = (-np.log(similarities(senses))).round(9)
    reached = [sense for sense in senses if sense.first == min(other.first for other in senses)]
    expected = [(root, None) for root in reached]

    def preference(pair):
        return distance[pair[0].row - 1, pair[1].row - 1], [(sense.concept.tiers, sense.row) for sense in pair]

    while pairs := [(child, parent) for child in senses if child not in reached for parent in reached]:
        expected.append(min(pairs, key=preference))
        reached.append(expected[-1][0])
    assert [link[:2] for link in predicted_path(history(senses), "chaining")] == expected


def test_networkx_gets_few_edges_even_when_all_distances_tie(monkeypatch):
    sizes, prim = [], nx.tree.mst.prim_mst_edges

    def measured(graph, **options):
        sizes.append(graph.size())
        return prim(graph, **options)

    monkeypatch.setattr(nx.tree.mst, "prim_mst_edges", measured)
    record = history(word(*[("01.01 n", 1000 + year, None) for year in range(500)]))
    for path in historical_chain(record), predicted_path(record, "chaining"):
        assert [(link.parent, link.distance) for link in path[1:]] == [(record.senses[0], 0)] * 499
    assert sizes == [499, 998]


def test_each_models_path_on_a_line():
    points = np.array([0.0, 1.0, 2.1, -1.5])
    paths = {model: grow(abs(points[:, None] - points), [0], model) for model in MODELS}
    found = {model: (path.order[0].tolist(), path.parent[0].tolist()) for model, path in paths.items()}
    assert found["progenitor"] == ([1, 3, 2], [0, 0, 0])
    assert found["local"] == ([1, 2, 3], [0, 1, 2])
    assert found["chaining"] == ([1, 2, 3], [0, 1, 0])
    assert found["prototype"] == ([1, 2, 3], [0, 1, 1])
    assert paths["exemplar"].cost[0] == pytest.approx([1, 1.6, (1.5 + 2.5 + 3.6) / 3])


def test_sampled_paths_draw_in_proportion_to_weight():
    points = np.array([0.0, 1.0, 2.0])
    drawn = grow(abs(points[:, None] - points), [0], "chaining", np.random.default_rng(0), paths=20_000).order[:, 0]
    assert (drawn == 1).mean() == pytest.approx(1 / (1 + math.exp(-1)), abs=0.01)
