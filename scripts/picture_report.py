"""Remake docs/report.png: two views of the page of "awe", from the starter in a graph of its own.

It needs the `dev` extra, and `chromium` on the PATH.
"""

import io
import shutil
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

import lexgraph

TARGET = Path(__file__).parents[1] / "docs" / "report.png"
WIDTH, HEIGHT, GUTTER = 1000, 1440, 12


def write_page(folder: Path) -> Path:
    with lexgraph.open(folder / "home") as lexicon:
        try:
            lexicon.load_starter()
            lexicon.report("awe", folder / "awe.html")
        finally:
            lexicon.server_stop()
    return folder / "awe.html"


def photograph(file: Path, chromium: str) -> Image.Image:
    picture = Image.new("RGB", (2 * WIDTH + GUTTER, HEIGHT), "#cfcabf")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.set_viewport_size({"width": WIDTH, "height": HEIGHT})
        page.goto(file.as_uri())
        page.wait_for_selector("body.drawn")
        picture.paste(Image.open(io.BytesIO(page.screenshot())))
        page.locator("#neighbours input").fill("1")
        page.get_by_role("link", name="Neighbours").click()
        picture.paste(Image.open(io.BytesIO(page.screenshot())), (WIDTH + GUTTER, 0))
    return picture


def main() -> None:
    chromium = shutil.which("chromium") or sys.exit("There is no `chromium` on the PATH.")
    with tempfile.TemporaryDirectory() as folder:
        picture = photograph(write_page(Path(folder)), chromium)
    picture.save(TARGET, optimize=True)


if __name__ == "__main__":
    main()
