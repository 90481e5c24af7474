"""The server keeps each device's seats, in a form that only the device's cookie opens."""

import json
from http.cookies import SimpleCookie

import pytest

from tests.support.devices import Device
from tests.support.server import Server, Table
from tests.support.stored import all_that_is_stored


def test_the_cookie_alone_brings_back_seats_and_name_and_the_database_shows_neither_secret(
    database,
):
    with Server(database) as server:
        first, second = server.open_table(), server.open_table()
        device = Device(server).hold(first, 0).hold(first, 1).hold(second, 1)
        device.exchange(name="Host")
        device.exchange(name="Friend")
        server.restart()
        assert device.held() == {
            (first.id, 0): first.tokens[0],
            (first.id, 1): first.tokens[1],
            (second.id, 1): second.tokens[1],
        }
        assert device.exchange()["name"] == "Friend"
        assert Device(server).exchange() == {"is_recognised": True, "seats": [], "name": ""}
    stored = all_that_is_stored(database)
    assert first.id in stored
    secrets = [device.cookie, *first.tokens.values(), *second.tokens.values()]
    assert [secret for secret in secrets if secret in stored] == []


def test_of_two_accounts_of_a_seat_the_later_stands_in_whatever_order_they_come(database):
    with Server(database) as server:
        table = server.open_table()
        device = Device(server).hold(table, 0, changed_at=1)
        assert device.hold(table, 0, is_held=False, changed_at=3).held() == {}
        assert device.hold(table, 0, changed_at=2).held() == {}
        assert device.hold(table, 0, changed_at=4).held() == {(table.id, 0): table.tokens[0]}


def test_a_seat_comes_back_under_the_number_that_the_table_gives_it(server):
    table = server.open_table()
    kept = {"table": table.id, "token": table.tokens[1], "is_held": True, "changed_at": 0}
    [back] = Device(server).exchange(seats=[kept | {"seat": 0}])["seats"]
    assert back == kept | {"seat": 1}


def test_a_stand_ins_seat_is_no_longer_held_once_its_owner_is_back(server):
    table = server.open_table(absence_seconds=1, one_vote_seats_a_newcomer=True)
    table.wait_until(lambda seen: seen["attendance"]["absent"] == [0])
    owner = table.tokens[0]
    table.tokens[0] = table.post("/seats/0/offers", name="Newcomer").json()["token"]
    device = Device(server).hold(table, 0)
    assert device.held() == {(table.id, 0): table.tokens[0]}
    table.tokens["owner"] = owner
    table.post("/reclaim", "owner")
    [former] = device.exchange()["seats"]
    assert (former["token"], former["is_held"]) == (table.tokens[0], False)


def test_a_token_that_its_table_never_knew_is_not_kept(server):
    table, other = server.open_table(), server.open_table()
    device = Device(server).hold(table, 0, token=other.tokens[0])
    nowhere = Table(server, "abc")
    nowhere.tokens = table.tokens
    assert device.hold(nowhere, 0).exchange()["seats"] == []


@pytest.mark.parametrize(
    "wrong", [{"table": "no\0table"}, {"token": "\ud800"}, {"seat": 2**40}, {"changed_at": -1}]
)
def test_a_malformed_change_is_refused_whole(server, wrong):
    table, device = server.open_table(), Device(server)
    good = {"table": table.id, "token": table.tokens[0], "seat": 0, "is_held": True}
    good["changed_at"] = 1
    headers = {"Cookie": f"backroom-device={device.cookie}", "Content-Type": "application/json"}
    body = json.dumps({"seats": [good, good | wrong]})
    assert server.http.post("/api/device", content=body, headers=headers).status_code == 422
    assert device.held() == {}


@pytest.mark.parametrize("cookie", ["", "backroom-device=guessable"])
def test_without_a_sound_cookie_nothing_is_kept_and_a_new_one_is_given(server, cookie):
    reply = server.http.post("/api/device", json={"name": "Host"}, headers={"Cookie": cookie})
    assert reply.json() == {"is_recognised": False, "seats": [], "name": ""}
    assert Device(server, reply.cookies["backroom-device"]).exchange()["name"] == ""


def test_the_cookie_plays_no_seat(server):
    table = server.open_table()
    cookie = {"Cookie": f"backroom-device={Device(server).hold(table, 0).cookie}"}
    assert server.http.get(table.path, headers=cookie).json()["seat"] is None


@pytest.mark.parametrize(
    ("public_url", "name", "path"),
    [
        ("https://club.example/games/", "backroom-device", "/games/"),
        ("https://club.example/", "__Host-backroom-device", "/"),
    ],
)
def test_the_cookie_suits_the_address_that_the_page_has_and_each_visit_renews_it(
    tmp_path, public_url, name, path
):
    with Server(f"sqlite:///{tmp_path}/tables.db", "--public-url", public_url) as server:

        def cookie_for(origin, held=""):
            headers = {"Origin": origin, "Cookie": held}
            reply = server.http.post("/api/device", json={}, headers=headers)
            [cookie] = SimpleCookie(reply.headers["set-cookie"]).values()
            return cookie

        public, direct = cookie_for("https://club.example"), cookie_for(server.url)
        assert (public.key, public["path"], public["secure"]) == (name, path, True)
        assert (direct.key, direct["path"], direct["secure"]) == ("backroom-device", "/", "")
        assert (public["httponly"], public["samesite"]) == (True, "lax")
        renewed = cookie_for("https://club.example", f"{name}={public.value}")
        assert renewed.value == public.value
        assert int(renewed["max-age"]) > 365 * 24 * 3600
