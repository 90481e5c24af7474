"""Turn notices, sent to a stand-in for a push service and decrypted there.

To show that a notice is not sent, a test causes a later one, and sees that it comes first.
"""

import pytest

from backroom.table.devices.push_services import read_push_services
from tests.support.command import refusal, run
from tests.support.devices import Device, PushService
from tests.support.server import Server, Table, eventually
from tests.support.stored import all_that_is_stored

YOUR_TURN = "Your turn in The Auxiliary Units"


@pytest.fixture(scope="module")
def service():
    with PushService() as running:
        yield running


def sending_server(database, service, delay=0.05):
    return Server(database, "--push-services", service.url, "--notice-delay", delay)


@pytest.fixture(scope="module")
def server(service, tmp_path_factory):
    database = f"sqlite:///{tmp_path_factory.mktemp('notices')}/tables.db"
    with sending_server(database, service) as running:
        yield running


def give_a_turn(device):
    """At a new table, where this device has the second seat."""
    table = device.server.open_table()
    device.hold(table, 1)
    table.play(0, "place:airport")
    return table


def has_nothing_more(mailbox, device):
    later = give_a_turn(device)
    return mailbox.next_notice()["table"] == later.id and mailbox.deliveries.empty()


def test_a_turn_is_told_once_to_each_of_the_players_devices_and_holds_only_public_words(
    server, service
):
    table = server.open_table()
    phone, laptop = Device(server).hold(table, 1), Device(server).hold(table, 1)
    mailboxes = [device.subscribe(service) for device in (phone, laptop)]
    table.play(0, "place:airport")
    [public] = table.read()["waiting_for"]
    notice = {"table": table.id, "title": YOUR_TURN, "body": f"You must {public['task']}."}
    assert [mailbox.next_notice() for mailbox in mailboxes] == [notice, notice]
    table.post("/chat", 0, text="Your go")
    table.post("/chat", 1, text="In a minute")
    assert has_nothing_more(mailboxes[0], phone)
    table.play(1, "place:training")
    assert mailboxes[0].next_notice()["table"] == table.id


def test_an_open_socket_stops_no_notice_but_a_page_in_view_on_any_device_does(tmp_path, service):
    with sending_server(f"sqlite:///{tmp_path}/tables.db", service, delay=2) as server:
        seen, frozen = server.open_table(), server.open_table()
        phone, laptop = Device(server).hold(seen, 1).hold(frozen, 1), Device(server)
        mailbox = phone.subscribe(service)
        with frozen.socket(1):
            seen.play(0, "place:airport")
            laptop.look_at(seen, 1)
            frozen.play(0, "place:airport")
            laptop.look_at(frozen, 0)
            assert mailbox.next_notice()["table"] == frozen.id
        assert mailbox.deliveries.empty()


def test_a_turn_is_told_once_however_many_processes_have_the_table_or_restart(database, service):
    with sending_server(database, service) as one, sending_server(database, service) as other:
        table = one.open_table()
        device = Device(one).hold(table, 1)
        mailbox = device.subscribe(service)
        with table.through(other).socket():
            table.play(0, "place:airport")
            assert mailbox.next_notice()["title"] == YOUR_TURN
            assert table.through(other).read()["moves"] == 1
        assert has_nothing_more(mailbox, Device(other, device.cookie))
        one.restart()
        table.read()
        assert has_nothing_more(mailbox, device)


def test_an_absent_player_hears_of_a_proposal_and_then_only_the_stand_in_hears_of_turns(
    server, service
):
    table = server.open_table(absence_seconds=3, one_vote_seats_a_newcomer=True)
    owner, newcomer = Device(server).hold(table, 1), Device(server)
    owners, newcomers = owner.subscribe(service), newcomer.subscribe(service)
    table.play(0, "place:airport")
    assert owners.next_notice()["title"] == YOUR_TURN
    table.wait_until(lambda seen: seen["attendance"]["absent"] == [1])
    table.tokens[1] = table.post("/seats/1/offers", name="Newcomer").json()["token"]
    newcomer.hold(table, 1)
    proposal = table.read()["attendance"]["proposal"]["id"]
    assert "stand-in" in owners.next_notice()["body"]
    table.post("/votes", 0, proposal=proposal, agree=True)
    assert newcomers.next_notice()["title"] == YOUR_TURN
    table.play(1, "place:training")
    assert newcomers.next_notice()["title"] == YOUR_TURN
    assert has_nothing_more(owners, owner)


