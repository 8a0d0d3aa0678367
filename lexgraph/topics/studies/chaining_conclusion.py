"""Compares the tables of the chaining study with the results of Ramiro et al. (2018), and writes its conclusion."""

from typing import Any

from lexgraph.analysis.significance import share_against_half
from lexgraph.model.choices import MODELS
from lexgraph.model.datasets import Dataset
from lexgraph.model.text import counted
from lexgraph.topics.studies.study import (
    TOO_FEW_WORDS,
    Finding,
    Study,
    Verdict,
    decimal,
    judge,
    judge_correlation,
    untested,
    verdict_lines,
)

PAPER = (
    "Ramiro, Srinivasan, Malt & Xu (2018), “Algorithms in the historical emergence of word senses”, PNAS, "
    "doi:10.1073/pnas.1714730115."
)

# The published numbers. They are shown beside ours, and enter no computation.
WORDS = 4164
T = dict(zip(MODELS, (47.5, 26.3, 22.5, 34.3, 36.7), strict=True))
PAIRED_T = {"exemplar": 24.8, "prototype": 26.9, "progenitor": 28.2, "local": 20.6}
NULL_SHARE = 0.102
OLD_ENGLISH_WORDS = 2648
OLD_ENGLISH_T = dict(zip(MODELS, (29.8, 17.1, 12.1, 23.5, 23.7), strict=True))
SUPERIORITY = {"senses": (0.68, 0.70), "length": (-0.28, -0.13)}
"""The plain and the partial correlation."""
SIMILARITY = {"SimLex-999": 0.441, "WordSim-353": 0.467}
_SENSES_COMPARED = {"SimLex-999": "all", "WordSim-353": "nouns"}
"""The authors' released scores for WordSim-353 use only noun senses."""
PUBLIC_WORDS = 500
PUBLIC_MEANS = dict(zip(MODELS, (0.681, 0.388, 0.166, 0.825, 1.699), strict=True))
"""From the table that the authors released with their sheets."""


_FAVOURED = {"senses": "words with many senses", "length": "short words"}
_PROTOCOLS = {
    "paper": (
        "This run follows the paper's text: every sense counts, senses become obsolete, and those of one year "
        "have no order. The published numbers come from the authors' program, which drops senses attested once, "
        "lets none lapse, and takes a year's senses in the order of their rows, on which the local model scores. "
        "So they are not comparable with these; --protocol released does as the program does."
    ),
    "released": (
        "This run does as the authors' program does: it drops senses attested once, lets none lapse, and takes a "
        "year's senses in the order of their rows, on which the local model scores. The default, --protocol "
        "paper, follows the paper's text and uses no such order."
    ),
}
_DICTIONARY = (
    "Here the distance between two senses is that of their definitions’ wording, a homonym is a word of its own, and "
    "senses whose vague dates overlap have no order. The paper has other data and another distance, so only the "
    "direction of each finding is compared, and none of its numbers."
)


def is_dictionary(study: Study) -> bool:
    return not study.datasets[0].concepts


def measure(study: Study) -> str:
    """What the distances between senses are measured in."""
    return "wording" if is_dictionary(study) else "the taxonomy"


