"""The long-term scale in the letters of S&P and Fitch. A rating's rank is its place here."""

RATINGS = (
    "AAA", "AA+", "AA", "AA-", "A+", "A", "A-", "BBB+", "BBB", "BBB-", "BB+", "BB", "BB-", "B+", "B", "B-",
    "CCC+", "CCC", "CCC-", "CC", "C", "D",
)  # fmt: skip


def category_of(rank: int) -> tuple[int, int]:
    """The best and the worst rank that a rating may stand for: "BBB" is a notch, and also BBB+ to BBB-."""
    return (rank - 1, rank + 1) if f"{RATINGS[rank]}-" in RATINGS else (rank, rank)
