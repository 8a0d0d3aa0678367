"""The pages of the taxonomy: a concept, and the flows of words between domains."""

from functools import partial

from lexgraph.explorer.address import Address
from lexgraph.explorer.page import Content, Page, Section, command
from lexgraph.model.codes import Code, parse_code
from lexgraph.queries.concepts import find_concepts
from lexgraph.queries.senses import headings_of
from lexgraph.queries.snapshot import Snapshot
from lexgraph.queries.taxonomy import domain_names, require_taxonomy
from lexgraph.topics.concepts import concepts, words
from lexgraph.topics.exports import export_taxonomy
from lexgraph.topics.flows import export_flows, flows

_MOST_WORDS_EXPORTED = 200


def concept_page(snapshot: Snapshot, address: Address) -> Page:
    thesaurus = snapshot.dataset("senses", address.dataset)
    require_taxonomy(thesaurus)
    if not address.code:
        return Page("Concepts", [CHILDREN], {"above": [], "code": None})
    name, found = find_concepts(snapshot, thesaurus, address.code)
    code = parse_code(found[0].code)
    code = code if len(found) == 1 and code.pos in address.code else code._replace(pos="")
    above: list[Code] = []
    while parent := (above[0] if above else code).parent:
        above.insert(0, parent if parent.sub else parent._replace(pos=""))
    domains = domain_names(snapshot, thesaurus, [each.main for each in above if not each.sub])
    headings = headings_of(snapshot, thesaurus, [str(each) for each in above if each.sub])
    trail = [(each, headings.get(str(each), "") if each.sub else domains[each.main]) for each in above]
    sections = [CHILDREN, WORDS] if any(each.children for each in found) else [WORDS]
    return Page(name.removeprefix(str(code)).strip() or name, sections, {"above": trail, "code": code})


def flows_page(snapshot: Snapshot, address: Address) -> Page:
    thesaurus = snapshot.dataset("senses", address.dataset)
    require_taxonomy(thesaurus)
    focus = find_concepts(snapshot, thesaurus, address.code)[0] if address.code else None
    return Page("Flows of words", [FLOWS], {"focus": focus})


def _children(snapshot: Snapshot, address: Address) -> Content:
    found = snapshot.ask(concepts, address.code or None, dataset=address.dataset)
    return Content(found, command(found, "concepts", address.code))


def _words(snapshot: Snapshot, address: Address) -> Content:
    chosen = {"alive": address.alive, "phrases": address.phrases}
    found = snapshot.ask(words, address.code, alive=address.alive, phrases=address.phrases, dataset=address.dataset)
    content = Content(found, command(found, "words", address.code, **chosen))
    if len(found.growth) > 1 and len(found) > 1:
        content.chart = found.plot()
    elif found.growth:
        content.figure = found.plot
    if 0 < len(distinct := set(found["word"])) <= _MOST_WORDS_EXPORTED:
        name = found.datasets[0].name
        content.export = lambda graph, output: export_taxonomy(graph, sorted(distinct), output=output, dataset=name)
    return content


def _flows(snapshot: Snapshot, address: Address) -> Content:
    concept, depth, start, end = address.code or None, address.depth, address.start, address.end
    found = snapshot.ask(flows, concept, depth=depth, start=start, end=end, overall=True, dataset=address.dataset)
    found.require_flows()
    return Content(
        found,
        command(found, "flows", concept, depth=depth, overall=True, **{"from": start, "to": end}),
        chart=found.plot(),
        export=partial(export_flows, concept=concept, depth=depth, start=start, end=end, dataset=address.dataset),
    )


CHILDREN = Section("children", "What lies under it", _children, slow=True)
WORDS = Section("words", "Its words", _words, slow=True)
FLOWS = Section("flows", "Which domains lend to which", _flows, slow=True)
