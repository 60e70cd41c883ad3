"""Playing in the browser as a person would: with a finger or a mouse, on the cards."""

import json
import re
import time
from collections import Counter
from contextlib import contextmanager

from playwright.sync_api import expect

from rummy_game.cards import RANKS
from rummy_game.rulesets import RULESETS
from tests.support.api import Caller
from tests.support.servers import eventually

VERIFIED = "Your browser verified this deal"
UNPROVED = "Nothing was found wrong, but this hand is not proved"

MINE, THEIRS = "9C 9D 9S 5H 6H 7H 2C 4D JS KD", "AC AD 3C 3D 5C 5D QC QD TC TD"
"""Hands for a stacked deck."""

CORNER = {"x": 8, "y": 16}
"""The part of a card that the next one leaves in sight."""

DROP = """text => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "game.json"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
}"""
"""Drops a file with that text on the page."""

# A closed dialog stays in the page until its `close` event, which comes a moment later.
PAGE_STATE = """() => document.querySelector("dialog[open]") ? "dialog"
    : document.querySelector('.table.to-act[aria-busy="false"]') ? "to act" : "waiting" """


def press(page, name):
    page.get_by_role("button", name=name, exact=isinstance(name, str)).click()


def alert(page):
    """Forms keep an empty one ready."""
    return page.get_by_role("alert").filter(has_text=re.compile("."))


def hand(page):
    return page.get_by_role("group", name="Your hand").get_by_role("button")


def held(page):
    """From left to right."""
    return hand(page).evaluate_all("cards => cards.map(each => each.dataset.key.slice(0, 2))")


def card(page, name, nth=0):
    return page.locator(f".hand [data-key^='{name}']").nth(nth)


def stock(page):
    return page.locator(".stock .card")


def pile(page, count=1):
    return page.locator(f".pile button[data-count='{count}']")


def meld(page, number):
    return page.locator(f"[data-meld='{number}'] button")


def laid(page, name):
    """A card in the player's own melds, where those can be rearranged."""
    return page.locator(f".yours [data-card='{name}']")


def slot(page, name=None):
    """The place beside the meld that holds a card, or for a new meld."""
    holder = f".meld:has([data-card='{name}'])" if name else ".new"
    return page.locator(f".yours {holder} .slot")


def drafted(page):
    """The player's own melds as they are shown, each as a string."""
    # A redraw that a press has held back comes in a task of its own.
    page.evaluate("new Promise(requestAnimationFrame).then(() => new Promise(x => setTimeout(x)))")
    return page.locator(".yours .fan").evaluate_all(
        "melds => melds.map(meld => [...meld.children].map(x => x.dataset.card).join(' '))"
    )


def note(page):
    return page.locator(".note")


def own_turn(page):
    expect(page.locator(".table.to-act[aria-busy=false]")).to_be_visible()


def answered(page):
    """Waits until no move is on its way, since the table refuses another meanwhile. A move's cards
    are no sign of that: the stream can show them before the reply has come."""
    expect(page.locator(".table[aria-busy=true]")).to_have_count(0)


def hold_up(page, path):
    """Such requests wait in the list until the test lets them go on."""
    waiting = []
    page.route(re.compile(path), lambda route: waiting.append(route))  # noqa: PLW0108 - Playwright needs a function
    return waiting


def arrived(page, waiting):
    return eventually(lambda: page.wait_for_timeout(10) or waiting).pop()


def listening(page):
    """Waits until the browser has its place in the feed, which tells it no earlier news."""
    eventually(lambda: page.evaluate("Object.keys(localStorage).some(x => x.includes('.feed'))"))


@contextmanager
def timers_stopped(page):
    """For what lasts only a moment. Timers that are set within the block run after it."""
    now = page.evaluate("Date.now()") // 1000
    page.clock.set_fixed_time(now)
    page.clock.pause_at(now)
    yield
    page.clock.set_system_time(time.time())
    page.clock.resume()


def first_turn(page):
    """Bots can end a hand before this player has had a turn. Its sheet is passed over."""
    while eventually(lambda: (now := page.evaluate(PAGE_STATE)) != "waiting" and now) == "dialog":
        press(page, "Continue")


