"""Every screen in a real Chromium, on a phone and a desktop, with axe looking on.

They need `chromium` on the PATH, and `npm ci`. `SCREENSHOTS=FOLDER` saves each screen there.
"""

import os
import re
import shutil

import pytest

from tests.web.browser.looking import AXE, PATIENCE, PHONE

QUICKLY = """localStorage.getItem("euchre-sim/1/choices")
    ?? localStorage.setItem("euchre-sim/1/choices", '{"quick": true}')"""


@pytest.fixture(scope="package")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not (chromium and AXE.exists()):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs chromium and npm ci")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser, client):
    """Open an address in a browser of its own. Nothing may throw, or come from another host."""
    contexts, faults = [], []

    def opened(address, width=PHONE, server=client):
        home = str(server.base_url)
        size = {"width": width, "height": 640 if width == PHONE else 800}
        contexts.append(context := browser.new_context(viewport=size, has_touch=width == PHONE))
        context.set_default_timeout(PATIENCE)
        context.add_init_script(QUICKLY)
        context.on(
            "request", lambda r: re.match(f"{home}|data:|blob:", r.url) or faults.append(r.url)
        )
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        page.goto(home + address.removeprefix(home))
        return page

    yield opened
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture(params=[PHONE, 1280])
def width(request):
    return request.param
