"""Signing in and out: sessions that expire, and a limit on guesses."""

import secrets
from datetime import timedelta

import sqlalchemy as sa

from regsift.review import audit
from regsift.review.accounts import digest, hash_password, password_matches, plain_username, set_password
from regsift.review.errors import InvalidError, SignInError, TooManyAttemptsError
from regsift.review.people import USER_COLUMNS, User, find_user
from regsift.review.store.database import Database
from regsift.review.store.schema import login_attempts, now, sessions, users

SESSION_LIFE = timedelta(hours=12)
IDLE_LIFE = timedelta(hours=1)
LOCKOUT_MINUTES = 15
GUESSES_FOR_A_NAME = 5
GUESSES_FROM_AN_ADDRESS = 50

# Noting every request's time would make each a write.
_SEEN_STEP = timedelta(minutes=1)
_SESSION = (
    sa.select(sessions.c.started_at, sessions.c.seen_at, *USER_COLUMNS)
    .join(users)
    .where(sessions.c.token_hash == sa.bindparam("token_hash"), users.c.active)
)


def new_token() -> str:
    return secrets.token_urlsafe(32)


def authenticate(database: Database, username: str, password: str, address: str) -> User:
    name = plain_username(username)
    with database.writing() as connection:
        _count_guess(connection, name, address)
        known = connection.execute(sa.select(users).where(users.c.username == name)).first()
    right = password_matches(known.password_hash if known and known.active else None, password)
    with database.writing() as connection:
        if known and right:
            connection.execute(login_attempts.delete().where(login_attempts.c.username_hash == digest(name)))
            return find_user(connection, known.id)
        # An unknown name is not recorded: it may be a password typed into the wrong field.
        audit.record(connection, None, "sign-in failed", name if known else "", after={"address": address})
    raise InvalidError("The username or the password is wrong.")


def _count_guess(connection: sa.Connection, name: str, address: str) -> None:
    """A guess counts before it is tried, so that guesses made at once cannot slip past the limit."""
    stale = login_attempts.c.at < now() - timedelta(minutes=LOCKOUT_MINUTES)
    connection.execute(login_attempts.delete().where(stale))
    for same, most in (
        (login_attempts.c.username_hash == digest(name), GUESSES_FOR_A_NAME),
        (login_attempts.c.address == address, GUESSES_FROM_AN_ADDRESS),
    ):
        if connection.execute(sa.select(sa.func.count()).where(same)).scalar_one() >= most:
            raise TooManyAttemptsError(f"Too many wrong passwords. Try again in {LOCKOUT_MINUTES} minutes.")
    connection.execute(
        login_attempts.insert(), {"username_hash": digest(name), "address": address, "at": now()}
    )


def start_session(database: Database, user: User, address: str) -> str:
    token, moment = new_token(), now()
    with database.writing() as connection:
        connection.execute(sessions.delete().where(sessions.c.started_at < moment - SESSION_LIFE))
        values = {"token_hash": digest(token), "user_id": user.id, "started_at": moment, "seen_at": moment}
        connection.execute(sessions.insert(), values)
        audit.record(connection, user, "signed in", user.username, after={"address": address})
    return token


def session_user(database: Database, token: str) -> User:
    user, is_due = look_up_session(database, token)
    if is_due:
        with database.writing() as connection:
            connection.execute(
                sessions.update().where(sessions.c.token_hash == digest(token)), {"seen_at": now()}
            )
    return user


def look_up_session(database: Database, token: str) -> tuple[User, bool]:
    """Only reads. It also says whether the session's use is due to be recorded, by `session_user`."""
    with database.autocommitting() as connection:
        row = connection.execute(_SESSION, {"token_hash": digest(token)}).first()
    moment = now()
    if row is None or moment - row.started_at > SESSION_LIFE or moment - row.seen_at > IDLE_LIFE:
        raise SignInError("Your session has ended. Sign in again: all that was saved is still there.")
    return User(*row[2:]), moment - row.seen_at > _SEEN_STEP


def end_session(database: Database, user: User, token: str) -> None:
    with database.writing() as connection:
        connection.execute(sessions.delete().where(sessions.c.token_hash == digest(token)))
        audit.record(connection, user, "signed out", user.username)


def change_password(database: Database, user: User, old: str, new: str, address: str) -> None:
    """Ends all of the user's sessions."""
    authenticate(database, user.username, old, address)
    hashed = hash_password(new)
    with database.writing() as connection:
        set_password(connection, user, hashed)
