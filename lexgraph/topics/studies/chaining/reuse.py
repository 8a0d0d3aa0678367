"""Whether new senses more often reuse a word than bring a new one."""

from collections.abc import Iterable, Sequence
from functools import partial

import pandas as pd
from scipy.stats import binomtest

from lexgraph.analysis.lexicon_wide import reuse_by_year
from lexgraph.model.dates import OLD_ENGLISH
from lexgraph.model.senses import Sense
from lexgraph.topics.studies.chaining.figures import draw_reuse
from lexgraph.topics.studies.study import Study


def add_reuse(study: Study, lexicon: Iterable[Sequence[Sense]]) -> None:
    years = pd.DataFrame(
        [(year, *counts) for year, counts in reuse_by_year(lexicon).items()], columns=["year", "reuse", "new_form"]
    )
    later, rows = years[years["year"] > OLD_ENGLISH[0]], []
    for span, own in (("all years", years), ("after Old English", later)):
        reuse, new = int(own["reuse"].sum()), int(own["new_form"].sum())
        if reuse + new:
            test = binomtest(reuse, reuse + new)
            rows.append((span, reuse, new, test.statistic, *test.proportion_ci(), test.pvalue))
    study.section(
        "Reuse against new forms",
        "A sense counts as a new form if it dates from its word’s first year, and as a reuse otherwise. On "
        "a sample of common words this overstates reuse, since such words are old and rich in senses: only "
        "a whole thesaurus gives the language’s own rate.",
    )
    if len(later):
        caption = "New senses a year, by half-century. Old English senses have no year, and are not drawn."
        study.figure("reuse", caption, partial(draw_reuse, later), (6.4, 4.4))
    study.table(
        "reuse",
        "New senses by reuse and by a new form",
        pd.DataFrame(rows, columns=["span", "reuse", "new_form", "reuse_share", "low", "high", "p"]),
        ["The exact binomial test against one half, two-tailed, with the share’s 95% interval."],
    )
    study.table("reuse-by-year", "New senses in each year", years, ["1000 stands for Old English."], max_rows=5)
