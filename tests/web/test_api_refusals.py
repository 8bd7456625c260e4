"""Whatever is sent to the API, a refusal has `error`."""

from tests.web.wire import Bot, client

BODIES = [
    b"",
    b"{",
    b"null",
    b"\xff\xfe\xfd",
    b'{"command": "\xff"}',
    b"[" * 50_000,
    b'{"command": ' + b"1" * 5_000 + b"}",
    b'{"command": NaN}',
    b'{"command": "start", "\\ud800": 1}',
    b'{"command": "start", "request": "\\ud800"}',
    b"command=start",
]
TYPES = ["application/json", "text/plain", "multipart/form-data", "application/json; charset=x"]


def test_every_malformed_body_method_and_path_is_refused_with_an_error(serve):
    running = serve("airlock")
    bot = Bot(running.url, running.key)

    def refusal(reply):
        assert reply.json()["error"].endswith(".")
        assert set(reply.json()) <= {"error", "waivable"}
        return reply.status_code

    for route in ("/command", "/odds"):
        for body in BODIES:
            for kind in TYPES:
                reply = bot.http.post(route, content=body, headers={"Content-Type": kind})
                assert refusal(reply) == 422, (body[:40], kind)
    for method, route in [("GET", "/command"), ("PUT", "/odds"), ("DELETE", "/openapi.json")]:
        assert refusal(bot.http.request(method, route)) == 405
    for path in ("/api", "/api/", "/api/view/", "/api/nothing", "/api/%ff", "/api/view/1"):
        assert refusal(bot.http.get(running.url + path)) == 404, path
    assert refusal(bot.http.get("/view?log=many")) == 422
    assert refusal(client(running.url).get("/api/view", headers={"Accept": "text/html"})) == 401
    assert bot.view()["round"] == 0
