"""Headless Chromium on a page whose server can be slowed or held up."""

import asyncio
import shutil
import threading
import time
from contextlib import contextmanager
from types import SimpleNamespace

import pytest

playwright = pytest.importorskip("playwright.sync_api")
pytest.importorskip("fastapi")

from askwell.app.site import build_site  # noqa: E402
from askwell.serving.http import listen, server_for, url_of  # noqa: E402

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 375, "height": 667}
SMALL_PHONE = {"width": 320, "height": 568}
MARKUP = "<img src=x class=injected>{{value}}${1+1}`"

expect = playwright.expect
expect.set_options(timeout=30_000)
both_speeds = pytest.mark.parametrize("delay", [0, 0.7], ids=["fast", "slow"])


class Site:
    """One server and one browser. Each reply waits `delay` seconds, and `hold` keeps one back for as long as needed."""

    def __init__(self, context):
        self.context, self.delay, self.requested, self.errors, self._gates = context, 0, [], [], {}
        self._port, self._server = 0, None
        context.on("request", lambda request: self.requested.append(request.url))
        context.on("weberror", lambda error: self.errors.append(error.error))

    def start(self, app):
        """Serve `app` on loopback. After the first time, this is a restart on the same port."""
        self.stop()
        listener = listen("127.0.0.1", self._port)
        self.address, self._port, self._server = f"{url_of(listener)}/", listener.getsockname()[1], server_for(app)
        self._thread = threading.Thread(target=self._server.run, args=([listener],))
        self._thread.start()

    def stop(self):
        if self._server:
            self._server.should_exit = True
            self._thread.join()

    def visit(self, path="", size=DESKTOP):
        page = self.context.new_page()
        page.set_viewport_size(size)
        page.goto(self.address + path)
        return page

    def slow_down(self, action):
        time.sleep(self.delay)
        if gate := self._gates.pop(action, None):
            gate.reached.set()
            gate.opened.wait(60)

    def gate(self, action):
        """The next reply to `action` sets the event `reached`, and waits for `opened`."""
        self._gates[action] = SimpleNamespace(reached=threading.Event(), opened=threading.Event())
        return self._gates[action]

    @contextmanager
    def hold(self, page, action):
        """The next reply to a study's `action` arrives only when the block ends, and has been dealt with after it."""
        gate = self.gate(action)
        with page.expect_request(lambda request: f'"do":"{action}"' in (request.post_data or "")) as held:
            try:
                yield held
            finally:
                gate.opened.set()
        held.value.response().finished()
        page.wait_for_timeout(300)

    def end_test(self):
        """No visit may ask another host for anything, or turn text into markup."""
        self.delay = 0
        self.context.set_offline(False)
        injected = sum(page.locator(".injected").count() for page in self.context.pages)
        for page in self.context.pages:
            page.close()
        assert not injected
        assert [url for url in self.requested if not url.startswith((self.address, "data:", "blob:"))] == []


@contextmanager
def browsing():
    """A `Site` whose server is yet to be started. Its browser takes taps as well as clicks."""
    if CHROMIUM is None:
        pytest.skip("needs Chromium on the PATH")
    with playwright.sync_playwright() as driver:
        site = Site(driver.chromium.launch(executable_path=CHROMIUM, args=FLAGS).new_context(has_touch=True))
        try:
            yield site
        finally:
            site.stop()


@contextmanager
def serving(**pipelines):
    """The `Site` of the page for these pipelines. A reply is slowed or held by the name of its route."""
    app = build_site([], pipelines)

    @app.middleware("http")
    async def reply_late(request, reply_to):
        reply = await reply_to(request)
        if request.method == "POST":
            await asyncio.to_thread(site.slow_down, request.url.path[1:])
        return reply

    with browsing() as site:
        site.start(app)
        yield site


def upload(page, path):
    with page.expect_file_chooser() as chooser:
        button(page, "Upload a photo").click()
    chooser.value.set_files(path)


def settle(page):
    """Wait until the page has its replies, and takes a press again."""
    page.wait_for_timeout(550)
    expect(page.locator(".busy:visible")).to_have_count(0)


def tab_to(page, target):
    """Reach a control with the Tab key alone."""
    for _ in range(60):
        if target.evaluate("(control) => control === document.activeElement"):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"the keyboard doesn't reach {target}")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def press(page, name):
    button(page, name).click()


def press_twice(page, name):
    """Two clicks on one spot, 150 ms apart. The page times them, so that a busy machine can't stretch the gap."""
    expect(button(page, name)).to_be_enabled()
    button(page, name).evaluate(
        """async (control) => {
            const {x, y, width, height} = control.getBoundingClientRect();
            control.click();
            await new Promise((wake) => setTimeout(wake, 150));
            document.elementFromPoint(x + width / 2, y + height / 2).click();
        }"""
    )
