"""The numbers of an automatic list, as they are shown."""

_ROMAN = (
    (1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l"), (40, "xl"),
    (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i"),
)  # fmt: skip


def format_number(number: int, numbering: str) -> str:
    """`numbering` is the list's first label: "1", "a", "A", "i" or "I"."""
    if numbering == "1" or not 0 < number < 4000:
        return str(number)
    label = ""
    if numbering.lower() == "a":
        label = chr(ord("a") + (number - 1) % 26) * ((number - 1) // 26 + 1)
    else:
        for value, letters in _ROMAN:
            count, number = divmod(number, value)
            label += letters * count
    return label.upper() if numbering.isupper() else label
