"""Changing the signing key: endorsing the new one, and withdrawing one that was stolen."""

import json

import msgspec
import pytest
from click.testing import CliRunner

from rummy_events.store.redis import keys
from rummy_events.store.redis.connection import connect
from rummy_proof.chain.succession import Succession, latest_key
from rummy_service.cli.main import main
from rummy_service.launch.data_folder import DataFolder
from rummy_service.launch.key_files import KeyFiles
from rummy_service.settings import CannotStart, Settings
from tests.support.api import Caller, seat_people
from tests.support.exports import (
    KEY,
    PRIVATE_KEY,
    as_listed,
    endorsement_of,
    honest,
    public_key,
    receipt_for,
)
from tests.support.servers import Server, complaint, redis_server, rummy

pytestmark = pytest.mark.slow

SECOND, THIRD, THIEFS = ("02" * 32, "03" * 32, "04" * 32)
SECOND_KEY, THIRD_KEY, THIEFS_KEY = map(public_key, (SECOND, THIRD, THIEFS))
TO_SECOND, TO_THIRD = endorsement_of(SECOND_KEY), endorsement_of(THIRD_KEY, SECOND)


def setting(*endorsements):
    return ",".join(":".join(each.values()) for each in endorsements)


def listing(server):
    """Each listed key with its endorser, and the withdrawn keys."""
    reply = Caller(server).get("/v1/keys").ok
    return {each["key"]: each.get("endorsed_by") for each in reply["items"]}, reply["withdrawn"]


def cli(*words, **environ):
    unset = dict.fromkeys(("REDIS_URL", "RUMMY_PAST_KEYS", "RUMMY_ENDORSEMENTS"))
    return CliRunner().invoke(main, list(map(str, words)), env=unset | environ)


def endorse_key(old, new, **environ):
    done = cli("endorse-key", RUMMY_SIGNING_KEY=old, RUMMY_NEW_SIGNING_KEY=new, **environ)
    assert done.exit_code == 0 and old not in done.output and new not in done.output
    return dict(line.split("=") for line in done.stdout.splitlines())


def lose_history_under_an_earlier_release(url):
    """Store a succession with no endorsement beside it. Returns the new private key."""
    step = Succession.after(PRIVATE_KEY, "2026-03-01T10:15:00.000Z")
    connect(url).hset(keys.SUCCESSIONS(), KEY, msgspec.json.encode(step))
    return latest_key(PRIVATE_KEY, {KEY: step})


def test_a_command_endorses_each_new_key_for_api(make_app, quiet_url):
    second = endorse_key(PRIVATE_KEY, f" {SECOND}\n")
    third = endorse_key(SECOND, THIRD, **second)
    app = make_app(quiet_url, RUMMY_SIGNING_KEY=THIRD, **third)
    assert Caller(app).all_of("/v1/keys") == [
        as_listed(TO_THIRD),
        {"key": KEY, "current": False},
        as_listed(TO_SECOND) | {"current": False},
    ]


@pytest.mark.parametrize(
    ("new", "cause"), [("", "RUMMY_NEW_SIGNING_KEY must"), (SECOND, "old key")]
)
def test_the_command_names_what_it_lacks(new, cause):
    done = cli("endorse-key", RUMMY_SIGNING_KEY=SECOND, RUMMY_NEW_SIGNING_KEY=new)
    assert done.exit_code == 1 and cause in done.stderr


@pytest.mark.parametrize("text", ["abc", setting(TO_SECOND | {"new": THIRD_KEY})])
def test_a_mangled_endorsement_is_refused_at_the_start(text, make_app, quiet_url):
    with pytest.raises(CannotStart, match="RUMMY_ENDORSEMENTS"):
        make_app(quiet_url, RUMMY_ENDORSEMENTS=text)


