"""TEI and stray markup in a corpus. The documents are model-written."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexgraph.errors import InputError
from lexgraph.loaders import corpus, plain_text
from lexgraph.loaders.corpus import read_documents
from lexgraph.loaders.inputs import as_input

REPRINT = '<bibl type="printSource"><date>1950</date></bibl>'
FIRST = '<bibl type="firstEdition"><date when="1887-03">March</date></bibl>'


def document(body, sources=REPRINT, prologue=""):
    return f"""{prologue}<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc><title>Heading</title>
        <publicationStmt><date when="2021"/></publicationStmt><sourceDesc>{sources}</sourceDesc></fileDesc></teiHeader>
        <text><front><p>Preface</p></front><body>{body}</body><back><p>Index</p></back></text></TEI>"""


def read(folder, content, name="1890.xml", saved_as="utf-8", **options):
    (folder / name).write_bytes(content.encode(saved_as))
    return passages_of(as_input(folder, **options))


def passages_of(given):
    """Each paragraph's year and words."""
    paragraphs = [(each.year, text) for each in read_documents(given) for text in "".join(each.blocks).split("\n\n")]
    return [(year, " ".join(words)) for year, text in paragraphs if (words := re.findall(r"\w+", text.lower()))]


@pytest.mark.parametrize("name", ["1890.xml", "1890.txt"])
@pytest.mark.parametrize(
    ("body", "passages"),
    [
        ("<head>One</head><p>The <hi>m</hi>ill\n\nturns</p><p>on</p>", ["one", "the mill turns", "on"]),
        ('<s><w lemma="a.b">mills</w><w>turn</w><pc>,</pc></s><s><w>on</w></s>', ["mills turn", "on"]),
        ("<lg><l>salt</l><l>sea</l></lg>", ["salt sea"]),
        ('<p>wind-\n<lb break="no"/> mill<lb/>sail</p>', ["windmill sail"]),
        ("<p>a <choice><sic>mlil</sic><corr>mill</corr></choice> <del>not</del></p>", ["a mill"]),
        ("<p><app><rdg>hill</rdg><lem>mill</lem></app> race<note>An editor's</note> <fw>B2</fw></p>", ["mill race"]),
        ("<p>caf&#233; &amp; <!-- no --><unheard>tea</unheard></p>", ["café tea"]),
        ("<floatingText><body><p>once</p></body></floatingText>", ["once"]),
    ],
)
def test_only_the_bodys_text_is_read(tmp_path, name, body, passages):
    assert read(tmp_path, document(body), name) == [(1890, passage) for passage in passages]


def test_a_files_encoding_is_its_own_or_the_users(tmp_path):
    declared = document("<p>café</p>", prologue='<?xml version="1.0" encoding="ISO-8859-1"?>')
    assert read(tmp_path, declared, saved_as="latin-1") == [(1890, "café")]
    assert read(tmp_path, document("<p>café</p>"), saved_as="utf-16", encoding="utf-16") == [(1890, "café")]


def test_the_first_edition_dates_a_file_whose_name_does_not(tmp_path):
    assert read(tmp_path, document("<p>mill</p>", REPRINT + FIRST), "ENG18872.xml") == [(1887, "mill")]
    with pytest.raises(InputError, match=r"ENG18872\.xml.*names no year"):
        read(tmp_path, document("<p>mill</p>"), "ENG18872.xml")


@pytest.mark.parametrize(("name", "year"), [("1880s.xml", 1887), ("1890s.xml", 1890), ("1885.xml", 1885)])
def test_a_header_narrows_the_decade_in_a_name_and_never_overrules_it(tmp_path, name, year):
    assert read(tmp_path, document("<p>mill</p>", FIRST), name) == [(year, "mill")]


def test_each_text_of_a_collection_has_its_own_year_and_title(tmp_path):
    titled = (
        "<titleStmt><title>Mill : a digital edition</title><author>Ash, <hi>A.</hi> (1850-1900)</author></titleStmt>"
    )
    first = document("<p>mill</p>", FIRST).replace("<title>Heading</title>", titled)
    second = document("<p>sea</p>", '<bibl type="firstEdition"><date notBefore="1901" notAfter="1903"/></bibl>')
    (tmp_path / "all-2020.xml").write_text(f"<teiCorpus><teiHeader/>{first}{second}</teiCorpus>")
    found = [(each.title, each.year, *"".join(each.blocks).split()) for each in read_documents(as_input(tmp_path))]
    assert found == [("Mill (Ash, A.)", 1887, "mill"), ("all-2020", 1901, "sea")]


def test_an_entity_opens_no_other_file(tmp_path):
    (tmp_path / "other").write_text("private")
    own = '<!DOCTYPE TEI [<!ENTITY e "mill">]>'
    assert read(tmp_path, document("<p>&e;</p>", prologue=own)) == [(1890, "mill")]
    outside = f'<!DOCTYPE TEI [<!ENTITY e SYSTEM "{(tmp_path / "other").as_uri()}">]>'
    with pytest.raises(InputError, match="cannot be read as TEI"):
        read(tmp_path, document("<p>&e;</p>", prologue=outside))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (document("<p>mill"), "row 3: cannot be read as TEI"),
        (document("<p>mill</p>")[:-9], "cannot be read as TEI"),
        (document("<p>a&mdash;b</p>", prologue='<!DOCTYPE TEI SYSTEM "absent.dtd">'), "mdash"),
        ("<TEI><teiHeader/></TEI>", "no <body>"),
        ("<html><style>p {}</style></html>", "not one TEI document"),
        ("A title\n" + document("<p>mill</p>"), "not one TEI document"),
    ],
)
def test_a_broken_document_is_refused(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, content, "1890.txt")


def test_other_xml_is_named_and_a_text_in_two_forms_is_refused(tmp_path, capsys):
    (tmp_path / "catalogue.xml").write_text("<books/>")
    assert read(tmp_path, document("<p>mill</p>")) == [(1890, "mill")]
    assert "catalogue.xml" in capsys.readouterr().err
    with pytest.raises(InputError, match="count twice"):
        read(tmp_path, "mill", "1890.txt")


def test_stray_tags_are_counted_and_are_no_words(tmp_path, capsys):
    text = '<doc id="a.b">salt &amp; <i>s</i>ea<P>if a < b or c > d</doc>'
    assert read(tmp_path, text, "1890.txt") == [(1890, "salt sea if a b or c d")]
    assert "5 tags of markup, such as <doc>" in capsys.readouterr().err
    rows = [(1890, "<p>salt</p>"), (1890, document("<p>sea</p>"))]
    assert passages_of(as_input(rows)) == [(1890, "salt"), (1890, "sea")]


@given(st.lists(st.sampled_from(["mill ", '<pb n="1. a"/>', "&amp; ", "</p>", "\n"]), max_size=30))
def test_no_tag_becomes_a_word_between_blocks(tmp_path_factory, pieces):
    folder = tmp_path_factory.getbasetemp() / "tags"
    folder.mkdir(exist_ok=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(corpus, "_BLOCK", 7)
        patch.setattr(plain_text, "_LONGEST_HEADER", 0)
        patch.setattr(plain_text, "_LONGEST_MARK", 1)
        passages = read(folder, "".join(pieces), "1890.txt")
    assert " ".join(text for _, text in passages).split() == ["mill"] * pieces.count("mill ")
