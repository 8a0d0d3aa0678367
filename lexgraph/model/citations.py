"""How to cite the sources that lexgraph recognises."""

THESAURUS = (
    "Kay, C., Roberts, J., Samuels, M., Wotherspoon, I. & Alexander, M. (eds.), The Historical Thesaurus of English. "
    "University of Glasgow, https://ht.ac.uk"
)
THESAURUS_TERMS = "The Historical Thesaurus of English is © University of Glasgow: not for redistribution."
WIKTIONARY = (
    "Wiktionary contributors, Wiktionary, https://www.wiktionary.org (CC BY-SA 4.0). Extracted by Ylonen, T. (2022), "
    "Wiktextract: Wiktionary as machine-readable structured data, LREC, https://kaikki.org"
)
WIKTIONARY_TERMS = (
    "CC BY-SA 4.0, https://creativecommons.org/licenses/by-sa/4.0/. Credit Wiktionary's contributors, and share what "
    "you make of it on the same terms."
)
CHAINING_PAPER = (
    "Ramiro, C., Srinivasan, M., Malt, B. C. & Xu, Y. (2018), Algorithms in the historical emergence of word senses, "
    "PNAS, doi:10.1073/pnas.1714730115"
)
HISTWORDS = (
    "Hamilton, W. L., Leskovec, J. & Jurafsky, D. (2016), Diachronic word embeddings reveal statistical laws of "
    "semantic change, ACL. HistWords, https://nlp.stanford.edu/projects/histwords/"
)
NORMS = (
    "Shaver et al. (1987), Niedenthal et al. (2004), Rosch (1975) and the Living Word Vocabulary, as gathered by "
    "Xu, A., Stellar, J. E. & Xu, Y. (2021), Evolution of emotion semantics, Cognition"
)
