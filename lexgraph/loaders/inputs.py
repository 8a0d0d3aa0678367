"""What a user gives a loader: a file or folder, or a list or frame from Python."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Input:
    """Exactly one of `path` and `rows` is set. `str()` gives the name that messages use."""

    path: Path | None = None
    encoding: str = "utf-8"
    rows: list[list[str]] | None = None
    """The cells of a list or frame, as the text that a saved table would hold."""

    def __str__(self) -> str:
        return "the data given" if self.path is None else str(self.path)

    @property
    def identity(self) -> str:
        """What tells one source from another: a file's place, or else the content itself."""
        if self.path is not None:
            return str(self.path.resolve())
        return hashlib.sha256(json.dumps(self.rows).encode()).hexdigest()


def as_input(given: str | PathLike[str] | Iterable[Any], encoding: str = "utf-8") -> Input:
    if isinstance(given, str | PathLike):
        return Input(Path(given).expanduser(), encoding)
    return Input(rows=[[str(item)] for item in given])
