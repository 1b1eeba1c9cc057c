"""Tests in a real Chromium, which `make browser` runs. $CHROMIUM names it, if PATH does not."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome")


@pytest.fixture(scope="session")
def chromium():
    program = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
    assert program, "these tests need Chromium: install it, or name it in $CHROMIUM"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def new_profile(chromium):
    """Makes a browser profile with nothing stored. It takes the options of `new_context`."""
    profiles = []

    def make(width=1280, height=720, **options):
        profile = chromium.new_context(viewport={"width": width, "height": height}, **options)
        profile.set_default_timeout(60_000)
        profiles.append(profile)
        return profile

    yield make
    for profile in profiles:
        profile.close()
