import pytest

from lexgraph.model.codes import matching_pos

THESAURUS = ["aj", "av", "n", "n.", "v", "v. refl", "v.t.", "vi"]
COHA = ["ii", "jj", "nn", "np", "rr", "vv"]
PENN = ["JJR", "NN", "NNS", "RB", "VB", "VBD"]


@pytest.mark.parametrize(
    ("pos", "present", "matched"),
    [
        ("n", THESAURUS, ["n", "n."]),
        ("V.", THESAURUS, ["v", "v. refl", "v.t.", "vi"]),
        ("vt", THESAURUS, ["v.t."]),
        ("adj.", THESAURUS, ["aj"]),
        ("verb", COHA, ["vv"]),
        ("adv", COHA, ["rr"]),
        ("noun", COHA, ["nn"]),
        ("rr", THESAURUS, ["av"]),
        ("noun", PENN, ["NN", "NNS"]),
        ("vbd", PENN, ["VBD"]),
        (".", [".", "", "NOUN"], ["."]),
        ("gerund", THESAURUS, []),
    ],
)
def test_a_name_matches_its_tags(pos, present, matched):
    assert matching_pos(pos, present) == matched
