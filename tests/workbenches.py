"""Helpers for the tests of the workbench."""

import io
import json
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, contextmanager
from http.client import HTTPConnection
from itertools import count
from types import SimpleNamespace
from urllib.parse import urlencode, urlsplit

import openpyxl
import pytest
import toy

from wordkind.workbench_server.arguments import project_for
from wordkind.workbench_server.server import serving

PATIENCE = 120
"""Seconds before a wait counts as a hang. The first run has to compile the kernels."""

TEXT = "\n".join(" ".join(words) for words in toy.sentences())
_step_ids = count()


def toolbox(number=300, *, tagged=0):
    """The toy language with glosses, and tags in its first sentences. \\tr is another spelling."""
    records = []
    for at, words in enumerate(toy.sentences(number)):
        rows = {
            "tx": words,
            "ge": [f"{word}.gloss" for word in words],
            "ps": [toy.MOR[toy.TAG_OF[word]] for word in words] * (at < tagged),
        }
        lines = [
            f"\\{marker} {''.join(cell.ljust(13) for cell in cells)}"
            for marker, cells in rows.items()
            if cells
        ]
        records.append("\n".join([f"\\ref {at}", *lines, f"\\tr {'x '.join(words)}x\n"]))
    return "\\_sh v3.0  400  Text\n\n" + "\n".join(records)


class Client:
    """Talks to a workbench as its page does."""

    def __init__(self, address):
        self.address = address
        self.host, self.token = urlsplit(address).netloc, address.split("token=")[1]

    def send(self, method, path, body=None, *, headers=None, **query):
        connection = HTTPConnection(self.host, timeout=PATIENCE)
        contents = body if isinstance(body, bytes | None) else json.dumps(body).encode()
        query = {name: value for name, value in {"token": self.token, **query}.items() if value}
        connection.request(method, f"/{path}?{urlencode(query)}", contents, headers or {})
        response = connection.getresponse()
        body = response.read()
        connection.close()
        is_json = response.getheader("Content-Type") == "application/json"
        data = json.loads(body) if is_json else None
        return SimpleNamespace(
            status=response.status, body=body, data=data, headers=response.headers
        )

    def get(self, path):
        response = self.send("GET", path)
        assert response.status == 200, response.body
        return response.data

    def wait(self, is_done=lambda status: not status["job"]):
        deadline = time.monotonic() + PATIENCE
        while not is_done(status := self.get("status")):
            assert time.monotonic() < deadline, status
            time.sleep(0.02)
        return status

    def settled(self):
        """Wait for the model to follow, and give the label that the page shows for each word."""
        status = self.wait(
            lambda now: (
                now["error"]
                or (
                    now["model"]
                    and (now["model"]["error"] or now["model"]["followed"] == now["journal"])
                )
            )
        )
        assert status["error"] is None
        assert status["model"]["error"] is None
        lexicon = self.get("survey")["lexicon"]
        return dict(zip(lexicon["words"], lexicon["classes"], strict=True))

    def take(self, **changes):
        journal = self.get("journal")
        step = {"id": str(next(_step_ids)), "message": "", **changes}
        assert (
            self.send("PUT", "journal", journal | {"steps": [*journal["steps"], step]}).status
            == 200
        )

    def undo(self):
        journal = self.get("journal")
        *steps, last = journal["steps"]
        assert (
            self.send("PUT", "journal", journal | {"steps": steps, "undone": [last]}).status == 200
        )


def exported(client, kind):
    response = client.send("POST", f"exports/{kind}")
    assert response.status == 200, response.body
    return response.body


def table_of(client):
    """The exported tokens, as (word, label) pairs."""
    # With data_only, a cell that had become a formula would read as its result.
    book = openpyxl.load_workbook(io.BytesIO(exported(client, "table")), data_only=True)
    header, *rows = book["tokens"].values
    return [(row[header.index("word")], row[header.index("predicted")]) for row in rows]


@contextmanager
def _in_a_thread(project):
    with serving(project) as server:
        thread = threading.Thread(target=server.run)
        thread.start()
        try:
            yield Client(server.address)
        finally:
            server.stop()
            thread.join()


@pytest.fixture
def serve(tmp_path, monkeypatch):
    """Start a real server in this process. It takes the place of any that was started before."""
    monkeypatch.chdir(tmp_path)
    with ExitStack() as running:

        def serve(*arguments, seeds=(), output=None, **options):
            running.close()
            project = project_for(list(map(str, arguments)), list(map(str, seeds)), output, options)
            return running.enter_context(_in_a_thread(project))

        serve.stop = running.close
        yield serve


@pytest.fixture
def command(tmp_path):
    """Start the command itself. This gives its process, and a client for the address it prints."""
    started = []

    def command(*arguments):
        program = [sys.executable, "-m", "wordkind", "workbench", "--no-browser"]
        process = subprocess.Popen([*program, *arguments], cwd=tmp_path, stdout=subprocess.PIPE)
        started.append(process)
        return process, Client(process.stdout.readline().decode().strip())

    yield command
    for process in started:
        process.kill()
        process.communicate()
