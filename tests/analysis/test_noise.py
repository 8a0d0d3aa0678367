from hypothesis import given
from hypothesis import strategies as st

from lexgraph.analysis.noise import History, PeerNoise, decisive_step, noise_of, peer_noise, peer_places
from lexgraph.model.changes import UNKNOWN


def test_a_words_noise_is_its_median_step_or_its_peers_if_higher():
    word = History(0.9, [0.4, UNKNOWN, 0.8, 0.5])
    assert (noise_of(word, 0.3), noise_of(word, 0.6)) == (0.5, 0.6)
    assert noise_of(History(0.9, [0.8, 0.9]), 0.3) == 0.3


def test_peers_with_too_few_steps_give_their_rate():
    peers = [History(0.9, [0.2, 0.3, 0.4]), History(0.5, [0.4, UNKNOWN, UNKNOWN]), History(0.7, [0.9, UNKNOWN, 0.6])]
    assert peer_noise(peers) == PeerNoise(0.5, [0.4, 0.3, 0.5])


def test_a_turn_needs_a_step_that_stands_out_from_the_word_and_from_its_peers():
    even, jump = PeerNoise(0.3, [0.3] * 4), [0.31, 0.29, 0.6, 0.3]
    assert decisive_step(History(0.9, jump), even) == 2
    assert decisive_step(History(0.9, jump), PeerNoise(0.3, [0.3, 0.3, 0.6, 0.3])) is None
    assert decisive_step(History(0.9, [0.5, 0.52, 0.54, 0.5]), even) is None
    assert decisive_step(History(0.3, jump), even) is None


@given(st.integers(1, 1_000), st.data())
def test_a_word_lies_among_its_peers_by_frequency(size, data):
    place = data.draw(st.integers(0, size - 1))
    peers = peer_places(place, size, has_frequencies=True)
    assert place in peers
    assert len(peers) == min(100, size)
    assert 0 <= peers[0] <= peers[-1] < size
