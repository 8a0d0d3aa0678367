"""A dictionary's senses: a table of word, definition and date, or wiktextract's JSON Lines."""

from lexgraph.errors import InputError
from lexgraph.loaders.dictionary_senses import Definition, DictionaryBuilder
from lexgraph.loaders.inputs import Given, Input, as_input
from lexgraph.loaders.sense_tables import DATE, ETYMOLOGY, POS, WORD
from lexgraph.loaders.tables import read_table, word_at
from lexgraph.model.senses import Thesaurus


def read_dictionary(source: Given | Input) -> Thesaurus:
    given = as_input(source)
    table = read_table(
        given, {"word": WORD, "definition": ("definition",), "date": DATE}, {"pos": POS, "etymology": ETYMOLOGY}
    )
    builder = DictionaryBuilder()
    for number, cells in table.rows:
        cell = {column: cells[place] for column, place in table.columns.items()}
        word = word_at(given, number, cell["word"])
        builder.add(
            given,
            number,
            Definition(word, cell["definition"], cell["date"], cell.get("pos", ""), cell.get("etymology", "")),
        )
    return builder.build(given, [])
