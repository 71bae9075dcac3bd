"""Fixtures for every end-to-end test. The programs come from $SCANFILL_BUILD, by default build/."""

import contextlib
import tempfile
from pathlib import Path

import pytest
from support.harness import Daemon


@pytest.fixture
def socket_path():
    # pytest's own folders can be too long for a socket's address.
    with tempfile.TemporaryDirectory(prefix="scanfill-") as folder:
        yield Path(folder) / "socket"


@pytest.fixture
def start_daemon(socket_path):
    """Call it with scanfilld's flags; it returns a Daemon that is listening, and stops it after the test."""
    with contextlib.ExitStack() as stack:

        def start(*flags, path=socket_path, env=None):
            started = Daemon(path, *flags, env=env)
            stack.callback(started.stop)
            started.wait_until_listening()
            return started

        yield start


@pytest.fixture
def daemon(start_daemon):
    """A headless, unpaced daemon of 320x240."""
    return start_daemon()


@pytest.fixture
def wire(daemon):
    return daemon.connect()


@pytest.fixture
def write_config(tmp_path):
    """Call it with a config file's text or bytes; it returns the path."""

    def write(content):
        path = tmp_path / "scanfill.toml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return str(path)

    return write


@pytest.fixture
def start_configured(start_daemon, write_config):
    """Call it with a config file's text, then any flags. The file decides the sizes of the screens."""
    return lambda text, *flags: start_daemon("--config", write_config(text), *flags)