def must_act(page):
    return page.evaluate(PAGE_STATE) == "to act"


def is_touched(page):
    return page.evaluate("navigator.maxTouchPoints > 0")


def tap(thing):
    answered(thing.page)
    (thing.tap if is_touched(thing.page) else thing.click)(position=CORNER)


def choose(page, *names):
    """Selects just those cards, in that order."""
    answered(page)
    while page.locator(".hand [aria-pressed=true]").count():
        tap(page.locator(".hand [aria-pressed=true]").first)
    seen = Counter()
    for name in names:
        tap(card(page, name, seen[name]))
        seen[name] += 1


def drag(thing, place, across=0.5):
    """With a real finger where the screen is a touch screen."""
    page = thing.page
    answered(page)
    thing.hover(position=CORNER, trial=True)
    start, end = thing.bounding_box(), place.bounding_box()
    first = start["x"] + CORNER["x"], start["y"] + CORNER["y"]
    last = end["x"] + across * end["width"], end["y"] + min(end["height"] / 2, 30)
    path = [(first[0] + 20, first[1] - 20), last]
    if not is_touched(page):
        page.mouse.move(*first)
        page.mouse.down()
        for point in path:
            page.mouse.move(*point)
        page.mouse.up()
        return
    screen = page.context.new_cdp_session(page)
    for kind, points in [("Start", [first]), *(("Move", [x]) for x in path), ("End", [])]:
        touches = [{"x": x, "y": y} for x, y in points]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})
    screen.detach()


def as_caller(page):
    """The page's player, and the path of the game at its address."""
    player = json.loads(page.evaluate("localStorage['rummy.player']"))
    origin, _, address = page.url.partition("/#/")
    game = address.partition("?")[0].rpartition("/")[2]
    return Caller(origin, player["token"], player["id"], checked=False), f"/v1/games/{game}"


def cards_of(command):
    play = command.get("play") or command
    own = command if command["type"] == "swap_joker" else play
    listed = [*own.get("cards", ()), *(each for meld in own.get("melds", ()) for each in meld)]
    return [own["card"]] if "card" in own else listed


def fancy(view):
    """What a casual player would do: table all they can, and keep cards that go together."""
    you = view["you"]
    melded = [each for meld in you["melds"] or () for each in meld]

    def company(name):
        others = [each for each in you["cards"] if each != name and each != "JK"]
        if name in view["wilds"] or name in melded:
            return 9
        gaps = [abs(RANKS.index(name[0]) - RANKS.index(x[0])) for x in others if x[1] == name[1]]
        return sum(x[0] == name[0] for x in others) + gaps.count(1) + gaps.count(2) / 2

    def appeal(command):
        kind = command["type"]
        if kind in ("discard", "knock", "declare") and "card" in command:
            loose = RANKS.find(command["card"][0]) / 8 - company(command["card"])
            return loose + (-20 if kind == "discard" else 20)
        if kind == "take_discard" and "play" not in command:
            return 1 if company(view["discard_pile"][-1]) >= 2 else -1
        return {"draw_stock": 0, "pass": 0, "drop": -2, "buy": -2}.get(kind, len(cards_of(command)))

    return max(you["legal"], key=appeal)


def arrange(page, melds, by):
    """Starts a new meld with the card on offer, and then lays anew each meld that differs."""
    tap(slot(page))
    for cards in melds:
        if set(cards) in [set(each.split()) for each in drafted(page)]:
            continue
        faces = [laid(page, x) if laid(page, x).count() else card(page, x) for x in cards]
        for face in faces:
            tap(face)
        on_the_table = next((laid(page, x) for x in cards if laid(page, x).count()), faces[0])
        drag(on_the_table, slot(page)) if by == "drag" else tap(slot(page))
    press(page, "Confirm")


