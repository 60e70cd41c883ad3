"""Where a liar steps in: at a request, in the events, or just after the deal."""

from tests.support.lying_proxy import follow_with, of_type


def in_events(change):
    return lambda liar: setattr(liar, "on_events", change)


def in_each(kind, change):
    return in_events(lambda events: [change(event) for event in of_type(events, kind)])


def in_data(kind, **changes):
    return in_each(kind, lambda event: event["data"].update(changes))


def in_seat(number, **changes):
    return in_each(
        "seat_taken", lambda x: x["data"]["seat"] == number and x["data"].update(changes)
    )


def in_the_request(**changes):
    def tell(liar):
        liar.on_request = lambda path, body: body.update(changes) if path == "/v1/games" else None

    return tell


def once_full(kind, **data):
    return in_events(lambda events: len(events) == 3 and follow_with(events, kind, **data))


def is_reveal(path, body):
    is_accepted = path.endswith("/commands") and "events" in body
    return is_accepted and body["events"][0]["type"] == "entropy_revealed"


def after_the_deal(act):
    def tell(liar):
        liar.on_reply = lambda path, body: (is_reveal(path, body) and act(liar, body)) or None

    return tell