def compare_with_paper(study: Study) -> None:
    """Decide whether the data and the settings are the paper's, and record each published number beside ours."""
    (thesaurus,), tables, parameters = study.datasets, study.tables, study.parameters
    scored, is_released = len(tables["words"]), parameters["protocol"] == "released"
    # The published numbers come from the authors' program, run on senses of every part of speech.
    same_settings = is_released and not parameters["pos"]
    # lexgraph has no copy of the paper's word list, so it goes by the sizes.
    study.same_data = _is_full_thesaurus(thesaurus) and scored == WORDS and not parameters["pos"]
    study.comparable = same_settings and (study.same_data or parameters["words"] == "all")
    study.data_note = (
        f"The paper scores {WORDS:,} common words in the whole Historical Thesaurus of English. "
        f"This run scores {scored:,} from {thesaurus.name}, which has {thesaurus.senses:,} senses. "
    )
    if study.same_data:
        study.data_note += "The sizes agree; the words themselves were not checked."
    else:
        study.data_note += "t grows with the number of words, so the paper's values of t are not comparable."

    study.compare("Words scored", scored, WORDS, comparable=True)
    same_t = study.comparable and study.same_data
    for model, t in zip(MODELS, tables["models"]["t"], strict=True):
        study.compare(f"t against chance, {model}", t, T[model], comparable=same_t)
    for model, t in zip(tables["paired"]["against"], tables["paired"]["t"], strict=True):
        study.compare(f"Paired t, chaining against {model}", t, PAIRED_T[model], comparable=same_t)
    study.compare("Share of words that the null wins", tables["winners"]["share"][-1], NULL_SHARE)
    is_authors_source = any(name in thesaurus.source for name in ("BNC Analysis", "algorithmlexicon"))
    is_public = is_authors_source and thesaurus.words == scored == PUBLIC_WORDS and same_settings
    for model, mean in zip(MODELS, tables["models"]["mean_llr"], strict=True):
        quantity = f"Mean ratio, {model} (published: the authors’ 500 public words, released protocol)"
        study.compare(quantity, mean, PUBLIC_MEANS[model], is_public)

    # The paper takes its Old English words from the whole thesaurus, not from its list of common words.
    old_words = sum(tables["words"]["old_english"])
    same = _is_full_thesaurus(thesaurus) and old_words == OLD_ENGLISH_WORDS
    study.compare("Old English words scored", old_words, OLD_ENGLISH_WORDS, same, comparable=True)
    old_t = {row["model"]: row["t"] for row in tables.get("old-english-models", ())}
    for model, t in OLD_ENGLISH_T.items():
        quantity = f"t against chance, {model}, Old English words"
        study.compare(quantity, old_t.get(model), t, same, same and same_settings)

    for row in tables["superiority"]:
        r, partial_r = SUPERIORITY[row["against"]]
        study.compare(f"Superiority against {row['against']}, r", row["r"], r)
        study.compare(f"Superiority against {row['against']}, partial r", row["partial_r"], partial_r)
    for name, rho in SIMILARITY.items():
        quantity = f"Spearman’s ρ with {name} (senses: {_SENSES_COMPARED[name]})"
        # The pairs do not depend on the study's words or part of speech.
        study.compare(quantity, _similarity_row(study, name).get("rho"), rho, comparable=is_released)


def conclusion(study: Study) -> list[str]:
    """Write the main result, a verdict on each of the paper's findings, and how this run differs from it."""
    lead = _chaining_leads(study, "paired", "chaining predicts better than each other model")
    findings = [
        _all_beat_chance(study, "models", "all five models predict better than chance"),
        lead,
        _chaining_wins_most(study),
        _all_beat_chance(study, "old-english-models", "all five beat chance on Old English words"),
        _chaining_leads(study, "old-english-paired", "chaining leads on Old English words"),
        *_superiority(study),
        *(_similarity(study, name) for name in SIMILARITY),
    ]
    if not is_dictionary(study):
        findings.append(_reuse(study))
    return [_main_result(study, lead), *verdict_lines(findings), *_differences(study)]


def _main_result(study: Study, lead: Finding) -> str:
    models = list(study.tables["models"])
    best, chaining = max(models, key=lambda row: row["mean_llr"]), models[MODELS.index("chaining")]
    wins = round(chaining["share_of_wins"] * chaining["words"])
    share = f"Chaining wins {wins:,} of the {chaining['words']:,} words scored ({chaining['share_of_wins']:.1%})."
    if lead.verdict == Verdict.HOLDS and chaining["mean_llr"] > 0:
        return f"As in the paper, chaining best predicts the order in which words gained their senses. {share}"
    if lead.verdict == Verdict.OPPOSITE:
        return f"Against the paper, the best model of these words is not chaining but {best['model']}. {share}"
    if best["model"] == "chaining" and best["mean_llr"] > 0 and lead.verdict != Verdict.UNTESTED:
        return f"Chaining scores best, as in the paper, but its lead over the next model may be chance. {share}"
    return f"The paper found chaining the best model, but these words do not show that. {share}"


