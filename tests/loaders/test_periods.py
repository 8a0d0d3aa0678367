"""The years in paths and in tables' dates."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexgraph.loaders.periods import years_of, years_of_date

PATHS = {
    "1893-04-02.txt": 1893, "fic_1893_7123.txt": 1893, "1890s/fic_1893_1204.txt": 1893, "1890/1893-letters.txt": 1893,
    "novels/1900/chapter 101.txt": 1900, "1900/101.txt": 1900, "0995-homilies.txt": 995, "coha1990.txt": 1990,
    "1200BC.txt": -1200, "greek/695_bce-hymn.txt": -695, "-1500.txt": -1500, "hymn_-1500.txt": -1500,
    "hymn - 1500.txt": 1500, "hymn-1500.txt": 1500, "AD79.txt": 79, "1893-bcc.txt": 1893, "1890sermons.txt": 1890,
    "EN_1771_Mill.txt": 1771, "1810-1860/mill_1845.txt": 1845, "1893/1890s-fashion.txt": 1893,
    "1890s/mill.txt": (1890, 1899), "1890-1899.txt": (1890, 1899), "1810–1860.txt": (1810, 1860),
    "1800s-1840s/a.txt": (1800, 1849), "1800_to_1849/1820s/a.txt": (1820, 1829), "700-600BC.txt": (-700, -600),
}  # fmt: skip

DATES = {
    "995": 995, "1893.0": 1893, "2nd Sept. 1893": 1893, "2. März 1893": 1893, "c.1893": 1893, "2/4/1899": 1899,
    "1893-04-02T09:30:00+0530": 1893, "700 BC": -700, "c. 695 B.C.E.": -695, "1200 v. Chr.": -1200, "-350": -350,
    "−1500": -1500, "-0044-03-15": -44, "15 March 44 BC": -44, "BC 1200": -1200, "AD 79": 79, "5 CE": 5,
    "-1500.0": -1500, "1890's": (1890, 1899), "990s": (990, 999), "1899/1900": (1899, 1900),
    "1500 to 1570": (1500, 1570), "700-695 BC": (-700, -695), "10 BC-AD 20": (-10, 20),
}  # fmt: skip


def span(years):
    return years if isinstance(years, tuple) else (years, years)


@pytest.mark.parametrize("path", PATHS)
def test_a_paths_years(path):
    assert years_of(*path.split("/")) == span(PATHS[path])


@pytest.mark.parametrize("path", ["1940s/1984.txt", "fic_1893_1204.txt", "1810-1860/1893.txt", "1893-1204.txt"])
def test_a_path_whose_years_disagree_is_refused(path):
    with pytest.raises(ValueError, match="more than one decade"):
        years_of(*path.split("/"))


@pytest.mark.parametrize("date", DATES)
def test_a_tables_dates(date):
    assert years_of_date(date) == span(DATES[date])


@pytest.mark.parametrize(
    "date", ["1200 AH", "2000 BP", "before 1893", "to 1893", "1200 př. n. l.", "5th century BC", "93", "1810, 1860"]
)
def test_a_date_that_is_not_wholly_understood_is_refused(date):
    with pytest.raises(ValueError, match=date[:4]):
        years_of_date(date)


@given(st.integers(1, 9999), st.sampled_from(["{} BC", "{}BCE", "-{}", "c. {} b.c."]))
def test_a_year_before_christ_is_negative(year, form):
    assert years_of_date(form.format(year)) == (-year, -year)
