"""Make page.png: a game of `game-vision` on the web page, whose photo is the drawn street. It needs Chromium.

python docs/images/page.py
"""

import shutil
import tempfile
import threading
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from askwell import GuessWhatPipeline
from askwell.app.example import example_photo
from askwell.app.site import build_site
from askwell.serving.http import listen, server_for, url_of

REQUEST = "could you move the car"

if __name__ == "__main__":
    listener = listen("127.0.0.1", 0)
    server = server_for(build_site([], {"game": GuessWhatPipeline.load("game-vision")}))
    threading.Thread(target=server.run, args=([listener],), daemon=True).start()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as driver:
        example_photo().save(photo := Path(folder, "street.png"))
        browser = driver.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        page = browser.new_page(viewport={"width": 1100, "height": 720})
        page.goto(url_of(listener))
        play = page.locator("#play")
        play.locator("[type=file]").set_input_files(photo)
        expect(play.get_by_text("What are you looking for?")).to_be_visible(timeout=120_000)
        expect(play.locator(".busy:visible")).to_have_count(0, timeout=120_000)
        page.wait_for_timeout(700)  # A press straight after another counts as a double click.
        play.get_by_label("Your answer").fill(REQUEST)
        play.get_by_role("button", name="Send").click()
        expect(play.locator(".prompt")).not_to_have_text("What are you looking for?", timeout=120_000)
        expect(play.locator(".busy:visible")).to_have_count(0, timeout=120_000)
        page.screenshot(path=Path(__file__).with_suffix(".png"))
