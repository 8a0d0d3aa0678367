"""A small model-written corpus, in which "station" passes from rank to railways. Its text has every awkward mark."""

import random

RANK = ["rank", "birth", "fortune", "duty", "humble", "exalted"]
RAILWAY = ["railway", "train", "platform", "porter", "ticket", "engine"]
OTHER = [f"{start}{end}" for start in ("mill", "loom", "pond", "barn", "lane") for end in ("", "s", "ed", "ing", "er")]
ODD = [
    'Mr. Quill said, "The STATION\'S clock; the station’s bell" \\" and left.',
    "=1+1 is no railway-station, [bold]nor[/bold] a <b stationer at\r\nthe Station--very, very odd.",
    "A zyzzyva came by the station\n\nRailway matters follow",
]


def write_corpus(folder, texts=8):
    """Write `texts` files for each of the 1850s and the 1900s, and return each year's text."""
    pick, written = random.Random(0), {}
    folder.mkdir(exist_ok=True)
    for decade, topic in ((1900, RAILWAY), (1850, RANK)):
        for year in range(decade, decade + texts):
            sentences = list(ODD)
            for _ in range(15):
                company = pick.choice([topic, topic, OTHER])
                before, after = (" ".join(pick.choices(company, k=3)) for _ in range(2))
                sentences.append(f"The {before} station {after} of Quill.")
                for words in (RANK, RAILWAY, OTHER, OTHER):
                    sentences.append(f"The {' '.join(pick.choices(words, k=7))}.")
            pick.shuffle(sentences)
            written[year] = " ".join(sentences)
            (folder / f"{year}-tale.txt").write_bytes(written[year].encode())
    return dict(sorted(written.items()))
