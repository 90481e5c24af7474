"""A turn is told by the title, a sound and a notice.

A real subscription would reach the browser's maker, so `PushManager` hands out one of the stand-in
service's instead. The service worker is the real one, and is given what that service decrypts.
"""

import json

import pytest
from playwright.sync_api import expect

from tests.support.browser import OPEN_ANSWER, PHONE, open_as
from tests.support.devices import PushService
from tests.support.proxy import nginx_as_documented
from tests.support.server import ServerProcess, eventually
from tests.support.stored import all_that_is_stored

WITH_STAND_IN = """
window.Notification = class {
  static get permission() { return localStorage.permission ?? "default"; }
  static requestPermission = async () => (localStorage.permission = window.reply ?? "granted");
  constructor() { throw new TypeError("Illegal constructor, as on Android."); }
};
PushManager.prototype.getSubscription = async () => {
  if (!localStorage.subscription) return null;
  const { key, ...made } = JSON.parse(localStorage.subscription);
  const bytes = atob(key.replaceAll("-", "+").replaceAll("_", "/"));
  return {
    endpoint: made.endpoint,
    options: { applicationServerKey: Uint8Array.from(bytes, (it) => it.charCodeAt(0)).buffer },
    toJSON: () => ({ ...made, expirationTime: null }),
    unsubscribe: async () => delete localStorage.subscription,
  };
};
PushManager.prototype.subscribe = async function ({ applicationServerKey: key }) {
  localStorage.subscription = JSON.stringify({ key, ...(await newMailbox(key)) });
  return this.getSubscription();
};
"""
WATCH_THE_WORKER = """() => {
  self.shown = [];
  self.opened = [];
  registration.showNotification = async (title, details) => shown.push({ title, ...details });
  clients.openWindow = async (url) => opened.push(url);
}"""
TAP_THE_NOTICE = """() => new Promise((waitUntil) =>
  onnotificationclick({ notification: { ...shown[0], close() {} }, waitUntil }))"""
LISTEN_FOR_TONES = """
window.tones = 0;
OscillatorNode.prototype.start = () => tones++;
OscillatorNode.prototype.stop = () => {};
"""
NOTIFY_ME = "Notify me on my turn"


@pytest.fixture(scope="module")
def service():
    with PushService() as running:
        yield running


@pytest.fixture(scope="module")
def server(service, tmp_path_factory):
    database = f"sqlite:///{tmp_path_factory.mktemp('notices')}/tables.db"
    with ServerProcess(database, "--push-services", service.url) as running:
        yield running


def phone_with(new_page, service):
    """With the list of the mailboxes that it goes on to subscribe to."""
    page, mailboxes = new_page(PHONE), []

    def new_mailbox(key):
        mailboxes.append(service.new_mailbox(key))
        return mailboxes[-1].subscription()

    page.context.expose_function("newMailbox", new_mailbox)
    page.context.add_init_script(WITH_STAND_IN)
    return page, mailboxes


def open_menu(page):
    expect(page.locator("#prompt")).to_contain_text("must")
    page.get_by_role("button", name="Menu").click()
    return page.get_by_role("dialog")


def turn_notices_on(page):
    with page.expect_response("**/device/seen/*"):
        open_menu(page).get_by_label(NOTIFY_ME).check()
    expect(page.get_by_text("For all your tables")).to_be_visible()
    page.get_by_role("button", name="Close").click()


def deliver(page, notice):
    """Hand a message to the service worker as the browser's push service would."""
    session, registrations = page.context.new_cdp_session(page), []
    session.on(
        "ServiceWorker.workerRegistrationUpdated",
        lambda event: registrations.extend(event["registrations"]),
    )
    session.send("ServiceWorker.enable")
    eventually(lambda: page.evaluate("true") and registrations)
    worker = {"origin": registrations[0]["scopeURL"], "data": json.dumps(notice)}
    worker["registrationId"] = registrations[0]["registrationId"]
    session.send("ServiceWorker.deliverPushMessage", worker)


def test_a_notice_comes_for_a_closed_table_not_for_one_in_view_and_a_tap_opens_it(
    new_page, server, service
):
    closed, in_view = server.open_table(), server.open_table()
    page, mailboxes = phone_with(new_page, service)
    turn_notices_on(open_as(page, closed, 1))
    open_as(page, in_view, 1)
    expect(page.locator("#prompt")).to_contain_text("Player 1 must")
    in_view.play(0, "place:airport")
    expect(page).to_have_title("● Your turn · The Auxiliary Units · Backroom")
    closed.play(0, "place:airport")
    [mailbox] = mailboxes
    notice = mailbox.next_notice()
    assert (notice["table"], mailbox.deliveries.empty()) == (closed.id, True)

    [worker] = page.context.service_workers
    worker.evaluate(WATCH_THE_WORKER)
    deliver(page, notice)
    [shown] = eventually(lambda: worker.evaluate("shown"))
    assert (shown["title"], shown["body"]) == ("Your turn in The Auxiliary Units", notice["body"])
    assert [server.http.get(shown[it]).status_code for it in ("icon", "badge")] == [200, 200]
    worker.evaluate(TAP_THE_NOTICE)
    assert worker.evaluate("opened") == [f"{server.url}/tables/{closed.id}"]
    assert page.evaluate("caches.keys()") == []


