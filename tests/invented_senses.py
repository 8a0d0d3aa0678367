"""A seeded thesaurus with known laws: domains have their eras, and senses grow beside earlier ones."""

import random

from lexgraph.model.senses import Sense

HEADINGS = ("stone", "water", "cloth", "trade", "music", "engine")


def invented_thesaurus(words: int = 40, senses: int = 14, seed: int = 0) -> dict[str, list[Sense]]:
    chance = random.Random(seed)
    thesaurus = {}
    for number in range(words):
        word = "w" + "".join(chr(ord("a") + int(digit)) for digit in str(number))
        own, branch = [], chance.randint(1, 6)
        for row in range(1, senses + 1):
            domain, leaf = chance.randrange(len(HEADINGS)), chance.randint(1, 4)
            twig = branch if chance.random() < 0.7 else chance.randint(1, 6)
            code = f"01.{domain + 1:02}.{twig:02}|{leaf:02} {chance.choice(['n', 'n', 'vt'])}"
            first = 1200 + 100 * domain + 10 * chance.randrange(15)
            last = first + 200 if chance.random() < 0.3 else None
            form = word if chance.random() < 0.8 else f"{word} along"
            name = f"{HEADINGS[domain].title()} › kind {'xyz'[leaf % 3]}"
            own.append(Sense(word, name, form, code, f"{first}–{last or ''}", first, last, row))
        thesaurus[word] = own
    return thesaurus


def redated(sense: Sense, first: int, last: int | None = None) -> Sense:
    return sense._replace(first=first, last=last, date=f"{first}–{last or ''}")


def with_dates_shuffled(thesaurus: dict[str, list[Sense]]) -> dict[str, list[Sense]]:
    chance = random.Random(0)
    return {
        word: [redated(a, b.first, b.last) for a, b in zip(own, chance.sample(own, len(own)), strict=True)]
        for word, own in thesaurus.items()
    }
