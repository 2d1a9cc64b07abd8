"""Using a page as a person does: by the words on it."""

import re

from playwright.sync_api import expect


def button(page, name):
    """By its first words. With any words, "Roll" could be "One roll each settles it" on the view before."""
    return page.get_by_role("button", name=re.compile(rf"^\W*{re.escape(name)}(?!\w)")).first


def tap(page, *names):
    for name in names:
        button(page, name).click()


def see(page, *texts):
    for text in texts:
        expect(page.get_by_text(text).filter(visible=True).first).to_be_visible()


def seated(page):
    page.wait_for_selector("body[data-seated]", timeout=120_000)
    return page


def fill(page, label, text):
    field = page.get_by_label(label, exact=True)
    field.fill(text)
    field.press("Enter")


def run_the_cell(page):
    """Whether it started: until the kernel is attached, the notebook ignores the keys."""
    page.locator(".jp-Cell .cm-content").first.click(timeout=120_000)
    page.keyboard.press("Control+Enter")
    page.wait_for_timeout(1_000)
    return page.locator(".jp-InputPrompt").first.inner_text() != "[ ]:"
