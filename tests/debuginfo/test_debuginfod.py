"""What a report asks of a debuginfod server, which is a mock on the loopback address."""

import http.server
import os
import shutil
import threading
from types import SimpleNamespace

import pytest

FETCHING = "libprof: fetching debug information from the servers in DEBUGINFOD_URLS"


@pytest.fixture
def server(tmp_path):
    """Answers every request with `status` and `body`, and lists the `requests`."""
    mock = SimpleNamespace(status=404, body=b"", requests=[])

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            mock.requests.append(self.path)
            self.send_response(mock.status)
            self.send_header("Content-Length", len(mock.body))
            self.end_headers()
            self.wfile.write(mock.body)

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as listener:
        threading.Thread(target=listener.serve_forever, args=[0.01]).start()
        mock.env = {"DEBUGINFOD_URLS": f"http://127.0.0.1:{listener.server_port}", "no_proxy": "*",
                    "DEBUGINFOD_CACHE_PATH": tmp_path / "cache"}
        yield mock
        listener.shutdown()


@pytest.fixture
def stripped(cc, tool):
    return tool(cc("int main(void) { return 0; }", "-Wl,--build-id", "-s")).file


@pytest.mark.parametrize("status", [404, 503])
def test_a_miss_is_announced_and_not_asked_for_again(libprof, server, stripped, tmp_path, status):
    server.status = status
    assert libprof("flat", stripped, env=server.env).stderr.count(FETCHING) == 1
    assert server.requests

    # The client's own memory of a miss lasts only for minutes.
    for entry in (tmp_path / "cache").iterdir():
        if entry.is_dir() and entry.name != "libprof":
            shutil.rmtree(entry)
    server.requests.clear()
    assert FETCHING not in libprof("flat", stripped, env=server.env).stderr
    assert not server.requests

    for miss in tmp_path.glob("cache/libprof/misses/*"):
        os.utime(miss, (0, 0))
    assert FETCHING in libprof("flat", stripped, env=server.env).stderr
    assert server.requests


def test_a_file_in_the_cache_is_used_in_silence(cc, libprof, server, stripped):
    server.status, server.body = 200, cc("int main(void) { return 0; }").read_bytes()
    assert FETCHING in libprof("flat", stripped, env=server.env).stderr
    server.requests.clear()
    assert FETCHING not in libprof("flat", stripped, env=server.env).stderr
    assert not server.requests
