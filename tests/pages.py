"""The explorer's pages as a reader meets them, in a headless Chromium that can resolve no host."""

from contextlib import contextmanager
from urllib.parse import urlsplit

PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True}


@contextmanager
def reader(browser, **settings):
    """A tab. It fails the test if a page's script or policy complains, or if any other host is asked."""
    context = browser.new_context(**settings)
    page, complaints, hosts = context.new_page(), [], set()
    page.set_default_timeout(60_000)
    page.on("console", lambda message: "status of 4" in message.text or complaints.append(message.text))
    page.on("pageerror", lambda error: complaints.append(str(error)))
    page.on("request", lambda request: hosts.add(urlsplit(request.url).hostname))
    yield page
    context.close()
    assert complaints == []
    assert hosts <= {"127.0.0.1", None}


def drawn(page, url=None):
    """Wait until the slow sections have come too."""
    if url:
        page.goto(url)
    page.wait_for_selector("body.drawn")
    return page


def follow(page, link):
    with page.expect_navigation():
        link.click()
    return drawn(page)


def texts(page, selector):
    return [" ".join(text.split()) for text in page.locator(selector).all_text_contents()]


def save(page, section, label):
    """The name and the text of a file that a section offers."""
    with page.expect_download() as download:
        page.locator(f"#{section} .take").get_by_role("link", name=label).click()
    return download.value.suggested_filename, download.value.path().read_text(encoding="utf-8")


def cut_off(page):
    """What reaches past the right edge of the window, or scrolls sideways within it."""
    return page.evaluate(
        """[...document.querySelectorAll("body *")]
          .filter((each) => each.checkVisibility())
          .filter((each) => each.getBoundingClientRect().right > document.documentElement.clientWidth + 1)
          .map((each) => each.outerHTML.slice(0, 80))"""
    )


def brightness(page, selector, property):
    colour = page.locator(selector).first.evaluate(f"each => getComputedStyle(each).{property}")
    return sum(map(float, colour[colour.index("(") + 1 : -1].split(",")[:3])) / 3 / 255
