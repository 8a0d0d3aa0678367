"""The tokens of a date, and the labels (`dial.`, `Naut.`) that a date may carry."""

import re
from collections.abc import Iterator

_LETTER = r"[^\W\d_]"
_ERA = rf"(?:B\.?\s?C\.?(?:E\.?)?|A\.?\s?D\.?|C\.?E\.?)(?!{_LETTER})"
_PREFIX = r"(?:ante|before|by|a|circa|ca|c|about|around|approx)\.?|[~<]"
_DASH = r"[-‐‑‒–—―−]"

# The first kind that matches is taken.
_TOKEN = re.compile(
    rf"""(?=\S)(?:
        (?P<count>\(\s*[0-9]{{1,2}}\s*\))
      | (?P<period>(?:[el]?OE|O\.E\.|Old\ English|ME|M\.E\.|Middle\ English)(?!{_LETTER}))
      | (?P<year>
          \??(?P<prefix>{_PREFIX})?\s*(?P<era_before>{_ERA})?\s*
          (?P<number>[0-9]+)(?:(?P<decade>['’]?s\b)|[/x×](?P<until>[0-9]+)|\.0\b)?
          (?:\s*(?P<era_after>{_ERA}))?(?:\?|\s*\(\?\))?)
      | (?P<dash>{_DASH}+>?|→|…|\.\.+|(?:up\ to|to|until|till|through)\b)
      | (?P<plus>\+)
      | (?P<since>(?:since|from)\b)
      | (?P<onwards>(?:onwards?|on|ff)\b)
      | (?P<present>(?:(?:the\ )?present(?:[ -]day)?|pres|today|date|(?:still\ )?(?:current|in\ use)|ongoing)\b)
      | (?P<obsolete>†|\??(?:obs|obsol|obsolete)\b)
      | (?P<comma>[,;&]|and\b)
      | (?P<word>\??{_LETTER}+(?:['’]s?|-(?![ac][0-9]){_LETTER}+)*)
      | (?P<punctuation>[.:/()\[\]])
      | (?P<unknown>\S))""",
    re.VERBOSE | re.IGNORECASE,
)

Token = re.Match[str]
"""Its `lastgroup` is its kind."""

