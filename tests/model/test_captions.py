from hypothesis import given, settings
from hypothesis import strategies as st

from lexgraph.model.captions import captions
from lexgraph.model.senses import Sense, UndatedSense


def sense(name, first, row, etymology=None):
    return Sense("loom", name, "loom", "01.02 n", f"{first}–", first, None, row, etymology)


def test_each_homonyms_oldest_sense_is_a_root():
    senses = [sense("Tool", 1200, 1, "1"), sense("Frame", 1400, 2, "1"), sense("Appear", 1600, 3, "2")]
    made = captions([*senses, UndatedSense("loom", "(dialect) A diving bird.", "", 4, "3")])
    assert made == ["★ 1200 Tool", "1400 Frame", "★ 1600 Appear", "undated A diving bird"]


@settings(max_examples=100, derandomize=True)
@given(st.lists(st.text("ab ›/()#2.", max_size=80) | st.just("Tool #2") | st.just("Tool"), min_size=1, max_size=6))
def test_captions_are_short_and_distinct_and_hold_the_year(names):
    made = captions([sense(name, 1500, row) for row, name in enumerate(names, 1)])
    assert len(set(made)) == len(names)
    assert all(caption.startswith("★ 1500 ") and len(caption) <= 37 for caption in made)
