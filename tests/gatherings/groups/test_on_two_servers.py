import asyncio

from websockets.asyncio.client import connect

from harness.client import Socket, api, guest, post

SETTINGS = {"SLEEP_RATE_LIMITS": "off", "SLEEP_TIMING": "heartbeat=100"}


async def open_page(server, token):
    headers = {"Authorization": f"Bearer {token}"}
    url = f"{server.ws_url}/ws/groups/1"  # The first group of a new database.
    return Socket(server, await connect(url, additional_headers=headers, proxy=None))


def here(view):
    return view["html"].split('class="crowd"')[1].split("</ul>")[0]


async def test_two_servers_show_one_group_and_open_one_table(start_server, redis_server):
    pair = [start_server(REDIS_URL=redis_server.url, wait=False, **SETTINGS) for _ in range(2)]
    first, second = [server.wait_until_ready() for server in pair]
    ada, bea, stranger = (guest(first, name) for name in ("Ada", "Bea", "Stranger"))
    path = f"groups/{post(first, 'groups', ada, name='The Rossis')['code']}"
    post(second, f"{path}/join", bea)

    outside = await open_page(first, stranger)
    await outside.wait(lambda: outside.is_closed)
    assert (outside.views, outside.connection.close_code) == ([], 4404)

    adas, beas = await open_page(first, ada), await open_page(second, bea)
    await adas.until(lambda view: "Bea" in here(view))
    await beas.connection.close()
    await adas.until(lambda view: "Bea" not in here(view))

    presses = [(first, ada), (second, bea)]
    answers = await asyncio.gather(
        *(asyncio.to_thread(post, server, f"{path}/play", token) for server, token in presses)
    )
    assert answers[0] == answers[1]
    assert api(first, "GET", path, ada).json()["table"] == answers[0]["code"]
    await adas.until(lambda view: "A table is open" in view["html"])

    await asyncio.to_thread(first.stop)
    await adas.wait(lambda: adas.is_closed)
    assert adas.connection.close_code == 4503
