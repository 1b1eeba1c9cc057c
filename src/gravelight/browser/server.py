"""textual-serve, kept to loopback and to its own page."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from aiohttp import web
from aiohttp.typedefs import Handler
from textual_serve.server import Server

LOOPBACK = "127.0.0.1"
# The script styles the terminal inline. It would also fetch any address given as `?ping=`.
_POLICY = "default-src 'self'; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'"
# Any port will do, since a tunnel's near end has one of its own.
_OUR_HOSTS = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:[0-9]{1,5})?")
_SCRIPTS = ("fit.js", "serve.js")


@web.middleware
async def _refuse_strangers(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Refuse other origins: any site can open a socket to loopback, or point a name at it."""
    host, origin = request.headers.get("Host"), request.headers.get("Origin")
    is_ours = _OUR_HOSTS.fullmatch(host or "")
    needs_an_origin = request.path == "/ws" or origin is not None
    if not is_ours or (needs_an_origin and origin != f"http://{host}"):
        raise web.HTTPForbidden(text="Gravelight answers only its own page.")
    return await handler(request)


async def _load_nothing_from_outside(request: web.Request, response: web.StreamResponse) -> None:
    response.headers["Content-Security-Policy"] = _POLICY


async def _script(request: web.Request) -> web.Response:
    text = Path(__file__).with_name(request.path.removeprefix("/")).read_text("utf-8")
    return web.Response(text=text, content_type="text/javascript")


class LocalServer(Server):
    def __init__(self, saves: Path, port: int) -> None:
        self._messages = TemporaryDirectory(prefix="gravelight-")  # from one tab to the next
        # -P keeps the current folder, which may be a stranger's adventure, off the import path.
        words = [sys.executable, "-P", "-m", "gravelight.browser.session", str(saves.resolve())]
        words.append(self._messages.name)
        command = subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
        super().__init__(command, LOOPBACK, port)

    async def application(self) -> web.Application:
        app = await self._make_app()
        app.add_routes(web.get(f"/{name}", _script) for name in _SCRIPTS)
        app.on_cleanup.append(self._print_what_no_tab_has_shown)
        app.middlewares.append(_refuse_strangers)
        app.on_response_prepare.append(_load_nothing_from_outside)
        return app

    async def _print_what_no_tab_has_shown(self, app: web.Application) -> None:
        with self._messages as folder:
            for path in Path(folder).iterdir():
                print(path.read_text("utf-8"), file=sys.stderr)

    async def handle_index(self, request: web.Request) -> web.Response:
        page = Path(__file__).with_name("page.html").read_text("utf-8")
        return web.Response(text=page.replace("{host}", request.host), content_type="text/html")

    async def on_startup(self, app: web.Application) -> None:
        """Print no banner."""
