"""Invented norms, and corpora in the full HistWords layout whose rates of change follow a known formula.

Each member has nouns of its own close around it. An earlier decade has m of the last decade's K replaced,
which makes the rate 2m / (K + m). Verbs lie closer still and never stay, to catch a study that ignores tags.
"""

import numpy as np
from samples import write_histwords, write_table

K = 20
DECADES = (1890, 1970, 1980, 1990)
PLANTED = {
    "prototypicality": -0.45, "log_frequency": -0.045, "valence": 0.03, "senses": 0.02, "depth": -0.04,
    "acquisition": 0.012,
}  # fmt: skip
PLANTED_RATING, PLANTED_BIRD_RATING = -0.2, 0.06
_DIMENSIONS = 48


def _unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


class Field:
    """A category's words, with all that is known of them."""

    def __init__(self, words, ratings, seed):
        random, count = np.random.default_rng(seed), len(words)
        self.words, self.seed = words, seed
        typical = random.uniform(size=count)
        self.pull = 0.3 + 0.55 * typical
        self.rating = np.interp(typical + random.normal(0, 0.2, count), (-0.3, 1.3), ratings).round(2)
        self.valence = random.uniform(-1.8, 1.8, count).round(2)
        self.senses = random.integers(1, 8, count)
        self.acquisition = random.integers(4, 14, count)
        self.depth = 2 + np.arange(count) % 3
        self.log_frequency = {d: random.normal(-11, 1.3, count) for d in DECADES}
        self.first_year = (1800 - 600 * typical - random.uniform(0, 100, count)).astype(int)


ENGLISH = Field(["awe", "disgust", "surprise", *(f"feeling{n}" for n in range(66))], (2.8, 4), 1)
FRENCH = Field([f"{('émoi', 'rancœur', 'peur')[n % 3]}{n}" for n in range(60)], (2, 9), 2)
BIRDS = Field([f"bird{n}" for n in range(36)], (-6, -1), 3)
NOT_CHOSEN = {"ire": 3.5, "interest": 2.75}
FRENCH_VERB = "exécrer"


def write_norms(folder):
    """As the authors' files are laid out. Like theirs, the valence has no awe."""
    (folder / "french").mkdir(parents=True)

    def write(name, lines):
        (folder / name).write_text("\n".join(map(str, lines)), encoding="utf-8")

    rated = [f"{word} {rating}" for word, rating in zip(ENGLISH.words, ENGLISH.rating, strict=True)]
    write("1987_ratings", [*rated, "---", *(f"{word} {rating} *" for word, rating in NOT_CHOSEN.items())])
    blocks = []
    for rows in (slice(1, 30), slice(30, None)):
        words = ENGLISH.words[rows]
        blocks += [*words, "Evaluation", *ENGLISH.valence[rows], "Intensity", *["-0,5"] * len(words)]
    write("shaver_valence", blocks)
    write("1975_birds", (f"{word} {-rating}" for word, rating in zip(BIRDS.words, BIRDS.rating, strict=True)))
    write("french/french_edit", [*(word.capitalize() for word in FRENCH.words), "", FRENCH_VERB])
    write("french/ratings", [" ".join(map(str, FRENCH.rating)), 5])
    write("french/valence", [*FRENCH.valence, -3])
    ages = zip(ENGLISH.words, ENGLISH.acquisition, strict=True)
    rows = [(word, "a meaning", age + step) for word, age in ages for step in (-2, 2)]
    write_table(folder / "AoA_all.csv", [*rows, ("awe", "unrated", "")], ("WORD", "MEANING", "LWV"))
    return folder


def write_thesaurus(file):
    """Beside its living noun senses, each word has a dead one and an older verb."""
    rows = []
    for branch, field in enumerate((ENGLISH, BIRDS), 1):
        for word, count, first in zip(field.words, field.senses, field.first_year, strict=True):
            rows += [(word, f"07.0{branch}.0{n + 1} n", f"{first + n}–", f"sense {n}") for n in range(count)]
            rows += [(word, "08.01 n", "1850–1860", "dead"), (word, "08.02 vt", "1100–", "verb")]
    return write_table(file, rows)