def test_a_forgotten_table_and_a_device_that_has_unsubscribed_get_none(server, service):
    table = server.open_table()
    forgetful, unsubscribed = Device(server).hold(table, 1), Device(server).hold(table, 1)
    first, second = forgetful.subscribe(service), unsubscribed.subscribe(service)
    forgetful.hold(table, 1, is_held=False)
    assert unsubscribed.request("DELETE", "/push", endpoint=second.endpoint).status_code == 200
    table.play(0, "place:airport")
    assert has_nothing_more(first, forgetful)
    assert second.deliveries.empty()


def test_a_push_service_that_does_not_answer_holds_up_no_move_and_no_other_notice(server, service):
    device, other = Device(server), Device(server)
    stuck, others = device.subscribe(service), other.subscribe(service)
    stuck.is_answering.clear()
    table = give_a_turn(device)
    stuck.next_notice()
    table.play(1, "place:training")
    assert has_nothing_more(others, other)
    stuck.is_answering.set()


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_has_ended_is_dropped(server, service, status):
    device = Device(server)
    ended, lasting = device.subscribe(service), device.subscribe(service)
    ended.answers = [(status, {})]
    assert ended.endpoint in all_that_is_stored(server.database)
    assert has_nothing_more(lasting, device)
    eventually(lambda: ended.endpoint not in all_that_is_stored(server.database))
    assert has_nothing_more(lasting, device)
    assert ended.deliveries.qsize() == 1


def test_a_redirect_is_not_followed_and_a_passing_failure_is_tried_again(server, service):
    device = Device(server)
    mailbox, elsewhere = device.subscribe(service), service.new_mailbox(None)
    mailbox.answers = [(307, {"Location": elsewhere.endpoint}), (503, {})]
    give_a_turn(device)
    mailbox.next_notice()
    eventually(lambda: "A notice did not reach 127.0.0.1" in server.errors())
    table = give_a_turn(device)
    assert [mailbox.next_notice()["table"] for _ in ("failed", "again")] == [table.id] * 2
    assert elsewhere.deliveries.empty()
    assert mailbox.endpoint not in server.errors()


def test_a_service_that_is_not_listed_is_refused_and_one_taken_off_the_list_gets_no_more(
    tmp_path, service
):
    with sending_server(f"sqlite:///{tmp_path}/tables.db", service) as server, PushService() as new:
        device = Device(server)
        listed = device.subscribe(service)
        unlisted = new.new_mailbox(listed.server_key).subscription()
        refused = device.request("PUT", "/push", **unlisted, server_key=listed.server_key)
        assert "does not send to your browser's push service" in refused.json()["detail"]
        server.flags = ("--push-services", new.url, "--notice-delay", 0)
        server.restart()
        mailbox = device.subscribe(new)
        assert has_nothing_more(mailbox, device)
        assert has_nothing_more(mailbox, device)
        assert listed.deliveries.empty()


