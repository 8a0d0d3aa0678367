"""What each route into the graph would take, in time and disk, from measured rates."""

import shutil
from typing import NamedTuple

from lexgraph.errors import LexgraphError
from lexgraph.graph.server import Server


class Size(NamedTuple):
    nodes: int = 0
    edges: int = 0
    numbers: int = 0

    @property
    def stored(self) -> int:
        """Bytes in a store, indexes included."""
        return 450 * self.nodes + 78 * self.edges + 5 * self.numbers

    @property
    def written(self) -> int:
        """Bytes as the importer's input."""
        return 150 * self.nodes + 37 * self.edges + 11 * self.numbers


def rebuilding_is_quicker(new: Size, old: Size, kept: Size) -> bool:
    """Whether to import `new` and copy `kept` beside it, or to write `new` and delete `old` in place."""
    in_place = (new.nodes + old.nodes) / 20e3 + (new.edges + old.edges) / 140e3 + new.numbers / 3e6
    rebuilt = 25 + new.nodes / 150e3 + new.edges / 1e6 + new.numbers / 5e6 + kept.nodes / 15e3 + kept.edges / 40e3
    return rebuilt < in_place


def room_needed(server: Server, new: Size, old: Size, rebuilding: bool) -> int:
    if rebuilding:
        return new.stored + max(new.written, server.store.size() - old.stored)
    # Until the next checkpoint, the transaction log holds each record too, before and after.
    return new.stored + min(3 * new.stored, 4 << 30)


def has_room(server: Server, needed: int) -> bool:
    return needed + (32 << 20) <= shutil.disk_usage(server.folder).free


def no_room(server: Server, needed: int, new: Size) -> LexgraphError:
    free = shutil.disk_usage(server.folder).free
    return LexgraphError(
        f"This needs {_bytes(needed + (32 << 20))} of disk while it runs ({_bytes(new.stored)} once loaded), and "
        f"{server.folder} has {_bytes(free)} free. Nothing was changed. Free some, set LEXGRAPH_HOME to a larger "
        "disk or, for vectors, load less with --decades or --top."
    )


def _bytes(count: int) -> str:
    return f"{count / 1e9:.1f} GB" if count >= 1e9 else f"{count / 1e6:.0f} MB"
