import contextlib
import http.client
import json
import os
import re
import signal
import subprocess
import sys
from dataclasses import dataclass

import pytest


@dataclass
class Server:
    process: subprocess.Popen
    port: int

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)

    def post(self, route, body, **headers):
        with contextlib.closing(self.connect()) as connection:
            text = body if isinstance(body, str) else json.dumps(body)
            connection.request("POST", f"/api/{route}", text, {"Content-Type": "application/json"} | headers)
            response = connection.getresponse()
            return response.status, json.loads(response.read())


@pytest.fixture(scope="session")
def server():
    command = [sys.executable, "-m", "saddlepoint", "serve", "--port", "0", "--no-browser"]
    environment = os.environ | {"SADDLE_MAX_PAGE_SECONDS": "5", "SADDLE_MAX_REQUEST_BYTES": "300000"}
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, env=environment
    ) as process:
        try:
            yield Server(process, int(re.search(r"http://127\.0\.0\.1:(\d+)/", process.stdout.readline())[1]))
        finally:
            process.send_signal(signal.SIGINT)
        assert (process.communicate(timeout=20)[1], process.returncode) == ("", 130)
