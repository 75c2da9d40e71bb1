import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from d2t.ui.server import build, launch_options

_BROWSERS = ("chromium", "chromium-browser", "google-chrome")
_PATIENCE_MS = 120_000


@pytest.fixture(scope="session")
def url(engine):
    app = build(engine)
    _, address, _ = app.launch(prevent_thread_lock=True, quiet=True, **launch_options())
    yield address
    app.close()


@pytest.fixture(scope="module")
def browser(url):
    expect.set_options(timeout=_PATIENCE_MS)
    with sync_playwright() as playwright:
        path = next(filter(None, map(shutil.which, _BROWSERS)), None)
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser, url):
    """The app, freshly opened. No test may see it throw, or ask another host for anything."""
    page = browser.new_page()
    page.set_default_timeout(_PATIENCE_MS)
    requests, errors = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(url)
    page.wait_for_selector(".result .graph")
    yield page
    page.close()
    assert [address for address in requests if not address.startswith((url, "data:", "blob:"))] == []
    assert errors == []
