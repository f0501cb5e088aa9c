"""Make page.png: a game of `game-vision` on the web page, whose photo is the drawn street. It needs Chromium.

python docs/images/page.py
"""

import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from askwell import GuessWhatPipeline
from askwell.app.example import example_photo
from askwell.app.page import build_page, launch

HINT, ANSWER = "a car", "No, the orange one"

if __name__ == "__main__":
    address = launch(build_page(GuessWhatPipeline.load("game-vision"), None), "127.0.0.1", None)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as driver:
        example_photo().save(photo := Path(folder, "street.png"))
        browser = driver.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        page = browser.new_page(viewport={"width": 1100, "height": 720})
        page.goto(address)
        page.get_by_label("Hint").fill(HINT)
        page.locator("#play [type=file]").set_input_files(photo)
        expect(page.get_by_role("button", name="Yes")).to_be_enabled(timeout=120_000)
        page.get_by_label("Your answer").fill(ANSWER)
        page.get_by_role("button", name="Send").click()
        expect(page.locator(".dialogue li")).to_have_count(1, timeout=60_000)
        page.wait_for_timeout(700)
        page.screenshot(path=Path(__file__).with_suffix(".png"))
