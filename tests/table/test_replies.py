"""Real replies fit the models that /openapi.json declares, and hold no key that it leaves out."""

import json
import random

import pytest
from jsonschema import Draft202012Validator, ValidationError
from starlette.routing import compile_path

from backroom.table.http.app import Api
from tests.support.auxiliary import A_REPORT, SHORT_TRACK, UNFAIR
from tests.support.games import GAMES
from tests.support.pictures import picture
from tests.support.server import PATIENCE, Table, eventually
from tests.table.workshop.test_playtests import AN_ANSWER, Playtest, begun, pin

JSON = "application/json"
WORKSHOP = "/api/workshop/auxiliary"


def closed(part):
    """The published schemas allow more keys, since a later release may add some."""
    is_model = part.get("type") == "object" and "properties" in part
    return {"additionalProperties": False, **part} if is_model else part


DESCRIPTION = json.loads(json.dumps(Api().openapi()), object_hook=closed)
ROUTES = {
    (method.upper(), path): route["responses"]
    for path, methods in DESCRIPTION["paths"].items()
    for method, route in methods.items()
}
JSON_ROUTES = {route for route, it in ROUTES.items() if JSON in it["200"].get("content", {})}


def check(content, schema):
    Draft202012Validator({**schema, "components": DESCRIPTION["components"]}).validate(content)


def check_as(model, content):
    check(content, {"$ref": f"#/components/schemas/{model}"})


@pytest.fixture
def answered(server, monkeypatch):
    """Checks each JSON reply that the server gives, and gathers the routes that gave a 200."""
    routes = set()

    def check_reply(reply):
        if reply.headers["content-type"] != JSON:
            return
        [route] = [
            (method, path)
            for method, path in ROUTES
            if method == reply.request.method and compile_path(path)[0].match(reply.url.path)
        ]
        declared = ROUTES[route]["200" if reply.is_success else "default"]
        check(json.loads(reply.read()), declared["content"][JSON]["schema"])
        if reply.is_success:
            routes.add(route)

    monkeypatch.setitem(server.http.event_hooks, "response", [check_reply])
    return routes


def test_a_missing_key_an_extra_key_and_a_wrong_type_are_all_caught(server):
    seen = server.open_table().read(0)
    check_as("Snapshot", seen)
    for wrong in (
        {key: value for key, value in seen.items() if key != "undo"},
        seen | {"decision": seen["decision"] | {"secret": 1}},
        seen | {"moves": "0"},
    ):
        with pytest.raises(ValidationError):
            check_as("Snapshot", wrong)


@pytest.mark.parametrize("game", GAMES)
def test_each_game_fits_the_models_in_replies_and_on_the_socket(server, answered, game):
    table = server.open_table(game=game)
    table.play_on(random.Random(1), moves=20)
    table.post("/chat", 0, text="Hello")
    assert table.post("/resign", 1).status_code == 200
    for path in ("/summary", "/reference", "/record", "/replay?eyes=all", "/replay/5?eyes=all"):
        assert table.request("GET", path).status_code == 200
    with table.socket(0, presence=True) as socket:
        messages = [json.loads(socket.recv(PATIENCE)) for _ in ("table", "presence")]
    with table.bare_socket() as socket:
        socket.send("not a subscription")
        messages.append(json.loads(socket.recv(PATIENCE)))
    for model, message in zip(("Snapshot", "Presence", "Refusal"), messages, strict=True):
        check_as(model, message)
        check_as("SocketMessage", message)


def use_the_home_page(server):
    for path in ("/healthz", "/api/server", "/api/games", "/api/games/miles/rules"):
        server.http.get(path)
    server.http.post("/api/qr", json={"url": server.url})
    server.http.post("/api/device", json={})
    server.http.get("/api/device/push")
    server.http.get("/api/games/auxiliary/lessons")
    opened = server.http.post("/api/games/auxiliary/first-games")
    table = Table(server, opened.json()["id"]).seat_everyone(["human"])
    decision = table.wait_until(lambda seen: seen["decision"], 0)["decision"]
    table.post("/suggestions", 0, decision=decision["id"])


def play_and_look_back(server):
    table = server.open_table()
    decision = table.read(0)["decision"]
    table.post("/hints", 0, decision=decision["id"])
    table.post("/undo", 0, move=table.send(0, decision["id"], "place:airport").json()["undo"])
    table.play_on(random.Random(1), moves=3)
    table.post("/chat", 0, text="Good game")
    table.post("/pace", 0, pace="fast")
    table.post("/resign", 0)
    table.review()
    for path in ("/summary", "/reference", "/log", "/replay", "/replay/1"):
        table.request("GET", path)
    table.post("/rematch", 0)
    table.post("/forks", move=1, seats=["human", "human"])
    server.http.post("/api/records", json=table.request("GET", "/record").json())


