"""Firefox and WebKit at a phone's size, driven by Selenium.

Playwright drives only its own builds of them, which it would have to download.
"""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from PIL import ImageGrab
from selenium import webdriver
from selenium.common.exceptions import NoSuchElementException, StaleElementReferenceException
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.by import By
from selenium.webdriver.common.proxy import Proxy
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.layout import SCREENS
from tests.support.script_errors import TAKE_ERRORS
from tests.support.server import PATIENCE

ROOT = Path(__file__).parents[2]
WIDTH, HEIGHT = SCREENS["phone"]
_SECONDS_BETWEEN_LOOKS = 0.05
_MS_FOR_A_STEP_OF_A_DRAG = 50
_QUIET_FIREFOX = {
    "app.normandy.enabled": False,
    "app.update.enabled": False,
    "browser.region.network.url": "",
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "toolkit.telemetry.enabled": False,
}
_NARROW_TOOLBAR = "* { min-width: 0; margin: 0; padding: 0; }"
"""With its usual toolbar, WebKit's window cannot be as narrow as a phone."""
_UNCOVERED_MIDDLES = """return [...document.querySelectorAll(arguments[0])].flatMap((element) => {
  const { left, top, width, height } = element.getBoundingClientRect();
  const [x, y] = [Math.round(left + width / 2), Math.round(top + height / 2)];
  return element.contains(document.elementFromPoint(x, y)) ? [[x, y]] : [];
})"""


class Browser:
    """One tab. It acts with the pointer and the keyboard, as a person would."""

    def __init__(self, driver, save_screenshot):
        self.driver = driver
        self._save_screenshot = save_screenshot
        driver.set_page_load_timeout(PATIENCE)

    def until(self, holds):
        """Waits for it to give something true, while the page changes under it."""
        passing = [NoSuchElementException, StaleElementReferenceException]
        waiting = WebDriverWait(self.driver, PATIENCE, _SECONDS_BETWEEN_LOOKS, passing)
        return waiting.until(lambda _: holds())

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def text(self, selector):
        return " ".join(each.get_property("textContent") for each in self.all(selector))

    def _shown(self, path):
        def first():
            found = self.driver.find_elements(By.XPATH, path)
            return next((each for each in found if each.is_displayed()), None)

        element = self.until(first)
        self.until(lambda: not self.all(".tap-shield"))
        self.driver.execute_script("arguments[0].scrollIntoView({ block: 'center' })", element)
        return element

    def press(self, words, inside=""):
        """`inside` is an XPath."""
        kinds = "self::button or self::a or self::summary"
        self._shown(f'{inside}//*[{kinds}][normalize-space()="{words}"]').click()

    def follow(self, words, to):
        """Until the next page is there, no script is sent: the old page might never answer it."""
        self.press(words)
        self.until(lambda: to in self.driver.current_url)

    def field(self, label):
        return self._shown(f'//*[@id=//label[.="{label}"]/@for or @aria-label="{label}"]')

    def fill(self, label, value):
        field = self.field(label)
        if field.tag_name == "select":
            Select(field).select_by_value(value)
        else:
            field.clear()
            field.send_keys(value)

    def places(self, selector):
        """The middles of those elements that are on the screen and uncovered."""
        return self.driver.execute_script(_UNCOVERED_MIDDLES, selector)

    def click_at(self, place):
        self.drag([place])

    def drag(self, places):
        actions = ActionBuilder(self.driver, duration=_MS_FOR_A_STEP_OF_A_DRAG)
        actions.pointer_action.move_to_location(*places[0]).pointer_down()
        for place in places[1:]:
            actions.pointer_action.move_to_location(*place)
        actions.pointer_action.pointer_up()
        actions.perform()

    def take_errors(self):
        """For pages of a `ServerNotingErrors`."""
        return self.driver.execute_script(TAKE_ERRORS)

    def forget_tables(self):
        """A list of them would push the home page's buttons down as it loads."""
        self.driver.delete_all_cookies()
        self.driver.execute_script("localStorage.clear()")

    def keep_screenshot(self, name):
        """Set SCREENSHOTS to a folder to keep the pictures."""
        if folder := os.environ.get("SCREENSHOTS"):
            self._save_screenshot(f"{folder}/{self.driver.name}-{name}.png")


def _program(name):
    """Given each program's path, Selenium never starts its Manager, which downloads and reports.

    `.ci/run` puts one that Debian lacks in a folder of `.venv`.
    """
    found = shutil.which(name) or shutil.which(name, path=ROOT / ".venv" / name / "bin")
    if found is None:
        pytest.skip(f"{name} is not installed")
    return found


def _environment(home):
    return os.environ | {"HOME": str(home), "XDG_CONFIG_HOME": str(home)}


@contextmanager
def _dead_end():
    """A proxy on loopback that refuses all, so that a browser can reach only the test's server."""
    with socket.socket() as never_listens:
        never_listens.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{never_listens.getsockname()[1]}"
        yield Proxy({"httpProxy": address, "sslProxy": address, "noProxy": ["127.0.0.1"]})


@contextmanager
def _virtual_screen():
    command = [_program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()


@contextmanager
def firefox(home):
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox-esr")
    options.add_argument("--headless")
    options.enable_bidi = True  # which alone can make a page narrower than the narrowest window
    for name, value in _QUIET_FIREFOX.items():
        options.set_preference(name, value)
    service = webdriver.FirefoxService(_program("geckodriver"), env=_environment(home))
    with _dead_end() as options.proxy, webdriver.Firefox(options, service) as driver:
        size = {"width": WIDTH, "height": HEIGHT}
        driver.browsing_context.set_viewport(driver.current_window_handle, size)
        yield Browser(driver, driver.save_screenshot)


@contextmanager
def webkit(home):
    options, program = webdriver.WebKitGTKOptions(), _program("WebKitWebDriver")
    (home / "gtk-3.0").mkdir()
    (home / "gtk-3.0" / "gtk.css").write_text(_NARROW_TOOLBAR)
    with _virtual_screen() as display, _dead_end() as options.proxy:
        without_a_gpu = {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        service = webdriver.WebKitGTKService(program, env=_environment(home) | without_a_gpu)
        with webdriver.WebKitGTK(options, service) as driver:
            toolbar = driver.execute_script("return outerHeight - innerHeight")
            driver.set_window_size(WIDTH, HEIGHT + toolbar)
            page = (0, toolbar, WIDTH, HEIGHT + toolbar)
            # The driver's own screenshots are sometimes black, or never come.
            yield Browser(driver, lambda path: ImageGrab.grab(page, xdisplay=display).save(path))
