import socket

import pytest


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--host", "0.0.0.0"], "--url"),
        (["--certificate", "site.pem"], "--url"),
        (["--certificate", "missing.pem", "--url", "https://localhost"], "missing.pem"),
        (["--database", "mysql://user:secret@localhost/reviews"], "postgresql://"),
        (["--new-link", "nobody"], "nobody"),
    ],
)
def test_a_wrong_set_up_gets_a_message_and_no_server(tmp_path, cli, options, cause):
    outcome = cli("serve", "--port", "0", "--data", tmp_path, *options)
    assert (outcome.status, outcome.out) == (2, "")
    assert cause in outcome.err and "secret" not in outcome.err


def test_a_port_in_use_is_named(tmp_path, cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        outcome = cli("serve", "--port", port, "--data", tmp_path)
    assert outcome.status == 2 and f"port {port}" in outcome.err
