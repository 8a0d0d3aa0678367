"""Neo4j Browser as a user drives it, in a headless Chromium that can resolve no host."""

import shutil
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest

_DROP = """([name, bytes]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  document.querySelector(".filedrop").dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""


class Window:
    def __init__(self, context):
        self.page = context.new_page()
        self.page.set_default_timeout(40_000)
        self.asked = []
        context.on("request", lambda request: self.asked.append(request))
        self.page.on("websocket", lambda socket: self.asked.append(socket))

    def sent(self):
        """The hosts of all requests, less those that the page's policy stopped before they were made."""
        made = [request for request in self.asked if getattr(request, "failure", None) != "csp"]
        return {urlsplit(request.url).hostname for request in made} - {None}

    def sign_in(self, url, password):
        self.page.goto(url)
        self.page.get_by_test_id("password").fill(password)
        self.page.get_by_test_id("connect").click()
        self.page.get_by_text("You are connected").first.wait_for()

    def run(self):
        """Run what the editor holds, and give the new frame."""
        frames = self.page.get_by_test_id("frame")
        before = frames.count()
        self.page.get_by_test_id("editor-Run").click()
        frames.nth(before).wait_for()
        return frames.first

    def paste(self, text):
        self.page.locator("#monaco-main-editor").click()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.evaluate(
            """text => {
              const clipboardData = new DataTransfer();
              clipboardData.setData("text/plain", text);
              const event = new ClipboardEvent("paste", {clipboardData, bubbles: true});
              document.activeElement.dispatchEvent(event);
            }""",
            text,
        )

    def drop(self, file):
        self.page.evaluate(_DROP, [file.name, list(file.read_bytes())])


def captions(frame):
    """The text on each node, less its spaces, as Browser breaks it into lines."""
    frame.locator("g.node text").first.wait_for(state="attached")
    return ["".join(text.split()) for text in frame.locator("g.node").all_text_contents()]


@contextmanager
def chromium():
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs Chromium: no `chromium` is on PATH")
    from playwright.sync_api import sync_playwright

    confined = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=program, args=confined) as browser,
    ):
        yield browser


@contextmanager
def window():
    with chromium() as browser:
        yield Window(browser.new_context(viewport={"width": 1500, "height": 1000}))
