"""Accounts and passwords. Nobody is given a password: each chooses their own, at a one-time link."""

import hashlib
import re
import secrets
import threading
import unicodedata
from datetime import timedelta
from functools import cache

import sqlalchemy as sa
from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError

from regsift.review import audit
from regsift.review.errors import InvalidError, NotFoundError
from regsift.review.people import Role, User, find_user, one_line, require_administrator
from regsift.review.store.database import Database
from regsift.review.store.schema import links, login_attempts, now, sessions, users

SHORTEST_PASSWORD = 12
LINK_LIFE = timedelta(hours=48)

_USERNAME = re.compile(r"[a-z0-9][a-z0-9._@+-]{0,79}")
_hasher = PasswordHasher()
# Each hash takes 64 MB, so a flood of logins must queue.
_hashing = threading.BoundedSemaphore(2)


def digest(token: str) -> str:
    """Tokens are stored hashed, so that a copy of the database opens no door."""
    return hashlib.sha256(token.encode("utf-8", "replace")).hexdigest()


def plain_username(username: str) -> str:
    """The form in which usernames are compared. Empty for one that nobody can have."""
    plain = username.strip().lower()
    return plain if _USERNAME.fullmatch(plain) else ""


def password_matches(stored: str | None, password: str) -> bool:
    """Takes as long without a stored hash as with one, so that timing does not tell which names exist."""
    with _hashing:
        try:
            return _hasher.verify(stored or _decoy(), unicodedata.normalize("NFKC", password))
        except VerifyMismatchError:
            return False


@cache
def _decoy() -> str:
    return _hasher.hash(secrets.token_hex())


def hash_password(password: str) -> str:
    if len(password) < SHORTEST_PASSWORD or len(set(password)) < 5:
        raise InvalidError(f"Choose a password of at least {SHORTEST_PASSWORD} characters, not one repeated.")
    with _hashing:
        return _hasher.hash(unicodedata.normalize("NFKC", password))


def first_link(database: Database) -> str | None:
    """The token that makes the first administrator, while there is nobody."""
    with database.writing() as connection:
        return None if has_users(connection) else _new_link(connection, None)


def recovery_link(database: Database, username: str) -> str:
    """For whoever runs the server, when the only administrator has lost their password."""
    with database.writing() as connection:
        name = plain_username(username)
        user_id = connection.scalar(sa.select(users.c.id).where(users.c.username == name, users.c.active))
        if user_id is None:
            raise NotFoundError(f"No active user is called {username!r}. Check the name.")
        audit.record(connection, None, "issued a password link", name)
        return _new_link(connection, user_id)


def invite(database: Database, admin: User, username: str, name: str, role: Role) -> str:
    require_administrator(admin)
    with database.writing() as connection:
        user = _create(connection, username, name, role)
        audit.record(connection, admin, "invited", user.username, after={"name": user.name, "role": role})
        return _new_link(connection, user.id)


def reset_link(database: Database, admin: User, user_id: int) -> str:
    require_administrator(admin)
    with database.writing() as connection:
        user = find_user(connection, user_id)
        if not user.active:
            raise InvalidError(f"{user.name} is deactivated. Activate the account first.")
        audit.record(connection, admin, "issued a password link", user.username)
        return _new_link(connection, user.id)


def change_user(database: Database, admin: User, user_id: int, role: Role, active: bool) -> None:
    require_administrator(admin)
    if user_id == admin.id:
        raise InvalidError("Another administrator must change your account, so that one always remains.")
    with database.writing() as connection:
        user = find_user(connection, user_id)
        connection.execute(users.update().where(users.c.id == user_id).values(role=role, active=active))
        if not active:
            _end_access(connection, user)
        before, after = {"role": user.role, "active": user.active}, {"role": role, "active": active}
        audit.record(connection, admin, "changed an account", user.username, before=before, after=after)


def link_holder(connection: sa.Connection, token: str) -> User | None:
    """Whose link it is, or None for the first administrator's."""
    query = sa.select(links.c.user_id).where(links.c.token_hash == digest(token), links.c.expires_at > now())
    link = connection.execute(query).first()
    if link is None or (link.user_id is None and has_users(connection)):
        raise NotFoundError("This link has been used or has expired. Ask an administrator for a new one.")
    return None if link.user_id is None else find_user(connection, link.user_id)


def use_link(database: Database, token: str, password: str, username: str = "", name: str = "") -> User:
    """Sets the holder's password. The first administrator also gives a username and a name."""
    with database.reading() as connection:
        link_holder(connection, token)
    hashed = hash_password(password)
    with database.writing() as connection:
        user = link_holder(connection, token) or _create(connection, username, name, "administrator")
        connection.execute(links.delete().where(links.c.token_hash == digest(token)))
        set_password(connection, user, hashed)
        return user


def set_password(connection: sa.Connection, user: User, hashed: str) -> None:
    connection.execute(users.update().where(users.c.id == user.id).values(password_hash=hashed))
    connection.execute(login_attempts.delete().where(login_attempts.c.username_hash == digest(user.username)))
    _end_access(connection, user)
    audit.record(connection, user, "set a password", user.username)


def has_users(connection: sa.Connection) -> bool:
    return connection.scalar(sa.select(users.c.id).limit(1)) is not None


def _create(connection: sa.Connection, username: str, name: str, role: Role) -> User:
    plain = plain_username(username)
    if not plain:
        raise InvalidError("A username is up to 80 letters without accents, digits and the signs . _ @ + -")
    if connection.scalar(sa.select(users.c.id).where(users.c.username == plain)):
        raise InvalidError(f"The username {plain} is taken.")
    values = {"username": plain, "name": one_line(name, "a name", 80), "role": role, "active": True}
    return find_user(
        connection, connection.execute(users.insert().returning(users.c.id), values).scalar_one()
    )


def _new_link(connection: sa.Connection, user_id: int | None) -> str:
    token = secrets.token_urlsafe(32)
    connection.execute(links.delete().where(links.c.user_id == user_id))
    values = {"token_hash": digest(token), "user_id": user_id, "expires_at": now() + LINK_LIFE}
    connection.execute(links.insert(), values)
    return token


def _end_access(connection: sa.Connection, user: User) -> None:
    connection.execute(sessions.delete().where(sessions.c.user_id == user.id))
    connection.execute(links.delete().where(links.c.user_id == user.id))