def write_wordnet(folder):
    """Chains of three words under feeling, each below an unlisted synset. First senses lie elsewhere."""
    folder.mkdir()
    above, index = {1: None, 2: None}, ["  1 A model-written WordNet.", "feeling n 1 0 1 0 00000001"]
    for n, word in enumerate(ENGLISH.words):
        own = 10 + 2 * n
        above |= {own: own + 1, own + 1: own - 2 if n % 3 else 1}
        index.append(f"{word} n 2 1 @ 2 0 00000002 {own:08}  ")
    data = (
        f"{synset:08} 03 n 01 w 0 {f'002 ~ 00000002 n 0000 @ {up:08} n 0000' if up else '000'} | a gloss"
        for synset, up in above.items()
    )
    (folder / "index.noun").write_text("\n".join(index))
    (folder / "data.noun").write_text("\n".join(data))
    return folder


def _rates(field, decade, vectors, random, planted):
    if not planted:
        return random.normal(0.55, 0.1, len(vectors))
    distances = ((vectors - vectors.mean(axis=0)) ** 2).sum(axis=1)
    known = vars(field) | {
        "prototypicality": np.sqrt(2 * np.pi) * np.exp(-distances),
        "log_frequency": field.log_frequency[decade],
    }
    betas = dict(PLANTED)
    if field is not ENGLISH:
        betas = {term: betas[term] for term in ("prototypicality", "log_frequency", "valence")}
    if field is BIRDS:
        betas = {"rating": PLANTED_BIRD_RATING, "log_frequency": betas["log_frequency"]}
    elif decade != 1890:
        betas |= {"prototypicality": 0, "rating": PLANTED_RATING}
    effect = sum(beta * (known[term] - known[term].mean()) for term, beta in betas.items())
    return 0.55 + effect + random.normal(0, 0.015, len(vectors))


def write_corpus(folder, fields, planted, seed=0):
    """Gives each word's true rate from each decade to 1990."""
    random = np.random.default_rng(seed)
    spaces, tags, frequencies, truth = {}, {}, {}, {}
    centres = _unit(random.normal(size=(len(fields), _DIMENSIONS)))
    bearings = [_unit(random.normal(size=(len(field.words), _DIMENSIONS))) for field in fields]
    for decade in DECADES:
        entries = {}
        for field, centre, bearing in zip(fields, centres, bearings, strict=True):
            pull = field.pull[:, None]
            # With an effect, typical words keep their bearing best. With none, places are dealt anew.
            moved = _unit(bearing + (1 - pull) * _unit(random.normal(size=bearing.shape)))
            vectors = _unit(pull * centre + np.sqrt(1 - pull**2) * moved)
            vectors = vectors if planted else random.permutation(vectors)
            rates = _rates(field, decade, vectors, random, planted).clip(0, 1) * (decade != 1990)
            for row, word in enumerate(field.words):
                replaced = round(K * rates[row] / (2 - rates[row]))
                truth[word, decade] = 2 * replaced / (K + replaced)
                entries[word] = vectors[row], "NOUN"
                frequencies.setdefault(word, {})[decade] = float(np.exp(field.log_frequency[decade][row]))
                around = _unit(vectors[row] + random.normal(0, 0.02, (K, _DIMENSIONS)))
                entries |= {f"{word}_{replaced + n}": (near, "NOUN") for n, near in enumerate(around)}
                entries[f"{word}_in_{decade}"] = vectors[row], "VERB"
        entries |= {word: (_unit(random.normal(size=_DIMENSIONS)), "NOUN") for word in NOT_CHOSEN}
        if FRENCH in fields:
            entries[FRENCH_VERB] = _unit(random.normal(size=_DIMENSIONS)), "VERB"
        entries["absent"] = np.zeros(_DIMENSIONS), "NOUN"
        words = [str(word) for word in random.permutation(list(entries))]
        turn = np.linalg.qr(random.normal(size=(_DIMENSIONS, _DIMENSIONS)))[0]
        spaces[decade] = words, np.array([entries[word][0] for word in words]) @ turn
        tags[decade] = {word: tag for word, (_, tag) in entries.items()}
    write_histwords(folder, spaces, tags, frequencies)
    return truth
