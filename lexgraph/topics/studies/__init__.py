"""The two papers' studies. Each fills a `Study` with tables, figures and a conclusion, and writes it to a folder."""
