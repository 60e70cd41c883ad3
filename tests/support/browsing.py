"""Playing in the browser as a person would: by what is on the page."""

import re

from playwright.sync_api import expect

from tests.support.servers import eventually

VERIFIED = "Your browser verified this deal"
UNPROVED = "Nothing was found wrong, but this hand is not proved"


def press(page, name):
    page.get_by_role("button", name=name, exact=isinstance(name, str)).click()


def alert(page):
    """Forms keep an empty one ready."""
    return page.get_by_role("alert").filter(has_text=re.compile("."))


def hand(page):
    return page.get_by_role("group", name="Your hand").get_by_role("button")


def moves(page):
    return page.get_by_role("group", name="Your moves").get_by_role("button")


def must_act(page):
    return page.locator(".own.to-act").count() and not page.get_by_role("dialog").count()


def make_a_move(page):
    """Takes the hint, and presses the move that it names."""
    press(page, "Hint")
    hint = page.locator(".note.hint")
    expect(hint).to_be_visible()
    named = hint.text_content().split(". ")[0]
    moves(page).filter(has_text=re.compile(f"^{re.escape(named)}$")).first.click()
    expect(hint).to_have_count(0)


def play_a_hand(*pages, moves_at_most=999):
    """Until every page shows the score sheet."""
    for _ in range(moves_at_most):
        ready = eventually(
            lambda: (
                [page for page in pages if must_act(page)]
                or all(page.get_by_role("dialog").count() for page in pages)
            )
        )
        if ready is True:
            return
        make_a_move(ready[0])


def resign(page):
    press(page, "Menu")
    page.get_by_text("Resign", exact=True).click()
    press(page, "Yes, resign")


def set_a_table(page, ruleset, *others, hints=True, **options):
    page.get_by_role("link", name="Set a table").click()
    page.get_by_role("combobox", name="Game").select_option(ruleset)
    page.get_by_role("combobox", name="Players").select_option(str(len(others) + 1))
    for number, sitter in enumerate(others, 2):
        page.get_by_label(f"Player {number}").select_option(sitter)
    for name, value in options.items():
        page.locator(f"[name={name}]").fill(str(value))
    page.get_by_label("Allow hints").set_checked(hints)
