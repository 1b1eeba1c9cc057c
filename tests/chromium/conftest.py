"""Tests in a real Chromium, which `make browser` runs. $CHROMIUM names it, if PATH does not."""

import pytest
from page_tab import launch_chromium
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="session")
def chromium():
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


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
