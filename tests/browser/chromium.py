"""Finding a browser, or getting one."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

USUAL_PLACES = (
    "chromium-headless-shell",  # it loads JupyterLab in three quarters of the time
    "chromium",
    "chromium-browser",
    "google-chrome",
    "microsoft-edge",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)
ADVICE = (
    "The browser tests need Chromium, Chrome or Edge, and none could be found or downloaded. "
    "Install one (on Debian: apt-get install chromium), or set DOMINOES_BROWSER to its path."
)


def launch(playwright):
    quiet = ["--disable-background-networking", "--disable-component-update"]
    return playwright.chromium.launch(executable_path=find(playwright), args=quiet)


def find(playwright):
    chosen = os.environ.get("DOMINOES_BROWSER")
    for name in [chosen] if chosen else USUAL_PLACES:
        if path := shutil.which(name):
            return path
    downloaded = Path(playwright.chromium.executable_path)
    if not chosen and not downloaded.exists():
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=False)
    if chosen or not downloaded.exists():
        raise RuntimeError(ADVICE)
    return str(downloaded)
