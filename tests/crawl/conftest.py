import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        site = self.server
        site.requests.append((self.path, self.headers))
        route = site.routes.get(self.path, site.routes.get("*", (404,)))
        if callable(route):
            route(self)
        elif isinstance(route, str):
            self.reply(200, {}, route.encode())
        else:
            self.reply(*route)

    def reply(self, status, headers=None, body=b""):
        """A header that is None is left out."""
        self.send_response(status)
        for name, value in {"Content-Type": "text/html", "Content-Length": len(body), **(headers or {})}.items():
            if value is not None:
                self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class Site(ThreadingHTTPServer):
    """A route is a page's text, the arguments of `Handler.reply`, or a function of the handler. "*" takes the rest."""

    request_queue_size = 64

    def __init__(self, routes, tls=None):
        super().__init__(("127.0.0.1", 0), Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.routes = {"/robots.txt": (404,), **routes}
        self.requests = []
        self.closing = threading.Event()
        self.url = f"http{'s' if tls else ''}://127.0.0.1:{self.server_port}"

    @property
    def paths(self):
        return [path for path, _ in self.requests if path != "/robots.txt"]

    def handle_error(self, *_):
        """The crawler hangs up on whatever it has no use for."""


@pytest.fixture
def serve():
    sites = []

    def start(routes, tls=None):
        sites.append(Site(routes, tls))
        threading.Thread(target=sites[-1].serve_forever, args=(0.005,)).start()
        return sites[-1]

    yield start
    for site in sites:
        site.closing.set()
        site.shutdown()
        site.server_close()


@pytest.fixture
def crawl_json(cli):
    def run(*words, **options):
        result = cli("crawl", "--format", "json", *words, **options)
        return result, json.loads(result.stdout)

    return run
