"""Who works here, and what each role may do."""

from dataclasses import dataclass
from typing import Literal

import sqlalchemy as sa

from regsift.review.errors import ForbiddenError, InvalidError, NotFoundError
from regsift.review.store.schema import users

Role = Literal["administrator", "analyst", "auditor"]


@dataclass(frozen=True, slots=True)
class User:
    id: int
    username: str
    name: str
    role: Role
    active: bool
    has_password: bool

    @property
    def is_administrator(self) -> bool:
        return self.role == "administrator"

    @property
    def may_work(self) -> bool:
        """An auditor sees all and changes nothing."""
        return self.active and self.role != "auditor"

    @property
    def oversees(self) -> bool:
        return self.role != "analyst"


USER_COLUMNS = (
    users.c.id,
    users.c.username,
    users.c.name,
    users.c.role,
    users.c.active,
    users.c.password_hash.is_not(None),
)


def all_users(connection: sa.Connection) -> list[User]:
    return [User(*row) for row in connection.execute(sa.select(*USER_COLUMNS).order_by(users.c.name))]


def find_user(connection: sa.Connection, user_id: int) -> User:
    row = connection.execute(sa.select(*USER_COLUMNS).where(users.c.id == user_id)).first()
    if row is None:
        raise NotFoundError("There is no such person.")
    return User(*row)


def require_administrator(user: User) -> None:
    if not user.is_administrator:
        raise ForbiddenError("Only an administrator may do this.")


def require_worker(user: User) -> None:
    if not user.may_work:
        raise ForbiddenError("An auditor can read everything, but change nothing.")


def one_line(text: str, what: str, longest: int) -> str:
    """A name or a note as it is stored: tidy, printable, and neither empty nor endless."""
    line = " ".join("".join(c if c.isprintable() else " " for c in text).split())
    if not 0 < len(line) <= longest:
        raise InvalidError(f"Give {what} of 1 to {longest} characters.")
    return line
