"""Remake docs/explorer.png: the page of "nice" on a desk and on a phone, from the starter in a graph of its own.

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

TARGET = Path(__file__).parents[1] / "docs" / "explorer.png"
HEIGHT, GUTTER = 1000, 12
VIEWS = ((900, "light", "header"), (390, "dark", "#change"), (390, "dark", "#clusters"))
"""Each view's width, its colours, and what stands at its top."""


def photograph(url: str, chromium: str) -> Image.Image:
    picture = Image.new("RGB", (sum(width + GUTTER for width, _, _ in VIEWS) - GUTTER, HEIGHT), "#cfcabf")
    with sync_playwright() as playwright:
        browser, left = playwright.chromium.launch(executable_path=chromium), 0
        for width, colours, top in VIEWS:
            page = browser.new_page(viewport={"width": width, "height": HEIGHT}, color_scheme=colours)
            page.goto(url)
            page.wait_for_selector("body.drawn")
            page.locator(top).evaluate("part => scrollTo(0, part.offsetTop < 200 ? 0 : part.offsetTop - 14)")
            picture.paste(Image.open(io.BytesIO(page.screenshot())), (left, 0))
            left += width + GUTTER
    return picture


def main() -> None:
    chromium = shutil.which("chromium") or sys.exit("There is no `chromium` on the PATH.")
    with tempfile.TemporaryDirectory() as home, lexgraph.open(home) as lexicon:
        try:
            lexicon.load_starter()
            site = lexicon.explore("nice", port=0, open=False)
            photograph(site[0]["url"], chromium).save(TARGET, optimize=True)
            site.stop()
        finally:
            lexicon.server_stop()


if __name__ == "__main__":
    main()
