import asyncio
import re
import socket

import pytest
from aiohttp import WSMsgType, WSServerHandshakeError
from aiohttp.test_utils import TestClient as Client
from aiohttp.test_utils import TestServer as Server

from gravelight.browser.server import LocalServer
from gravelight.storage.save_file import SaveFile


@pytest.fixture
def visit(saves_folder, monkeypatch):
    apps, start = [], asyncio.create_subprocess_shell

    async def start_and_remember(*command, **options):
        apps.append(await start(*command, **options))
        return apps[-1]

    monkeypatch.setattr(asyncio, "create_subprocess_shell", start_and_remember)

    def run(act):
        async def main():
            async with Client(Server(await LocalServer(saves_folder, 0).application())) as client:
                result = await act(client, f"http://127.0.0.1:{client.port}")
            for each in apps:  # the server does not wait for them, and their pipes need this loop
                await asyncio.wait_for(each.communicate(), 60)
            return result

        return asyncio.run(main())

    return run


def test_the_page_names_nothing_that_the_server_does_not_have(visit):
    async def act(client, origin):
        response = await client.get("/")
        addresses = re.findall(r'(?:href=|src=|url\()"([^"]+)"', await response.text())
        assert len(addresses) > 4
        assert [(await client.get(each)).status for each in addresses] == [200] * len(addresses)
        assert response.headers["Content-Security-Policy"].startswith("default-src 'self';")

    visit(act)


def test_its_own_page_gets_the_library(visit):
    async def act(client, origin):
        async with client.ws_connect("/ws?width=80&height=24", origin=origin) as tab:
            await until(tab, "Warwick")

    visit(act)


@pytest.mark.parametrize("origin", [None, "null", "http://example.test", "http://127.0.0.1:1"])
def test_any_other_origin_is_refused_a_socket(visit, origin):
    async def act(client, _):
        with pytest.raises(WSServerHandshakeError, match="403"):
            await client.ws_connect("/ws", origin=origin)

    visit(act)


@pytest.mark.parametrize(
    "host",
    ["example.test:{}", "localhost.example.test:{}", "127.0.0.1.example.test", 'localhost:{}"'],
)
def test_a_name_that_merely_points_at_this_computer_is_refused(visit, host):
    async def act(client, _):
        return (await client.get("/", headers={"Host": host.format(client.port)})).status

    assert visit(act) == 403


@pytest.mark.parametrize(
    "near_end", ["localhost:9000", "127.0.0.1:9000", "[::1]:9000", "localhost"]
)
def test_a_tunnel_may_have_any_port_and_only_its_own_origin(visit, near_end):
    async def act(client, far_end):
        headers = {"Host": near_end}
        assert f'"ws://{near_end}/ws"' in await (await client.get("/", headers=headers)).text()
        for origin in (far_end, "http://localhost:9001", "http://example.test"):
            with pytest.raises(WSServerHandshakeError, match="403"):
                await client.ws_connect("/ws", origin=origin, headers=headers)

    visit(act)


def test_a_port_in_use_is_said_to_be(gravelight):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = gravelight("serve", "--port", taken.getsockname()[1])
    assert (result.exit_code, "choose one with --port" in result.stderr) == (1, True)


async def until(tab, words):
    seen = b""
    while words.encode() not in seen:
        message = await tab.receive(timeout=60)
        assert message.type in (WSMsgType.BINARY, WSMsgType.TEXT), seen[-2000:]
        seen += message.data if message.type == WSMsgType.BINARY else b""


@pytest.mark.parametrize("way_out", ["quit", "reload"])
def test_a_game_that_cannot_be_autosaved_is_rescued_and_the_player_is_told(
    visit, saves_folder, tmp_path, monkeypatch, way_out
):
    saves_folder.touch()
    monkeypatch.setenv("TMPDIR", str(tmp_path))

    async def act(client, origin):
        assert "saved" not in await (await client.get("/")).text()
        async with client.ws_connect("/ws?width=80&height=24", origin=origin) as tab:
            await until(tab, "Warwick")
            await tab.send_json(["stdin", "1\r"])
            await until(tab, "Not autosaved")
            if way_out == "quit":
                await tab.send_json(["stdin", "\x11"])
                return await until(tab, "temporary files")
        async with client.ws_connect("/ws?width=80&height=24", origin=origin) as tab:
            return await until(tab, "temporary files")

    visit(act)
    (rescued,) = tmp_path.glob("gravelight-*/*.save.toml")
    assert SaveFile.read(rescued).label.adventure == "warwick-house"