def use_free_inputs(server):
    story = server.open_table(game="miles")
    story.play_on(random.Random(1), moves=2)
    said = story.send(0, None, "say", value="A line to strike.").json()
    story.request("GET", "/writings", 0)
    story.post("/strikes", 0, move=said["moves"])
    docks = server.open_table(game="smugglers")
    while not (inputs := (seen := docks.read(0))["decision"] and seen["decision"]["inputs"]):
        docks.play_on(random.Random(seen["moves"]), moves=1)
    docks.post("/preview", 0, input=inputs[0]["id"], draft={})


def use_the_lobby(server):
    table = server.open_table(["human"] * 3, sit=False, waits_for_host=True)
    for seat in (0, 1):
        table.tokens[seat] = table.post("/seats", name="Player").json()["token"]
    table.post("/rename", 1, name="Friend")
    table.post("/leave", 1)
    table.post("/holdings", tokens=list(table.tokens.values()))
    for path in ("/seats/1/fill", "/seats/1/free", "/seats/1/remove", "/extra-seat", "/start"):
        table.post(path, 0)
    table.post("/revoke", 0)


def delete_a_table(server):
    table = server.open_table()
    server.http.get("/api/next-seats", headers={"Authorization": f"Bearer {table.tokens[0]}"})
    request = table.post("/deletion", 0).json()["deletion"]
    for path in ("", "/summary"):
        table.request("GET", path)
    table.post("/deletion/votes", 1, request=request["id"], agree=True)
    assert table.request("GET").status_code == 404


def hand_a_seat_over(server):
    table = server.open_table(["human"] * 3, absence_seconds=1)
    [absent] = table.wait_until(lambda seen: seen["attendance"]["absent"])["attendance"]["absent"]
    first, second = {0, 1, 2} - {absent}
    proposal = table.post(f"/seats/{absent}/bot", first).json()["attendance"]["proposal"]
    table.post("/votes", second, proposal=proposal["id"], agree=True)
    table.post(f"/seats/{absent}/offers", name="Newcomer")
    table.post("/reclaim", absent)


def use_the_workshop(server):
    http, sketch = server.http, {"options": {"max_turns": 2}}
    http.get(WORKSHOP)
    sheet = b"name,copies,effect,amount,location,enemy_type,flavour\nA,x,shrug_off,,,,"
    read = http.post(f"{WORKSHOP}/uploads", params={"name": "a.csv"}, content=sheet).json()
    assert http.post(f"{WORKSHOP}/checks", json={"content": read["content"]}).json()["faults"]
    http.post(f"{WORKSHOP}/checks", json=sketch)
    saved = http.post(f"{WORKSHOP}/versions", json={"name": "Declared", **sketch}).json()
    version = f"{WORKSHOP}/versions/{saved['id']}"
    http.get(version)
    http.get(f"{version}/differences", params={"against": "revised"})
    http.post(f"{version}/tables", json={"seats": ["human", "human"]})
    started = http.post(f"{version}/jobs", json={"kind": "compare", "games": 4}).json()
    job = f"/api/jobs/{started['id']}"
    eventually(lambda: http.get(job).json()["state"] != "running")
    http.get(f"{job}/result")
    http.get(f"{WORKSHOP}/jobs")
    http.post(f"{WORKSHOP}/jobs/{started['id']}/close")
    http.delete(job)
    http.get(f"{version}/history")
    http.post(f"{WORKSHOP}/pictures", content=picture())
    http.delete(version)
    assert http.get(version).status_code == 404


def hold_a_playtest(server):
    playtest = Playtest(server)
    server.http.get(f"/api/playtests/{playtest.id}")
    table = begun(playtest)
    table.request("DELETE", "/feedback/notes/a", 0)
    pin(table, words="Why?")
    table.post("/feedback/answers", 0, answers=[AN_ANSWER])
    table.request("GET", "/feedback", 0)
    table.play_on(random.Random(1))
    begun(playtest).post("/resign", 0)
    playtest.change(is_open=False)
    playtest.get()
    playtest.get("bots", players=2)
    server.http.get(f"{WORKSHOP}/playtests")


def adopt_a_cure(server):
    http, unfair = server.http, {"name": "Unfair", "options": UNFAIR, "content": SHORT_TRACK}
    version = http.post(f"{WORKSHOP}/versions", json=unfair).json()["id"]
    job = http.post(f"{WORKSHOP}/versions/{version}/jobs", json=A_REPORT).json()["id"]
    eventually(lambda: http.get(f"/api/jobs/{job}").json()["state"] != "running", 10 * PATIENCE)
    http.get(f"/api/jobs/{job}/findings")
    http.post(f"{WORKSHOP}/jobs/{job}/cures/0")


@pytest.mark.processes
def test_every_json_route_answers_as_it_declares(server, answered):
    use_the_home_page(server)
    play_and_look_back(server)
    use_free_inputs(server)
    use_the_lobby(server)
    hand_a_seat_over(server)
    delete_a_table(server)
    use_the_workshop(server)
    hold_a_playtest(server)
    adopt_a_cure(server)
    assert sorted(JSON_ROUTES - answered) == []