def _weakest(study: Study, table: str) -> dict[str, Any] | None:
    """Return the row with the lowest t, or None if the table or one of its tests is missing."""
    rows = list(study.tables.get(table, ()))
    if not rows or any(row["t"] is None for row in rows):
        return None
    return min(rows, key=lambda row: row["t"])


def _all_beat_chance(study: Study, table: str, claim: str) -> Finding:
    if not (row := _weakest(study, table)):
        return untested(claim, TOO_FEW_WORDS)
    # The table's p is one-tailed, for a mean above 0. A mean below 0 is judged by the other tail.
    p = min(row["p"], 1 - row["p"])
    return judge(claim, 1, row["t"], p, f"the weakest is {row['model']}: t = {decimal(row['t'], 1)}")


def _chaining_leads(study: Study, table: str, claim: str) -> Finding:
    if not (row := _weakest(study, table)):
        return untested(claim, TOO_FEW_WORDS)
    return judge(
        claim, 1, row["t"], row["p"], f"against {row['against']}, its closest rival, t = {decimal(row['t'], 1)}"
    )


def _chaining_wins_most(study: Study) -> Finding:
    claim = "chaining wins more words than any other model"
    rows = {row["winner"]: row for row in study.tables["winners"] if row["winner"] in MODELS}
    chaining = rows.pop("chaining")
    rival = max(rows.values(), key=lambda row: row["words"])
    if chaining["words"] == rival["words"]:
        return untested(claim, f"it is level with {rival['winner']}, at {rival['words']:,}")
    p = share_against_half(chaining["words"], rival["words"]).p
    evidence = f"{chaining['share']:.1%} against {rival['share']:.1%} for {rival['winner']}"
    return judge(claim, 1, chaining["words"] - rival["words"], p, evidence)


def _superiority(study: Study) -> list[Finding]:
    findings = []
    for row in study.tables["superiority"]:
        claim = f"chaining's lead is greater for {_FAVOURED[row['against']]}"
        plain, partial = SUPERIORITY[row["against"]]
        findings += [
            judge_correlation(claim, plain, row["r"], row["p"]),
            judge_correlation(f"{claim}, at equal {row['given']}", partial, row["partial_r"], row["partial_p"]),
        ]
    return findings


def _similarity(study: Study, name: str) -> Finding:
    claim = f"similarity in {measure(study)} agrees with {name}"
    if row := _similarity_row(study, name):
        claim += f" on {counted(row['pairs'], 'pair')}"
        return judge_correlation(claim, SIMILARITY[name], row["rho"], row["p"], "ρ")
    return untested(claim, "its ratings were not given")


def _reuse(study: Study) -> Finding:
    claim, row = "new senses more often reuse a word than coin one", study.tables["reuse"][0]
    if not _is_full_thesaurus(study.datasets[0]) or study.parameters["words"] != "all":
        return untested(claim, "anything less than a whole thesaurus overstates reuse")
    return judge(claim, 1, row["reuse_share"] - 0.5, row["p"], f"{row['reuse_share']:.1%} reuse")


def _differences(study: Study) -> list[str]:
    if is_dictionary(study):
        return [_DICTIONARY]
    lines = [_PROTOCOLS[study.parameters["protocol"]]]
    if pos := study.parameters["pos"]:
        lines.append(f"Only “{pos}” senses count here, and all in the paper, so its scores are not comparable.")
    if study.parameters["words"] != "all" and not study.same_data:
        lines.append("The words are your own list, not the paper's, so its scores are not comparable.")
    return [*lines, study.data_note]


def _similarity_row(study: Study, name: str) -> dict[str, Any]:
    """Return the correlation with a list of ratings that the paper reports. It is empty if the list was not given."""
    rows = study.tables.get("similarity", ())
    return next((row for row in rows if (row["list"], row["senses"]) == (name, _SENSES_COMPARED[name])), {})


def _is_full_thesaurus(thesaurus: Dataset) -> bool:
    return thesaurus.senses >= 700_000
