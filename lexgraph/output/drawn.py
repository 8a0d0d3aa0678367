"""An answer that has a figure."""

from dataclasses import dataclass
from os import PathLike
from typing import TYPE_CHECKING

from lexgraph.output.answer import Answer

if TYPE_CHECKING:
    from lexgraph.output.figures import Picture


@dataclass(repr=False)
class Drawn(Answer):
    def plot(self, file: str | PathLike[str] | None = None) -> "Picture":
        """The figure, which is also saved if a file is named. Its name ends in .svg, .png or .pdf."""
        return saved(self._picture(), file)

    def _picture(self) -> "Picture":
        raise NotImplementedError

    def _repr_html_(self) -> str:
        from lexgraph.output.notebook import with_picture

        return with_picture(self, self._picture()) if self.rows else super()._repr_html_()


def saved(picture: "Picture", file: str | PathLike[str] | None) -> "Picture":
    if file is not None:
        picture.save(file)
    return picture