@pytest.mark.parametrize(
    ("endpoint", "is_allowed"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/a", True),
        ("https://web.push.apple.com/a", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=a%2b", True),
        ("http://fcm.googleapis.com/a", False),
        ("https://fcm.googleapis.com:8443/a", False),
        ("https://fcm.googleapis.com.other.example/a", False),
        ("https://fcm.googleapis.com@other.example/a", False),
        ("https://other.example\\.push.apple.com/a", False),
        ("https://other.example/.push.apple.com/a", False),
        ("https://other.example?.push.apple.com/a", False),
        ("https://notpush.apple.com/a", False),
        ("http://127.0.0.1:8206/a", False),
    ],
)
def test_only_the_browser_makers_services_are_listed_at_first(endpoint, is_allowed):
    """It asks the list alone, so nothing can be sent."""
    assert read_push_services([]).allows(endpoint) == is_allowed


def test_the_host_can_add_to_the_list_or_turn_notices_off(tmp_path):
    more = read_push_services(["default", "https://Push.Club.example/"])
    assert more.allows("https://push.club.example/a")
    assert more.allows("https://web.push.apple.com/a")
    with Server(f"sqlite:///{tmp_path}/tables.db", "--push-services", "none") as server:
        assert server.http.get("/api/device/push").json() == {"key": None}
    for wrong in ("*", "http://push.club.example", "none,default", ""):
        assert "--push-services takes hosts" in refusal("serve", "--push-services", wrong)


def test_a_subscription_that_could_never_work_is_refused_with_the_reason(server, service):
    device = Device(server)
    key = server.http.get("/api/device/push").json()["key"]
    sound = service.new_mailbox(key).subscription() | {"server_key": key}

    def reason(**wrong):
        return device.request("PUT", "/push", **sound | wrong).json()["detail"]

    assert "made for another server" in reason(server_key="AAAA")
    assert "keys cannot be read" in reason(keys=sound["keys"] | {"p256dh": "AAAA"})
    assert "keys cannot be read" in reason(keys=sound["keys"] | {"auth": "A"})
    device.cookie = None
    assert "need this site's cookie" in reason()


def test_a_restored_backup_keeps_seats_and_notices_beside_those_of_its_new_server(
    database, service, tmp_path
):
    with sending_server(f"sqlite:///{tmp_path}/old.db", service) as old:
        table = old.open_table()
        moved = Device(old).hold(table, 1)
        moved.exchange(name="Friend")
        moveds = moved.subscribe(service)
        run("backup", tmp_path / "backup.db", "--db", old.database)
    with sending_server(database, service) as server:
        native, moved = Device(server), Device(server, moved.cookie)
        natives = native.subscribe(service)
        assert natives.server_key != moveds.server_key
        run("restore", tmp_path / "backup.db", "--db", database)
        assert moved.held() == {(table.id, 1): table.tokens[1]}
        assert moved.exchange()["name"] == "Friend"
        table.through(server).play(0, "place:airport")
        assert moveds.next_notice()["table"] == table.id
        assert has_nothing_more(natives, native)

        run("restore", tmp_path / "backup.db", "--db", database, "--replace")
        table.through(server).play(0, "place:airport")
        assert moveds.next_notice()["table"] == table.id
        moved.hold(table, 1, is_held=False)
        run("backup", tmp_path / "later.db", "--db", database)
        for file in ("backup.db", "later.db"):
            run("restore", tmp_path / file, "--db", database, "--replace")
            assert moved.held() == {}


def test_a_revoked_link_gets_no_notice_and_its_seat_does_not_come_back(server, service):
    table = server.open_table()
    old, new = Device(server).hold(table, 1), Device(server)
    olds, news = old.subscribe(service), new.subscribe(service)
    table.tokens[1] = table.post("/revoke", 1).json()["token"]
    new.hold(table, 1)
    table.play(0, "place:airport")
    assert news.next_notice()["table"] == table.id
    assert old.held() == {}
    assert has_nothing_more(olds, old)


def test_the_host_hears_that_the_lobby_is_full(server, service):
    table, device = server.open_table(sit=False, waits_for_host=True), Device(server)
    mailbox = device.subscribe(service)
    table.seat_everyone(["human"])
    device.hold(table, 0)
    assert has_nothing_more(mailbox, device)
    table.sit(1, "Friend")
    assert mailbox.next_notice()["body"] == "The table is waiting for you to start."


def test_notices_follow_a_seat_to_a_rematch_that_the_device_has_never_opened(server, service):
    first = server.open_table()
    device = Device(server).hold(first, 1)
    mailbox = device.subscribe(service)
    first.post("/resign", 0)
    rematch = Table(server, first.post("/rematch", 0, keep_seats=True).json()["id"])
    rematch.tokens = first.tokens
    rematch.read(0)
    notice = mailbox.next_notice()
    assert (notice["table"], notice["body"]) == (rematch.id, "A seat is kept for you.")
    for seat, token in first.tokens.items():
        assert rematch.post(f"/seats/{seat}", name="Again", token=token).status_code == 200
    rematch.play(0, "place:airport")
    assert mailbox.next_notice()["title"] == YOUR_TURN
    device.hold(rematch, 1, is_held=False)
    rematch.play(1, "place:training")
    assert has_nothing_more(mailbox, device)
