"""The real npm and Deno, with a registry of the test's own. It is here since it needs Deno."""

import json
import os
import shutil
import tarfile
from base64 import b64encode
from hashlib import sha256, sha512
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from threading import Thread

import pytest

from gravelight.browser.publishing import npm
from gravelight.browser.publishing.pins import DENO, Pin
from gravelight.browser.publishing.wheels import wheels
from gravelight.core.errors import GravelightError

ABOUT = {"name": "lamp", "version": "1.0.0"}
FILES = {"lamp.js": Pin("lamp.js", "1.0.0", [sha256(b"lit").hexdigest()])}


def tarball():
    with tarfile.open(fileobj=(packed := BytesIO()), mode="w:gz") as archive:
        for name, content in {
            "package.json": json.dumps(ABOUT).encode(),
            "lamp.js": b"lit",
        }.items():
            (entry := tarfile.TarInfo(f"package/{name}")).size = len(content)
            archive.addfile(entry, BytesIO(content))
    return packed.getvalue()


class Registry(BaseHTTPRequestHandler):
    package = tarball()

    def do_GET(self):
        dist = {
            "tarball": f"http://{self.headers['Host']}/lamp/-/lamp-1.0.0.tgz",
            "integrity": f"sha512-{b64encode(sha512(self.package).digest()).decode()}",
        }
        listing = {"name": "lamp", "dist-tags": {}, "versions": {"1.0.0": ABOUT | {"dist": dist}}}
        self.send_response(200 if self.headers["Authorization"] == "Bearer match" else 403)
        self.end_headers()
        self.wfile.write(self.package if ".tgz" in self.path else json.dumps(listing).encode())


@pytest.mark.parametrize("program", ["npm", "Deno"])
def test_the_registry_and_token_in_the_users_npmrc_are_used(program, tmp_path, monkeypatch):
    if program == "npm" and not shutil.which("npm"):
        pytest.skip("there is no npm here")
    wheels([DENO], print)
    deno = DENO.cached()
    monkeypatch.setenv("GRAVELIGHT_CACHE", str(tmp_path / "cache"))
    DENO.keep(deno)
    for name in [*os.environ]:
        if name.lower().startswith("npm_config_") or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path))
    if program == "Deno":
        monkeypatch.setenv("PATH", str(tmp_path))
    with ThreadingHTTPServer(("127.0.0.1", 0), Registry) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        place = f"//127.0.0.1:{server.server_port}/"
        (tmp_path / ".npmrc").write_text(f"registry=http:{place}\n")
        with pytest.raises(GravelightError, match=f"(?s){program} cannot fetch lamp:.*403"):
            npm.package("lamp", FILES, print)
        (tmp_path / ".npmrc").write_text(f"registry=http:{place}\n{place}:_authToken=match\n")
        assert npm.package("lamp", FILES, print) == {"lamp.js": b"lit"}
        server.shutdown()