def test_a_key_taken_after_lost_history_is_endorsed_and_endorses_the_next(make_app, quiet_url):
    taken = public_key(lose_history_under_an_earlier_release(quiet_url))
    assert listing(make_app(quiet_url)) == ({taken: KEY, KEY: None}, [])
    settings = endorse_key(PRIVATE_KEY, SECOND, REDIS_URL=quiet_url)
    app = make_app(quiet_url, RUMMY_SIGNING_KEY=SECOND, **settings)
    assert listing(app) == ({SECOND_KEY: taken, taken: KEY, KEY: None}, [])


@pytest.mark.parametrize("which", [0, 1])
def test_a_derived_key_is_stolen_with_the_one_before_it(which, make_app, quiet_url):
    both = [KEY, public_key(lose_history_under_an_earlier_release(quiet_url))]
    settings = {"RUMMY_PAST_KEYS": ",".join(both), "RUMMY_WITHDRAWN_KEYS": both[which]}
    listed, withdrawn = listing(make_app(quiet_url, RUMMY_SIGNING_KEY=SECOND, **settings))
    assert (listed, set(withdrawn)) == ({SECOND_KEY: None}, set(both))


def test_whoever_writes_to_redis_cannot_endorse_or_withdraw_a_key(make_app, quiet_url):
    forged = endorsement_of(KEY, THIEFS), TO_SECOND | {"new": THIEFS_KEY}, {"old": 1}
    connect(quiet_url).hset(keys.ENDORSEMENTS(), mapping=dict(enumerate(map(json.dumps, forged))))
    app = make_app(quiet_url)
    assert listing(app) == ({KEY: None}, [])
    assert app.extensions["rummy"].receipt_signer.history().trusted() == [KEY]


@pytest.mark.parametrize(
    ("settings", "verdict"),
    [
        ({}, "faulty"),
        ({"RUMMY_WITHDRAWN_KEYS": SECOND_KEY}, "sound"),
        ({"RUMMY_ENDORSEMENTS": setting(TO_SECOND, TO_THIRD)}, "sound"),
    ],
    ids=["dropped", "withdrawn", "left off the list"],
)
def test_a_dispute_follows_endorsements_but_not_through_a_stolen_key(
    settings, verdict, make_app, store_url
):
    app = make_app(store_url, RUMMY_SIGNING_KEY=THIRD, RUMMY_PAST_KEYS=KEY, **settings)
    game, (ada, _) = seat_people(Caller(app), 2)
    false = ada.command(game, "resign").ok["view"]["receipt"] | {"hash": "ab" * 32}
    chain = {"endorsements": [TO_SECOND, endorsement_of(THIEFS_KEY, SECOND)]}
    receipts = [receipt_for(false, key) | chain for key in (SECOND, THIEFS)]
    claim = {"hand": 1, "claim": "Rewritten.", "receipts": receipts}
    report = ada.done(ada.post(f"{game}/disputes", claim))["report"]
    standing = "contradicted" if verdict == "faulty" else "untrusted"
    assert (report["verdict"], [x["standing"] for x in report["receipts"]]) == (
        verdict,
        [standing] * 2,
    )
    assert listing(app)[1] == ([] if verdict == "faulty" else [SECOND_KEY])


def test_verify_follows_the_readers_endorsements_and_no_others(tmp_path):
    def verify(*words, **files):
        for name, value in {"game": game, **files}.items():
            (tmp_path / name).write_text(json.dumps(value))
        named = (word for name in files for word in (f"--{name}", tmp_path / name))
        return cli("verify", tmp_path / "game", "--key", KEY, *words, *named)

    game = honest()
    game["receipt"] = receipt_for(game["events"][-1], THIRD) | {
        "endorsements": [TO_SECOND, TO_THIRD]
    }
    listed = {"items": [as_listed(TO_THIRD), as_listed(TO_SECOND)], "withdrawn": []}
    assert verify().exit_code == 3
    followed = verify(receipt=[game["receipt"]])
    assert followed.exit_code == 0 and "--withdrawn" in followed.stdout
    assert verify(endorsements=listed).exit_code == 0
    assert verify(endorsements=game).exit_code == 2
    (mirror := tmp_path / "mirror" / "games").mkdir(parents=True)
    (mirror.parent / "mirror.sqlite").touch()
    (mirror / "game.json").write_text(json.dumps(game))
    assert cli("verify", mirror.parent, "--key", KEY).exit_code == 3
    (mirror.parent / "keys.json").write_text(json.dumps(listed))
    assert cli("verify", mirror.parent, "--key", KEY).exit_code == 0
    false = game["receipt"] | receipt_for(game["receipt"] | {"hash": "ab" * 32}, THIRD)
    assert verify(receipt=[false]).exit_code == 1
    for stolen in (KEY, SECOND_KEY, THIRD_KEY):
        assert verify("--withdrawn", stolen, receipt=[false]).exit_code == 3
        assert verify(endorsements=listed | {"withdrawn": [stolen]}).exit_code == 3


