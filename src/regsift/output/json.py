"""JSON as every command writes it."""

import json
from datetime import date
from decimal import Decimal


def json_line(value: object) -> str:
    """One line of ASCII, which survives any pipe's encoding and cannot steer a terminal."""
    return json.dumps(value, default=_plain, allow_nan=False)


def json_text(value: object) -> str:
    """Indented, with accents as they are: for a file that a person may open."""
    return json.dumps(value, default=_plain, allow_nan=False, ensure_ascii=False, indent=2) + "\n"


def _plain(value: object) -> object:
    if isinstance(value, Decimal):
        return int(value) if value == value.to_integral_value() else float(value)
    if isinstance(value, date):
        return value.isoformat()
    raise TypeError(f"{type(value).__name__} has no form in JSON")
