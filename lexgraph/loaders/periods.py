"""The decade that a file's name or a table's cell gives."""

import re
from pathlib import Path

from lexgraph.errors import InputError
from lexgraph.loaders.tables import is_clutter

LATEST_YEAR = 2200
MOST_FILES = 2_000_000

_YEAR = re.compile(r"(?<![0-9])[0-9]{4}(?![0-9])")
_ASIDE = re.compile(r"(readme|licen[cs]e|copying)(\..*)?", re.IGNORECASE)


def decade_of(*names: str) -> int:
    """The one decade on which the names that hold a year agree, or ValueError with the cause.

    >>> decade_of("1890s", "fic_1893_1204.txt")
    1890
    """
    years = [[int(year) for year in _YEAR.findall(name) if 500 <= int(year) <= LATEST_YEAR] for name in names]
    # Three digits are a year only on their own: in a name they are seldom one (300d, chapter 101).
    if early := re.fullmatch("([1-9][0-9]{2})s?", "/".join(names)):
        years = [[int(early[1])]]
    named = [{year - year % 10 for year in found} for found in years if found]
    shown = "/".join(names)[:200]
    if not named:
        raise ValueError(f'"{shown}" names no year')
    if len(decades := set.intersection(*named)) != 1:
        listed = " and ".join(f"{decade}s" for decade in sorted(set.union(*named)))
        raise ValueError(f'"{shown}" names more than one decade, the {listed}')
    return decades.pop()


def dated_files(folder: Path, endings: tuple[str, ...]) -> tuple[list[tuple[int, Path]], list[Path]]:
    """The files with these endings at any depth, each with its decade, in order; and the other files."""
    if not folder.is_dir():
        cause = "is a file. Name the folder that it is in." if folder.exists() else "there is no such folder"
        raise InputError(folder, cause)
    dated, others = [], []
    for number, file in enumerate(folder.rglob("*")):
        if number == MOST_FILES:
            raise InputError(folder, f"holds more than {MOST_FILES:,} files, the limit")
        parts = file.relative_to(folder).parts
        if any(is_clutter(Path(part)) for part in parts) or _ASIDE.fullmatch(file.name):
            continue
        if file.is_dir():
            # The search does not enter linked folders, whose files would be lost in silence.
            if file.is_symlink():
                raise InputError(file, "is a link to a folder. Put the folder itself here, or link its files.")
        elif not file.name.lower().endswith(endings):
            others.append(file)
        elif not file.is_file():
            raise InputError(file, "is a broken link or a device, not a file")
        else:
            try:
                dated.append((decade_of(*parts), file))
            except ValueError as error:
                mend = "Give it one year in its name or its folder's, as in 1890.txt, or move it out."
                raise InputError(file, f"{error}. {mend}") from None
    return sorted(dated), sorted(others)


def some_names(files: list[Path]) -> str:
    return ", ".join(file.name for file in files[:5]) + (f" and {len(files) - 5:,} more" if files[5:] else "")
