import os
import shutil

from playwright.sync_api import Browser, Playwright


def launch_chromium(playwright: Playwright) -> Browser:
    """The system's Chromium if there is one, or else the one from `playwright install`."""
    return playwright.chromium.launch(
        executable_path=os.environ.get("CHROMIUM") or shutil.which("chromium"),
        args=["--disable-quic", "--disable-background-networking", "--disable-component-update"],
    )
