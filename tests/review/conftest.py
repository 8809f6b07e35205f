"""Each test starts from a restored backup, in which two documents have been read and nothing is decided."""

import os
import secrets
from contextlib import closing, contextmanager
from dataclasses import dataclass

import pytest
import sqlalchemy as sa
from fastapi.testclient import TestClient

from regsift.review import accounts, signin
from regsift.review.people import all_users
from regsift.review.service import Service
from regsift.review.store.backup import back_up, restore
from regsift.review.store.database import open_database
from regsift.review.web.app import create_app
from regsift.review.web.site import Site
from tests.support.review import PASSWORD, Person

SITE = Site("http://127.0.0.1:8000")
STAFF = {"ann": "analyst", "ben": "analyst", "cleo": "analyst", "dan": "analyst", "eve": "auditor"}

PAGE = """<html><body><script>alert("uploaded")</script>
<h1>Marrowfield Fund 😀</h1>
<h2>Investment policy</h2>
<p>The Fund may invest up to 15% of its net assets in convertible bonds.
The Fund may not invest in commodities.</p>
<p>The annual report is sent to shareholders in April. Shares are issued in registered form.</p>
<h2>Further restrictions</h2>
<p>The Fund may invest up to 15% of its net assets in convertible bonds.
The Fund may not invest in commodities.</p>
<p>The Fund may invest up to 25% of its net assets in bonds of &lt;img src=x onerror=alert(1)&gt; banks.</p>
<h2>Reports</h2>
<p>The annual report is sent to shareholders in April.</p>
</body></html>"""


@dataclass
class Office:
    """The application in this process. Ann and Ben review both documents, and Cleo approves them."""

    service: Service
    app: object
    pdf: int = 1
    html: int = 2

    def __post_init__(self):
        with self.database.reading() as connection:
            users = all_users(connection)
        for user in users:
            person = Person(self.stranger().client, user.id)
            person.client.cookies.set(SITE.cookie, signin.start_session(self.database, user, ""), "127.0.0.1")
            setattr(self, user.username, person)

    @property
    def database(self):
        return self.service.database

    @property
    def team(self):
        return {"first": self.ann.id, "second": self.ben.id, "settler": self.cleo.id}

    def stranger(self):
        return Person(TestClient(self.app, base_url=SITE.url, follow_redirects=False))

    def submitted(self, review):
        """Both reviewers accept what they have not decided, and submit. Gives the approver's tab."""
        self.ann.tab(review).submit()
        self.ben.tab(review).submit()
        return self.cleo.tab(review)

    def approved(self, review):
        self.submitted(review).approve()
        return review


@contextmanager
def working(database):
    service = Service(database, None, 120)
    with TestClient(app := create_app(service, SITE)):
        yield Office(service, app)


@pytest.fixture(scope="session")
def backup(tmp_path_factory, examples):
    folder = tmp_path_factory.mktemp("review")
    database = open_database(folder)
    admin = accounts.use_link(database, accounts.first_link(database), PASSWORD, "admin", "Admin")
    for name, role in STAFF.items():
        accounts.use_link(database, accounts.invite(database, admin, name, name.title(), role), PASSWORD)
    with working(database) as office:
        office.ann.upload("prospectus-en.pdf", (examples / "prospectus-en.pdf").read_bytes(), **office.team)
        office.ann.upload("page.html", PAGE.encode(), **office.team)
        back_up(database, folder / "backup")
    return folder / "backup"


@pytest.fixture
def postgres_url():
    """The URL of an empty schema in the server that REGSIFT_TEST_POSTGRES_URL names."""
    if not os.environ.get("REGSIFT_TEST_POSTGRES_URL"):
        pytest.skip("needs a PostgreSQL server in REGSIFT_TEST_POSTGRES_URL")
    url, schema = sa.make_url(os.environ["REGSIFT_TEST_POSTGRES_URL"]), f"test_{secrets.token_hex(6)}"
    engine = sa.create_engine(url.set(drivername="postgresql+psycopg"), isolation_level="AUTOCOMMIT")
    with engine.connect() as connection:
        connection.exec_driver_sql(f"CREATE SCHEMA {schema}")
        yield url.update_query_dict({"options": f"-csearch_path={schema}"}).render_as_string(
            hide_password=False
        )
        connection.exec_driver_sql(f"DROP SCHEMA {schema} CASCADE")
    engine.dispose()


@pytest.fixture
def database_url(request):
    """None, for SQLite, unless a test is marked with `on_both_databases`."""
    return (
        request.getfixturevalue("postgres_url") if getattr(request, "param", None) == "postgresql" else None
    )


@pytest.fixture
def folder(backup, tmp_path, database_url):
    """A data folder, for a server to start on."""
    with closing(open_database(tmp_path / "data", database_url)) as database:
        restore(backup, database)
    return tmp_path / "data"


@pytest.fixture
def office(folder, database_url):
    with working(open_database(folder, database_url)) as opened:
        yield opened
