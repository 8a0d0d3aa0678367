"""The choice between writing in place and rebuilding the store."""

import pytest

from lexgraph.graph.writing import Size, rebuilding_is_quicker

NOTHING = Size()
STARTER = Size(18_000, 160_000, 2_900_000)
THESAURUS = Size(1_360_000, 2_300_000)
NOVELS = Size(377_000, 831_000, 16_700_000, 404_000_000)
HISTWORDS = Size(810_000, 73_400_000, 291_000_000)


@pytest.mark.parametrize("kept", [NOTHING, STARTER, THESAURUS, HISTWORDS])
@pytest.mark.parametrize("small", [Size(100, 100), Size(40_000, 60_000), STARTER, Size(8_000, 730_000, 2_900_000)])
def test_a_small_load_reload_or_drop_never_rebuilds(small, kept):
    for new, old in ((small, NOTHING), (small, small), (NOTHING, small)):
        assert not rebuilding_is_quicker(new, old, kept)


def test_a_large_one_rebuilds_unless_far_more_would_be_copied():
    assert rebuilding_is_quicker(HISTWORDS, NOTHING, THESAURUS)
    assert rebuilding_is_quicker(NOTHING, HISTWORDS, THESAURUS)
    assert not rebuilding_is_quicker(THESAURUS, NOTHING, HISTWORDS)


def test_text_is_quick_enough_in_place_until_there_is_far_more():
    assert not rebuilding_is_quicker(NOVELS, NOTHING, NOTHING)
    assert rebuilding_is_quicker(Size(*(10 * count for count in NOVELS)), NOTHING, NOTHING)