class Folder:
    """A data folder's keys, with no server."""

    def __init__(self, path):
        self.path = path
        (path / "signing-key").write_text(PRIVATE_KEY)

    def settings(self, **environ):
        environ |= {"REDIS_URL": "-", "DATABASE_URL": "sqlite:///a", "RUMMY_OPERATOR_TOKEN": "-"}
        KeyFiles(folder := DataFolder(self.path)).complete(environ)
        folder.close()
        return Settings.read(environ)


def test_a_key_from_the_settings_is_endorsed_by_the_folders_own(tmp_path):
    (folder := Folder(tmp_path)).settings()
    for _ in range(2):
        settings = folder.settings(RUMMY_SIGNING_KEY=SECOND)
        assert msgspec.to_builtins(settings.endorsements) == [TO_SECOND]
        assert settings.past_keys == [KEY, SECOND_KEY]


def test_a_key_that_no_longer_counts_endorses_nothing(tmp_path):
    (folder := Folder(tmp_path)).settings()
    assert not folder.settings(RUMMY_SIGNING_KEY=SECOND, RUMMY_WITHDRAWN_KEYS=KEY).endorsements
    (tmp_path / "public-keys").write_text(SECOND_KEY)
    settings = folder.settings(RUMMY_SIGNING_KEY=THIRD)
    assert not settings.endorsements and KEY not in settings.past_keys


def test_serve_endorses_at_a_rotation_and_a_restore_and_withdraws_a_stolen_key(tmp_path):
    def new_key(*words):
        return rummy(*words, "--data", server.data).stdout.partition("public key is ")[2][:64]

    with Server(tmp_path) as server:
        (first,), _ = listing(server.url)
        connect(f"unix://{server.data}/redis.sock").set(keys.RESTORED(), "")
    with server:
        taken = next(iter(listing(server.url)[0]))
        rummy("backup", tmp_path / "backup", "--data", server.data)
    rotated = new_key("rotate-key")
    for file in (*server.data.glob("archive.*"), *server.data.glob("redis/*/*")):
        file.unlink()
    restored = new_key("restore", tmp_path / "backup")
    endorsers = {first: None, taken: first, rotated: taken}
    with server:
        assert listing(server.url) == ({restored: rotated, **endorsers}, [])
    last = new_key("rotate-key", "--stolen")
    with server:
        assert listing(server.url) == ({last: None, **endorsers}, [restored])
    words = "serve", "--port", 0, "--data", server.data
    assert "withdrawn" in complaint(*words, RUMMY_WITHDRAWN_KEYS=last)


def test_a_backup_holds_the_endorsements(make_app, quiet_url, tmp_path):
    settings = {"RUMMY_SIGNING_KEY": SECOND, "RUMMY_PAST_KEYS": KEY}
    listing(make_app(quiet_url, **settings, RUMMY_ENDORSEMENTS=setting(TO_SECOND)))
    rummy("backup", tmp_path / "backup", REDIS_URL=quiet_url)
    with redis_server(tmp_path / "new") as url:
        rummy("restore", tmp_path / "backup", REDIS_URL=url)
        listed, _ = listing(make_app(url, **settings))
    assert list(listed.values()) == [SECOND_KEY, KEY, None]
