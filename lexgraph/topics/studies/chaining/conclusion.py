"""What the lexicon-wide study found, in words, read from its tables."""

from typing import Any

from scipy.stats import binomtest

from lexgraph.model.choices import MODELS
from lexgraph.topics.studies.chaining import published
from lexgraph.topics.studies.chaining.similarity import COMPARED
from lexgraph.topics.studies.study import Study
from lexgraph.topics.studies.verdicts import (
    TOO_LITTLE,
    Finding,
    Verdict,
    decimal,
    in_words,
    judge,
    judge_correlation,
    untested,
)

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


def conclusion(study: Study) -> list[str]:
    lead = _chaining_leads(study, "paired", "chaining predicts better than each other model")
    findings = [
        _all_beat_chance(study, "models", "all five models predict better than chance"),
        lead,
        _chaining_wins_most(study),
        _all_beat_chance(study, "old-english-models", "all five beat chance on Old English words"),
        _chaining_leads(study, "old-english-paired", "chaining leads on Old English words"),
        *_superiority(study),
        *(_similarity(study, name) for name in published.SIMILARITY),
        _reuse(study),
    ]
    return [_main_result(study, lead), *in_words(findings), *_differences(study)]


def _main_result(study: Study, lead: Finding) -> str:
    models = list(study.tables["models"])
    best, chaining = max(models, key=lambda row: row["mean_llr"]), models[MODELS.index("chaining")]
    wins = round(chaining["share_of_wins"] * chaining["words"])
    share = f"Chaining wins {wins:,} of the {chaining['words']:,} words scored ({chaining['share_of_wins']:.1%})."
    if lead.verdict == Verdict.HOLDS and chaining["mean_llr"] > 0:
        return f"As in the paper, chaining best predicts the order in which words gained their senses. {share}"
    if lead.verdict == Verdict.OPPOSITE:
        return f"Against the paper, the best model of these words is not chaining but {best['model']}. {share}"
    return f"The paper found chaining the best model, but these words do not show that. {share}"


def _weakest(study: Study, table: str) -> dict[str, Any] | None:
    """The row with the lowest t, unless the table or one of its tests is missing."""
    rows = list(study.tables.get(table, ()))
    if not rows or any(row["t"] is None for row in rows):
        return None
    return min(rows, key=lambda row: row["t"])


def _all_beat_chance(study: Study, table: str, claim: str) -> Finding:
    if not (row := _weakest(study, table)):
        return untested(claim, TOO_LITTLE)
    # The table's p is one-tailed, for a mean above 0. A mean below 0 is judged by the other tail.
    p = min(row["p"], 1 - row["p"])
    return judge(claim, 1, row["t"], p, f"the weakest is {row['model']}: t = {decimal(row['t'], 1)}")


def _chaining_leads(study: Study, table: str, claim: str) -> Finding:
    if not (row := _weakest(study, table)):
        return untested(claim, TOO_LITTLE)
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
    p = binomtest(chaining["words"], chaining["words"] + rival["words"]).pvalue
    evidence = f"{chaining['share']:.1%} against {rival['share']:.1%} for {rival['winner']}"
    return judge(claim, 1, chaining["words"] - rival["words"], p, evidence)


def _superiority(study: Study) -> list[Finding]:
    findings = []
    for row in study.tables["superiority"]:
        claim = f"chaining's lead is greater for {_FAVOURED[row['against']]}"
        plain, partial = published.SUPERIORITY[row["against"]]
        findings += [
            judge_correlation(claim, plain, row["r"], row["p"]),
            judge_correlation(f"{claim}, at equal {row['given']}", partial, row["partial_r"], row["partial_p"]),
        ]
    return findings


def _similarity(study: Study, name: str) -> Finding:
    claim = f"similarity in the taxonomy agrees with {name}"
    for row in study.tables.get("similarity", ()):
        if (row["list"], row["senses"]) == (name, COMPARED[name]):
            return judge_correlation(claim, published.SIMILARITY[name], row["rho"], row["p"], "ρ")
    return untested(claim, "its ratings were not given")


def _reuse(study: Study) -> Finding:
    claim, row = "new senses more often reuse a word than coin one", study.tables["reuse"][0]
    if not published.is_whole(study.datasets[0]) or study.parameters["words"] != "all":
        return untested(claim, "anything less than a whole thesaurus overstates reuse")
    return judge(claim, 1, row["reuse_share"] - 0.5, row["p"], f"{row['reuse_share']:.1%} reuse")


def _differences(study: Study) -> list[str]:
    lines = [_PROTOCOLS[study.parameters["protocol"]]]
    if pos := study.parameters["pos"]:
        lines.append(f"Only “{pos}” senses count here, and all in the paper, so its scores are not comparable.")
    if study.parameters["words"] != "all" and not study.same_data:
        lines.append("The words are your own list, not the paper's, so its scores are not comparable.")
    return [*lines, study.data_note]