def make(page, command, view, by="tap"):
    """One move, by `tap` or by `drag`, answering any question that the table asks."""
    kind, cards = command["type"], cards_of(command)
    if kind == "arrange":
        arrange(page, command["melds"], by)
        return
    if kind == "force" and view["on_offer"]:
        cards = []
    if kind == "take_discard":
        count = command.get("count", 1)
        taken = view["discard_pile"][-count:]
        choose(page, *(Counter(cards) - Counter(taken)).elements())
        source = pile(page, count)
    elif kind == "draw_stock":
        source = stock(page)
    else:
        choose(page, *cards * (by == "tap" or len(cards) > 1))
        source = card(page, cards[0]) if cards else None
    button = page.locator(f".moves [data-type={kind}]")
    if kind in ("take_discard", "draw_stock"):
        place = page.locator(".pile .fan" if "arrange" in view["commands"] else ".hand")
        drag(source, place) if by == "drag" else tap(source)
    elif by == "drag" and source:
        places = {"discard": pile(page), "meld": page.locator(".felt .melds")}
        target = meld(page, command["meld"]) if "meld" in command else places.get(kind, button)
        drag(source, target, across=0.01 if kind == "meld" else 0.5)
    else:
        tap(meld(page, command["meld"]) if "meld" in command else button)


def make_a_move(page, by="tap", mind=fancy):
    caller, game = as_caller(page)
    view = caller.view(game)
    command = mind(view)
    make(page, command, view, by)

    def has_moved():
        answers = page.locator("dialog[open] .answers button")
        if answers.count():
            answers.first.click()
        refusals = page.locator(".note.refusal").all_text_contents()
        assert not refusals, (command, refusals)
        return caller.view(game)["seq"] > view["seq"]

    eventually(has_moved)


def play_a_hand(*pages, by="tap", moves_at_most=999, each_move=lambda page: None):
    """Until every page shows the score sheet."""

    def ready():
        states = [page.evaluate(PAGE_STATE) for page in pages]
        acting = [page for page, state in zip(pages, states, strict=True) if state == "to act"]
        return acting or set(states) == {"dialog"}

    for _ in range(moves_at_most):
        if (acting := eventually(ready)) is True:
            return
        caller, game = as_caller(acting[0])
        if caller.view(game)["you"]["legal"]:
            each_move(acting[0])
            make_a_move(acting[0], by)


def resign(page):
    answered(page)
    press(page, "Menu")
    press(page, "Resign")
    press(page, "Yes, resign")


def set_a_table(page, ruleset, *others, hints=True, **options):
    page.get_by_role("link", name="Set a table").click()
    page.locator("[name=ruleset]").select_option(ruleset)
    page.locator("[name=seats]").select_option(str(len(others) + 1))
    for number, sitter in enumerate(others, 2):
        page.get_by_label(f"Player {number}").select_option(sitter)
    for name, value in options.items():
        page.locator(f"[name={name}]").fill(str(value))
    page.get_by_label("Allow hints").set_checked(hints)


def details(page):
    """Opens a replay's side panel, where the screen has no room for it."""
    expect(page.get_by_label("Moment")).to_be_visible()
    if page.locator(".opens-side").is_visible():
        page.locator(".opens-side").click()


def link_to_the_moment(page, says):
    press(page, "Share this moment")
    expect(page.get_by_role("dialog")).to_contain_text(says)
    press(page, "Make the link")
    return page.get_by_label("Link", exact=True).input_value()


def saved(page, button):
    with page.expect_download() as download:
        press(page, button)
    return download.value.path().read_text()


def sign_in_as_operator(page, server):
    page.get_by_label("token").fill((server.data / "operator-token").read_text().strip())
    press(page, "Open the desk")
    expect(page.get_by_role("link", name="Past rulings")).to_be_visible()


def unhurried(ruleset):
    """The options under which no offer runs out while a test looks at the table."""
    return {"buy_seconds": 600} if "buy_seconds" in RULESETS[ruleset].options else {}


def create_and_sit(page, asked):
    """For what the form does not offer, such as a stacked deck. The screen before is gone
    when this returns."""
    sit = """async asked => {
        const { createAndSit } = await import("/web/lib/games.js");
        location.hash = `#/game/${(await createAndSit(asked)).id}`;
        await new Promise(resolve => addEventListener("hashchange", resolve, { once: true }));
    }"""
    page.evaluate(sit, asked)
