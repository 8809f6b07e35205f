"""The ten roles, and the words that name them."""

import re
from typing import Literal, cast, get_args

from regsift.lexicon import load_lexicon

Role = Literal[
    "affiliate", "agent", "counterparty", "guarantor", "insurer",
    "issuer", "seller", "servicer", "trustee", "underwriter",
]  # fmt: skip
ROLES: tuple[Role, ...] = get_args(Role)

# A match's `lastgroup` is its role.
ROLE_WORD = re.compile(
    r"\b(?:{})\b".format(
        "|".join(f"(?P<{role}>{load_lexicon('relations', 'en')['roles'][role]})" for role in ROLES)
    ),
    re.IGNORECASE,
)


def normal_role(text: str) -> Role | None:
    """The role that a word or phrase names, in any case or number: "Indenture Trustees" is "trustee"."""
    words = list(ROLE_WORD.finditer(text))
    return cast(Role, words[-1].lastgroup) if words else None