_QUALIFIERS = """
also and app apparently as but chiefly common commonly especially etc exc except frequently general generally in
later mainly more mostly now occasionally of often only or originally perhaps probably rarely sometimes somewhat
specifically the use usually very with
"""
_REGISTERS = """
abusive academic affected allusive allusively archaic attributive baby bookish cant catachrestic children childish
coarse colloquial colloquially concrete contemptuous contemptuously depreciative derisive derogatory dialect dialectal
dictionaries dictionary dicts disparaging elliptical emphatic erroneous erroneously euphemistic euphemistically
facetious familiar figurative figuratively formal glossary hapax historical humorous humorously hyperbolical illiterate
informal ironic ironical ironically jargon jocular jocularly journalistic language learned literal literally literary
local loosely low metaphorical non nonce nonstandard nursery offensive pedantic pejorative playful poetic poetical
poetry polite popular proverbial provincial pseudo rare regional rhetorical rhyming rural rustic school schoolboy slang
speech spoken standard substandard taboo talk technical thieves transferred uncommon underworld uneducated university
vulgar wd word written
"""
_GRAMMAR = """
absolute adjective adverb collective conjunction impersonal intransitive noun passive phrase pl plural predicative
preposition reflexive singular transitive verb
"""
_REGIONS = """
aboriginal africa african america american anglia anglian anglo asia asian atlantic aus australasian australia
australian bahamas barbados black britain british california cambridge canada canadian cape caribbean central channel
cheshire china chinese cockney colonial cornish cornwall counties cumberland devon dutch e east eastern egyptian england
english eton europe european france french gaelic german germany greek guernsey guyana hawaii hebrew hiberno highland
hong india indian indies ireland irish island islands isle italian jamaica jamaican japan japanese jersey jewish kent
kentish kong lancashire latin lincolnshire london malaysia man manx mid midland midlands n ne new newfoundland nigeria
norfolk north northeast northeastern northern northumberland northumbrian northwest northwestern nw nz orkney oxford
pacific pakistan philippines pidgin roman russian s sc scotland scots scottish se shetland singapore somerset south
southeast southeastern southern southwest southwestern spanish suffolk sussex sw trinidad u uk ulster us usa w wales
welsh west western winchester yiddish yorkshire zealand
"""
_SUBJECTS = """
accounting advertising agriculture air alchemy algebra anatomy angling anglican antiquarian antiquities antiquity
archery architecture arithmetic armour army art artillery arts astronomy aviation ballet banking baseball basketball
beekeeping bell biblical billiards bookbinding bookkeeping botany bowls boxing brewing bridge broadcasting buddhism
building business canon cards carpentry catholic chemical chess christian church cinema civil classical coal commerce
commercial computing cookery cooking cricket criminal criticism croquet curling cycling dancing dentistry design drama
dressmaking drugs dyeing ecclesiastical economy education electrical electricity engineering engraving exchange
falconry farming farriery fashion fencing feudal film finance fine fishing folklore football force forestry
fortification founding freemasonry gambling games gaming gardening glass golf grammar gunnery hawking heraldry hinduism
history hockey horse horsemanship horticulture hunting insurance islam jazz jewellery joinery journalism judaism
knitting law leather legal logic machinery making manege manufacturing marine maritime marketing masonry mathematical
maths mechanical medical medicine metallurgy military mining motoring mountaineering music musical natural nautical
naval navigation navy needlework nuclear oil painting palmistry paper parliamentary pharmacy philately philosophy
photo physical plumbing poker police political pottery printing prison prosody psychiatry psychoanalysis publishing
racing radio raf railway railways rc religion religious rhetoric riding ringing rowing rugby sailing science scientific
sculpture services shipbuilding shooting skating skiing snooker soccer social spinning spiritualism sport sporting
sports stock surfing surgery surveying swimming tailoring tanning taxonomy telecommunications telephony television
tennis textiles theatre theatrical theosophy trade turf tv veterinary weaving whaling whist woodwork wrestling
"""
_SCIENCES = """
acoustics aeronautics aesthetics anthropology archaeology astrology astronautics bacteriology bibliography biochemistry
biology cartography chemistry cinematography conchology crystallography cytology dynamics ecology economics electronics
embryology entomology ethics ethnology genetics geography geology geometry histology horology hydraulics ichthyology
immunology linguistics mathematics mechanics metaphysics meteorology mineralogy mythology numismatics obstetrics
oceanography ophthalmology optics ornithology palaeography palaeontology pathology petrology pharmacology philology
phonetics photography phrenology physics physiology politics psychology sociology statistics telegraphy theology
typography zoology
"""
_LABELS = frozenset(" ".join((_QUALIFIERS, _REGISTERS, _GRAMMAR, _REGIONS, _SUBJECTS, _SCIENCES)).split())
_ABBREVIATIONS = frozenset(label[:length] for label in _LABELS for length in range(3, len(label)))
_SCIENCE_ENDINGS = ("ology", "ography", "ometry", "onomy", "chemistry", "physics", "istics")
_ABOUT_TIME = """
after ago cent centuries century cont cur dead died disused early end ended extinct last late mod never
not past post pre still then uncertain undated unknown
"""
_NEVER_LABELS = frozenset(_ABOUT_TIME.split())


def tokens(text: str) -> Iterator[Token]:
    """
    >>> [token.lastgroup for token in tokens("c1400– dial.")]
    ['year', 'dash', 'word', 'punctuation']
    """
    return _TOKEN.finditer(text)


def era_of(year: Token) -> str:
    """A year's era, "BC" or "AD", or "" if it names none."""
    era = year["era_before"] or year["era_after"]
    if not era:
        return ""
    return "BC" if era[0] in "Bb" else "AD"


def prefix_of(year: Token) -> str:
    """The thesaurus's letter for a year's prefix: "a" for before, "c" for about, or ""."""
    prefix = (year["prefix"] or "").lower().rstrip(".")
    if not prefix:
        return ""
    return "a" if prefix in ("a", "ante", "before", "by", "<") else "c"


def is_label(word: str, others: frozenset[str] = frozenset()) -> bool:
    """Whether a word is a known label, an abbreviation of one, or among the lower-case `others`.

    >>> [is_label(word) for word in ("Anglo-Irish", "Naut", "Limnology", "extinct", "tomorrow")]
    [True, True, True, False, False]
    """
    parts = [part.removesuffix("'s").removesuffix("'") for part in word.casefold().replace("’", "'").split("-")]
    return all(
        part not in _NEVER_LABELS
        and (part in _LABELS or part in _ABBREVIATIONS or part in others or part.endswith(_SCIENCE_ENDINGS))
        for part in parts
    )