def test_a_tab_in_the_background_gets_its_notice_though_its_socket_is_open(
    new_page, server, service
):
    table = server.open_table()
    page, mailboxes = phone_with(new_page, service)
    page.add_init_script("Object.defineProperty(document, 'hidden', { value: true })")
    turn_notices_on(open_as(page, table, 1))
    table.play(0, "place:airport")
    expect(page).to_have_title("● Your turn · The Auxiliary Units · Backroom")
    assert mailboxes[0].next_notice()["table"] == table.id


def test_the_setting_lasts_mends_a_lapsed_subscription_and_can_be_turned_off(
    new_page, server, service
):
    page, mailboxes = phone_with(new_page, service)
    turn_notices_on(open_as(page, server.open_table(), 1))
    page.evaluate("delete localStorage.subscription")
    with page.expect_response(lambda reply: reply.request.method == "PUT"):
        page.reload()
    assert mailboxes[1].endpoint in all_that_is_stored(server.database)
    setting = open_menu(page).get_by_label(NOTIFY_ME)
    expect(setting).to_be_checked()
    with page.expect_response(lambda reply: reply.request.method == "DELETE"):
        setting.uncheck()
    assert mailboxes[1].endpoint not in all_that_is_stored(server.database)
    page.reload()
    expect(open_menu(page).get_by_label(NOTIFY_ME)).not_to_be_checked()
    assert len(mailboxes) == 2


def test_each_failure_to_turn_notices_on_is_explained_and_leaves_them_off(new_page, server):
    with PushService() as unlisted:
        page, _ = phone_with(new_page, unlisted)
        menu = open_menu(open_as(page, server.open_table(), 1))
        for script, reason in [
            ("reply = 'default'", "They need your permission"),
            ("reply = 'granted'", "does not send to your browser's push service"),
            ("newMailbox = () => Promise.reject()", "could not reach its maker's push service"),
            ("reply = 'denied'", "Allow them in your browser's settings"),
        ]:
            page.evaluate(f"window.{script}, null")
            menu.get_by_label(NOTIFY_ME).click()
            expect(menu).to_contain_text(reason)
            expect(menu.get_by_label(NOTIFY_ME)).not_to_be_checked()
            assert page.evaluate("localStorage.subscription") is None


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("Object.defineProperty(window, 'isSecureContext', { value: false })", "They need HTTPS"),
        ("navigator.standalone = false; delete window.PushManager", "Add to Home Screen"),
        ("navigator.standalone = true; delete window.PushManager", "iOS 16.4 or later"),
        ("delete Navigator.prototype.serviceWorker", "This browser does not offer them"),
        ("window.Notification = { permission: 'denied' }", "are blocked"),
    ],
    ids=["plain HTTP", "Safari on iOS", "iOS 16.0", "no workers", "denied"],
)
def test_where_notices_cannot_work_the_menu_says_why(new_page, server, script, reason):
    page = new_page(PHONE)
    page.add_init_script(script)
    menu = open_menu(open_as(page, server.open_table(), 1))
    expect(menu).to_contain_text(reason)
    expect(menu.get_by_label(NOTIFY_ME)).to_have_count(0)


def test_my_turn_is_told_by_the_title_and_if_wanted_by_a_sound(new_page, server):
    table, page = server.open_table(pace="instant"), new_page()
    page.add_init_script(LISTEN_FOR_TONES)
    open_menu(open_as(page, table, 1)).get_by_label("Play a sound").check()
    page.reload()
    expect(page.locator("#prompt")).to_contain_text("Player 1 must")
    expect(page).to_have_title("The Auxiliary Units · Backroom")
    table.play(0, "place:airport")
    expect(page).to_have_title("● Your turn · The Auxiliary Units · Backroom")
    assert page.evaluate("tones") == 2


def test_the_manifest_and_the_worker_keep_to_a_proxys_prefix(new_page, service, tmp_path):
    """That server does not list the stand-in, so it goes no further than its refusal."""
    page, _ = phone_with(new_page, service)
    with nginx_as_documented(tmp_path) as url:
        page.goto(url)
        page.get_by_role("button", name="Play now").first.click()
        page.wait_for_url("**/tables/*")
        found = page.context.new_cdp_session(page).send("Page.getAppManifest")
        assert (found["errors"], found["manifest"]["scope"]) == ([], url)
        page.locator(OPEN_ANSWER).first.wait_for()
        page.get_by_role("button", name="Menu").click()
        page.get_by_label(NOTIFY_ME).click()
        expect(page.get_by_role("dialog")).to_contain_text("does not send to your browser's")
        assert page.evaluate("navigator.serviceWorker.ready.then((it) => it.scope)") == url
