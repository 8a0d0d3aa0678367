"""Counts in running text."""


def counted(count: int, noun: str) -> str:
    """
    >>> counted(1, "figure"), counted(1200, "table")
    ('1 figure', '1,200 tables')
    """
    return f"{count:,} {noun}{'s' * (count != 1)}"
