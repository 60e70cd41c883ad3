"""A control that is pressed while the page is redrawn still gets its click."""

import pytest
from playwright.sync_api import expect

from tests.support.api import Caller
from tests.support.browsing import arrived, hold_up, press

pytestmark = pytest.mark.slow

BUILD = """async () => {
    const { button, h, redraw } = await import("/web/lib/dom.js");
    const [above, around, clicks] = [h("div"), h("div"), h("p", { id: "clicks" }, 0)];
    const draw = () => redraw(around, button("Count", () => clicks.textContent++));
    const lines = () => [1, 2, 3, 4].map(() => h("p", {}, "News"));
    window.changes = { replaced: draw, pushed: () => redraw(above, lines()) };
    draw();
    document.querySelector("main").replaceChildren(above, around, clicks);
}"""


@pytest.mark.parametrize(
    ("change", "by"), [("replaced", "mouse"), ("pushed", "mouse"), ("replaced", "space")]
)
def test_a_redraw_waits_for_the_press_and_then_happens(visit, change, by):
    page = visit("/#/recover")
    expect(page.get_by_role("heading", level=1)).to_be_visible()
    page.evaluate(BUILD)
    count = page.get_by_role("button", name="Count")
    count.evaluate("button => button.classList.add('old')")
    count.hover()
    count.focus()
    page.mouse.down() if by == "mouse" else page.keyboard.down("Space")
    page.evaluate(f"changes.{change}()")
    page.mouse.up() if by == "mouse" else page.keyboard.up("Space")
    expect(page.locator("#clicks")).to_have_text("1")
    expect(page.locator(".old")).to_have_count(int(change == "pushed"))
    expect(page.get_by_text("News")).to_have_count(4 if change == "pushed" else 0)


def test_a_seat_is_taken_by_a_slow_click_that_also_saves_a_name(visit, server):
    host = Caller(server.url).new_player()
    view = host.view(game := host.create("basic", seats=3))
    page = visit(f"/#/game/{view['id']}?invite={view['invite']}")
    page.get_by_label("Your name").fill("Zoë")
    page.get_by_role("button", name="Take a seat").hover()
    with page.expect_response(lambda reply: reply.request.method == "PATCH"):
        page.mouse.down()
    host.sit(game)
    expect(page.locator("#announcer")).to_contain_text("The table has changed.")
    page.mouse.up()
    expect(page.get_by_role("listitem").nth(1)).to_have_text("Zoë (you)")


def test_a_waiting_room_shows_that_it_takes_no_press_until_a_slow_reply_has_come(visit, server):
    host = Caller(server.url).new_player()
    view = host.view(game := host.create("basic", seats=3))
    page = visit(f"/#/game/{view['id']}?invite={view['invite']}")
    waiting = hold_up(page, "/seats$")
    press(page, "Take a seat")
    sitting = arrived(page, waiting)
    reply = sitting.fetch()
    leave = page.get_by_role("button", name="Leave")
    expect(leave).to_be_disabled()
    expect(leave).to_have_css("opacity", "0.6")
    sitting.fulfill(response=reply)
    leave.click()
    host.follow(game, lambda view: not view["seats"][0]["player"])
