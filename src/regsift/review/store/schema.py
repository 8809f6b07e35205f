"""The tables as they are now. Every change here needs a migration, and a test compares the two."""

from datetime import UTC, datetime

import sqlalchemy as sa


class Moment(sa.TypeDecorator[datetime]):
    """A time in UTC. SQLite keeps no zone, so none is stored."""

    impl = sa.DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


def now() -> datetime:
    return datetime.now(UTC)


Json = sa.JSON(none_as_null=True)
metadata = sa.MetaData()

users = sa.Table(
    "users",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("username", sa.Text, nullable=False, unique=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("role", sa.Text, nullable=False),
    sa.Column("active", sa.Boolean, nullable=False),
    sa.Column("password_hash", sa.Text),
)

# One-time links at which a password is chosen. The one without a user makes the first administrator.
links = sa.Table(
    "links",
    metadata,
    sa.Column("token_hash", sa.Text, primary_key=True),
    sa.Column("user_id", sa.Integer, sa.ForeignKey("users.id")),
    sa.Column("expires_at", Moment, nullable=False),
)

sessions = sa.Table(
    "sessions",
    metadata,
    sa.Column("token_hash", sa.Text, primary_key=True),
    sa.Column("user_id", sa.Integer, sa.ForeignKey("users.id"), nullable=False),
    sa.Column("started_at", Moment, nullable=False),
    sa.Column("seen_at", Moment, nullable=False),
)

login_attempts = sa.Table(
    "login_attempts",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("username_hash", sa.Text, nullable=False),
    sa.Column("address", sa.Text, nullable=False),
    sa.Column("at", Moment, nullable=False),
)

# Uploads, by their content. They lie in the database so that one transaction, and one backup, holds all.
files = sa.Table(
    "files",
    metadata,
    sa.Column("sha256", sa.Text, primary_key=True),
    sa.Column("content", sa.LargeBinary, nullable=False),
)

# One reading of a file. It never changes once it is made.
documents = sa.Table(
    "documents",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("sha256", sa.Text, sa.ForeignKey("files.sha256"), nullable=False),
    sa.Column("filename", sa.Text, nullable=False),
    sa.Column("model", sa.Text),
    sa.Column("profile", Json),
    sa.Column("snapshot", sa.LargeBinary),
)

# The words of a PDF's pages with their boxes, as the reviewers saw them.
pages = sa.Table(
    "pages",
    metadata,
    sa.Column("document_id", sa.Integer, sa.ForeignKey("documents.id"), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("words", sa.LargeBinary, nullable=False),
)

# A stretch of a document's text, read as a rule.
quotes = sa.Table(
    "quotes",
    metadata,
    sa.Column("document_id", sa.Integer, sa.ForeignKey("documents.id"), primary_key=True),
    sa.Column("start", sa.Integer, primary_key=True),
    sa.Column("end", sa.Integer, primary_key=True),
    sa.Column("summary", Json, nullable=False),
    sa.Column("reading", Json, nullable=False),
)

# One version of a rule book, from upload to approval.
reviews = sa.Table(
    "reviews",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("document_id", sa.Integer, sa.ForeignKey("documents.id"), nullable=False),
    sa.Column("previous_id", sa.Integer, sa.ForeignKey("reviews.id")),
    sa.Column("owner_id", sa.Integer, sa.ForeignKey("users.id"), nullable=False),
    sa.Column("title", sa.Text, nullable=False),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("stage", sa.Text, nullable=False),
    sa.Column("note", sa.Text, nullable=False),
    sa.Column("failure", sa.Text),
    sa.Column("started_at", Moment, nullable=False),
    sa.Column("approved_at", Moment),
    sa.Column("removed", Json),
    sa.Column("figures", Json),
    sa.Column("book", sa.Text),
)

seats = sa.Table(
    "seats",
    metadata,
    sa.Column("review_id", sa.Integer, sa.ForeignKey("reviews.id"), primary_key=True),
    sa.Column("seat", sa.Text, primary_key=True),
    sa.Column("user_id", sa.Integer, sa.ForeignKey("users.id")),
    # Counts the holder's changes, so that a stale tab is noticed.
    sa.Column("revision", sa.Integer, nullable=False),
    sa.Column("submitted_at", Moment),
    sa.UniqueConstraint("review_id", "user_id", name="three_different_people"),
)

# What there is to decide on. A passage is known by its offsets, which tell nothing of anyone's work.
passages = sa.Table(
    "passages",
    metadata,
    sa.Column("review_id", sa.Integer, sa.ForeignKey("reviews.id"), primary_key=True),
    sa.Column("start", sa.Integer, primary_key=True),
    sa.Column("end", sa.Integer, primary_key=True),
    sa.Column("origin", sa.Text, nullable=False),
    sa.Column("score", sa.Float),
    sa.Column("repeat_key", sa.Text, nullable=False),
    sa.Column("carried", Json),
    sa.Column("change", Json),
    sa.Index("passages_by_repeat", "review_id", "repeat_key"),
)

decisions = sa.Table(
    "decisions",
    metadata,
    sa.Column("review_id", sa.Integer, sa.ForeignKey("reviews.id"), primary_key=True),
    sa.Column("start", sa.Integer, primary_key=True),
    sa.Column("end", sa.Integer, primary_key=True),
    sa.Column("user_id", sa.Integer, sa.ForeignKey("users.id"), primary_key=True),
    sa.Column("seat", sa.Text, nullable=False),
    sa.Column("mark", Json, nullable=False),
)

checks = sa.Table(
    "checks",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("review_id", sa.Integer, sa.ForeignKey("reviews.id"), nullable=False),
    sa.Column("user_id", sa.Integer, sa.ForeignKey("users.id"), nullable=False),
    sa.Column("at", Moment, nullable=False),
    sa.Column("sha256", sa.Text, sa.ForeignKey("files.sha256"), nullable=False),
    sa.Column("filename", sa.Text, nullable=False),
    sa.Column("fund", sa.Text),
    sa.Column("verdict", sa.Text, nullable=False),
    sa.Column("result", Json, nullable=False),
    sa.Column("report", sa.Text, nullable=False),
    sa.Column("workbook", sa.LargeBinary, nullable=False),
)

# Triggers refuse to change or delete a row.
audit = sa.Table(
    "audit",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("at", Moment, nullable=False),
    sa.Column("actor", sa.Text),
    sa.Column("action", sa.Text, nullable=False),
    sa.Column("subject", sa.Text, nullable=False),
    sa.Column("before", Json),
    sa.Column("after", Json),
    sa.Column("review_id", sa.Integer, sa.ForeignKey("reviews.id")),
    sa.Column("sha256", sa.Text),
    sa.Column("model", sa.Text),
    # A reviewer's decision, which others see only when both have submitted.
    sa.Column("sealed", sa.Boolean, nullable=False),
    sa.Index("audit_by_review", "review_id", "id"),
)
