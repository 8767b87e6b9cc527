"""Fixtures for tests of the pages: a server, and a browser."""

import contextlib
import functools
import http.client
import json
import os
import re
import signal
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
# Windows cannot press Ctrl-C for one process alone, so there the server is ended outright.
STOP, STOPPED = (signal.SIGTERM, 1) if sys.platform == "win32" else (signal.SIGINT, 130)
expect.set_options(timeout=15_000)


@dataclass
class Server:
    process: subprocess.Popen
    port: int

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)

    def post(self, route, body, **headers):
        with contextlib.closing(self.connect()) as connection:
            text = body if isinstance(body, str) else json.dumps(body)
            connection.request("POST", f"/api/{route}", text, {"Content-Type": "application/json"} | headers)
            response = connection.getresponse()
            return response.status, json.loads(response.read())

    def stop(self):
        """Press Ctrl-C, and return all that the server wrote to stderr."""
        self.process.send_signal(STOP)
        errors = self.process.communicate(timeout=120)[1]
        assert self.process.returncode == STOPPED, errors
        return errors


@contextlib.contextmanager
def serving(*launch, port=0, **limits):
    command = [sys.executable, *launch, "serve", "--port", str(port), "--no-browser"]
    environment = os.environ | {"SADDLE_MAX_PAGE_SECONDS": "600"} | limits
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, env=environment
    ) as process:
        try:
            yield Server(process, int(re.search(r"http://127\.0\.0\.1:(\d+)/", process.stdout.readline())[1]))
        finally:
            process.send_signal(STOP)


@pytest.fixture(scope="session")
def server():
    with serving("-m", "saddlepoint", SADDLE_MAX_REQUEST_BYTES="300000") as server:
        yield server
        assert server.stop() == ""


@pytest.fixture
def rigged_server():
    """Starts a server whose /api/run is the job of `rigged_server.py`."""
    return functools.partial(serving, str(Path(__file__).parent / "web" / "rigged_server.py"))


@pytest.fixture(scope="module")
def browser(program):
    path = program("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def visit(browser, server):
    """Opens the page as a new user, with Playwright's options for a context. No script may fail."""
    errors = []

    def note(message):
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            errors.append(message.text)

    with contextlib.ExitStack() as stack:

        def opened(view="", port=server.port, **options):
            page = stack.enter_context(
                browser.new_context(base_url=f"http://127.0.0.1:{port}", **options)
            ).new_page()
            page.on("console", note)
            page.on("pageerror", lambda error: errors.append(str(error)))
            if view is not None:
                page.goto(f"/#view={view}" if view else "/")
                expect(page.locator("#startup")).to_be_empty()
            return page

        yield opened
    assert errors == []


@pytest.fixture
def page(visit):
    page = visit()
    expect(page.locator("#answer")).to_contain_text("Value: -5/7")
    return page


@pytest.fixture
def drop_replies():
    """The server gets the page's next requests to a route, but the page gets no reply."""

    def drop(page, route, times=1):
        def dropping(intercepted):
            intercepted.fetch()
            intercepted.abort()

        page.route(f"**/api/{route}", dropping, times=times)

    return drop


class Restartable:
    def __init__(self, stack):
        self.stack, self.port = stack, 0
        self.start()

    def start(self):
        self.server = self.stack.enter_context(serving("-m", "saddlepoint", port=self.port))
        self.port = self.server.port

    def kill(self):
        self.server.process.kill()
        self.server.process.wait()

    def restart(self):
        self.kill()
        self.start()


@pytest.fixture(scope="session")
def restartable():
    """A second server, with `port`, `kill()`, `start()` and `restart()`. A test must leave it running."""
    with contextlib.ExitStack() as stack:
        yield Restartable(stack)
