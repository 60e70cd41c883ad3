"""`rummy verify` on many games, and `rummy tabulate`."""

import json
import subprocess
from io import StringIO

import pandas
import pytest
from click.testing import CliRunner

from rummy_cli import splitting
from rummy_proof.chain.export import Unreadable
from rummy_service.cli.main import main
from tests.support.exports import KEY, PRIVATE_KEY, export_of, file_of, first, honest, receipt_for
from tests.support.servers import RUMMY
from tests.support.tables import Table, draw_stock, resign


def short(game):
    table = Table("basic", 2, game=game)
    table.play(draw_stock())
    table.play(resign())
    return export_of(table)


def ndjson(*files):
    return "".join(json.dumps(each) + "\n" for each in files)


SOUND, OTHER, FAULTY = short("a" * 16), short("b" * 16), short("c" * 16)
del FAULTY["events"][4]
UNSIGNED, GAP = {**OTHER, "receipt": None}, {"code": "game_damaged", "detail": "It is damaged."}


@pytest.fixture
def rummy(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(words, *texts, encoding="utf-8"):
        for number, text in enumerate(texts):
            (tmp_path / f"f{number}").write_bytes(text.encode(encoding))
        names = [f"f{number}" for number in range(len(texts))]
        return CliRunner().invoke(main, [*words.split(), *names], catch_exceptions=False)

    return run


@pytest.mark.parametrize(
    ("others", "code"),
    [([OTHER], 0), ([UNSIGNED], 3), ([GAP, UNSIGNED], 2), ([GAP, FAULTY, UNSIGNED], 1)],
)
def test_the_exit_code_is_the_worst(rummy, others, code):
    assert rummy(f"verify --key {KEY}", ndjson(*others, SOUND)).exit_code == code


def test_each_game_has_a_line_in_order_whatever_stands_beside_it(rummy):
    texts = ndjson(SOUND, FAULTY) + "\n" + ndjson(OTHER)[:99], json.dumps(OTHER, indent=1)
    said = rummy(f"verify --key {KEY} missing", *texts).stdout.splitlines()
    verdicts = ["UNREADABLE", "SOUND", "FAULTY", "UNREADABLE", "SOUND"]
    assert [line.partition(":")[0] for line in said[:5]] == verdicts
    assert "'f0', line 2. Event 5, broken_chain" in said[2] and "'f0', line 4" in said[3]
    assert said[6] == "5 exports: 2 sound, 0 incomplete, 0 unauthenticated, 2 unreadable, 1 faulty."
    lines = map(json.loads, rummy(f"verify --json --key {KEY}", *texts).stdout.splitlines())
    assert [(x["file"], x["line"], x["verdict"]) for x in lines] == [
        ("f0", 1, "sound"),
        ("f0", 2, "faulty"),
        ("f0", 4, "unreadable"),
        ("f1", None, "sound"),
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_lines_saved_on_windows_verify_the_same(rummy, encoding):
    text, words = ndjson(*[SOUND, OTHER] * 5), f"verify --key {KEY}"
    saved = rummy(words, text.replace("\n", "\r\n"), encoding=encoding)
    assert saved.exit_code == 0 and saved.stdout == rummy(words, text).stdout


def indented(*values):
    return "\n".join(json.dumps(each, indent=2) for each in values)


JOINED = {
    "json.dump": lambda *values: json.dumps(values),
    "jq -s": lambda *values: indented(values),
    "jq .": indented,
    "cat": lambda *values: "".join(map(json.dumps, values)),
    "an item on each line": lambda *values: "\n[" + ",\r\n".join(map(json.dumps, values)) + "]",
    "lists in a list": lambda *values: json.dumps([[each] for each in values]),
}


@pytest.mark.parametrize("join", JOINED.values(), ids=JOINED)
def test_exports_and_receipts_joined_in_any_way_give_the_same(rummy, tmp_path, join):
    noted = {**SOUND, "note": 'A "} ] \\'}
    (tmp_path / "kept").write_text(join(SOUND["receipt"], {"view": OTHER}))
    result = rummy(f"verify --key {KEY} --receipt kept --json", join(noted, FAULTY, OTHER))
    reports = list(map(json.loads, result.stdout.splitlines()))
    assert [each["verdict"] for each in reports] == ["sound", "faulty", "sound"]
    assert [len(each["receipts"]) for each in reports] == [1, 0, 1] and result.exit_code == 1
    moves = rummy("tabulate", join(SOUND, FAULTY, OTHER), encoding="utf-16")
    assert moves.stdout == rummy("tabulate", ndjson(SOUND, OTHER)).stdout
    assert "'f0', item 2, which is faulty" in moves.stderr


def test_receipts_may_stand_one_on_each_line(rummy, tmp_path):
    (tmp_path / "kept").write_text(ndjson(SOUND["receipt"], OTHER["receipt"]))
    said = rummy(f"verify --key {KEY} --receipt kept --json", ndjson(SOUND, OTHER)).stdout
    assert [len(json.loads(line)["receipts"]) for line in said.splitlines()] == [1, 1]


@pytest.mark.parametrize("words", [f"verify --key {KEY}", "replay"])
def test_a_list_of_one_export_is_that_export(rummy, words):
    listed = rummy(words, indented([SOUND]))
    assert (listed.exit_code, listed.stdout) == (0, rummy(words, ndjson(SOUND)).stdout)


@pytest.mark.parametrize("text", ["", "\n", "[]\n"])
def test_a_download_of_no_games_is_called_empty(rummy, text):
    result = rummy("verify", text)
    assert result.exit_code == 2 and "is empty" in result.stderr


def test_replay_says_that_it_takes_one_export(rummy):
    result = rummy("replay", json.dumps([SOUND, OTHER]))
    assert result.exit_code == 2 and "more than one export" in result.stderr


@pytest.mark.parametrize(
    ("ending", "cause"),
    [
        ("", "cut short"),
        (",", "cut short"),
        (', {"format": "r', "follows item 2"),
        (",7]", "follows"),
    ],
)
def test_a_spoilt_list_is_unreadable_from_there_on(rummy, ending, cause):
    result = rummy(f"verify --key {KEY}", json.dumps([SOUND, OTHER])[:-1] + ending)
    assert result.exit_code == 2 and "2 sound" in result.stdout and cause in result.stdout


@pytest.mark.parametrize("chunk", [1, 7, 500])
def test_the_limit_on_size_is_for_each_item_wherever_a_read_ends(tmp_path, monkeypatch, chunk):
    monkeypatch.setattr(splitting, "_CHUNK", chunk)
    monkeypatch.setattr(splitting, "MAX_OBJECT_BYTES", 200)
    values = [{"text": '\\"}{é' * (number % 9), "in": [{}]} for number in range(100)]
    (path := tmp_path / "list").write_text(json.dumps([*values, {"text": "x" * 200}]))
    found = splitting.objects_in(path)
    assert [json.loads(next(found)[1]) for _ in values] == values
    with pytest.raises(Unreadable, match="more than any game"):
        next(found)


def test_a_receipt_applies_to_its_own_game(rummy, tmp_path):
    event = OTHER["events"][2]
    kept = [receipt_for({**event, "hash": "00" * 32}), receipt_for({**event, "game": "absent"})]
    (tmp_path / "kept").write_text(json.dumps(kept))
    said = rummy(f"verify --key {KEY} --receipt kept", ndjson(SOUND, OTHER)).stdout.splitlines()
    assert said[0].startswith("SOUND") and "receipts" not in said[0]
    assert "contradicted_receipt" in said[1] and "MISSING" in said[-1] and "absent" in said[-1]


@pytest.mark.parametrize("others", [0, 1])
@pytest.mark.parametrize(("signer", "code"), [(PRIVATE_KEY, 4), ("77" * 32, 0)])
def test_a_trusted_receipt_for_a_game_left_out_never_exits_0(others, signer, code, rummy, tmp_path):
    (tmp_path / "kept").write_text(json.dumps(receipt_for(OTHER["events"][-1], signer)))
    done = rummy(f"verify --key {KEY} --receipt kept", ndjson(SOUND, *[SOUND] * others))
    assert (done.exit_code, "MISSING" in done.stdout) == (code, bool(code))


@pytest.mark.slow
def test_lines_come_from_a_pipe():
    command, text = [*RUMMY, "verify", "--key", KEY, "-"], ndjson(*[SOUND] * 300)
    assert "300 sound" in subprocess.check_output(command, input=text, text=True)


def test_pandas_loads_a_row_for_each_move_of_the_finished_hands(rummy):
    events = honest()["events"]
    moves = pandas.read_csv(StringIO(rummy("tabulate", ndjson(file_of(events))).stdout))
    assert ",".join(moves) == "game,hand,seq,at,seat,by,type,cards,points"
    made = [each for each in events if "by" in each["data"]]
    assert list(moves.seq) == [each["seq"] for each in made]
    assert moves.points.sum() == sum(each["data"].get("points", 0) for each in made) > 0
    assert moves.cards[moves.type == "stock_drawn"].str.fullmatch("[A2-9TJQK][CDHS]|JK").all()
    assert (
        moves.cards[moves.type == "melded"].iloc[0].split()
        == first(honest(), "melded")["data"]["cards"]
    )

    file = honest("basic")
    live = file_of(file["events"][: first(file, "hand_dealt", 1)["seq"] + 1])
    assert set(pandas.read_csv(StringIO(rummy("tabulate", ndjson(live)).stdout)).hand) == {1}


@pytest.mark.parametrize("game", ["0234567890123456", "12e4567890123456", "-A1", "NaN"])
def test_an_id_is_never_taken_for_a_number_or_a_formula(rummy, game):
    moves = pandas.read_csv(StringIO(rummy("tabulate", ndjson(short(game))).stdout))
    assert set(moves.game) == {f"'{game}"}


def test_a_faulty_game_is_named_and_left_out(rummy):
    result = rummy("tabulate", ndjson(GAP, SOUND), ndjson(FAULTY))
    assert result.exit_code == 1 and "'f1', which is faulty" in result.stderr
    assert set(pandas.read_csv(StringIO(result.stdout)).game) == {"a" * 16}
    assert rummy("tabulate", ndjson(GAP, SOUND)).exit_code == 2
