import bz2
import gzip
import io
import lzma
import random
import subprocess
import sys
import tarfile
import zipfile
from functools import partial

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from paraphrase_engine.errors import InputError
from paraphrase_engine.library import files
from paraphrase_engine.library.builds.pipeline import preview
from paraphrase_engine.library.builds.request import Request
from tests.support.corpus import sentence_pairs
from tests.support.library import add_source

GOOD = "groß ||| big ||| 1 1 0.5 1\ngroß ||| large ||| 1 1 0.5 1\n"
LONG = "".join(f"das wort {n**3} ||| the word {n**5} ||| 1 1 1 1\n" for n in range(20_000))
ENGLISH, SPANISH = ("\n".join(side) + "\n" for side in zip(*sentence_pairs(30), strict=True))


def zipped(data, name="table"):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("README", "This archive holds a table.")
        archive.writestr("__MACOSX/._table", "\0\5")
        archive.writestr(name, data)
    return file.getvalue()


def tarred(data, name="folder/table"):
    file = io.BytesIO()
    with tarfile.open(fileobj=file, mode="w:gz") as archive:
        link = tarfile.TarInfo("link")
        link.type, link.linkname = tarfile.SYMTYPE, "../file1"
        archive.addfile(link)
        member = tarfile.TarInfo(name)
        member.size = len(data)
        archive.addfile(member, io.BytesIO(data))
    return file.getvalue()


PACKERS = [gzip.compress, bz2.compress, partial(lzma.compress, preset=0), zipped, tarred]


@pytest.mark.parametrize("pack", [*PACKERS, lambda data: tarred(gzip.compress(data))])
def test_archives_are_opened(load, pack):
    assert load(pack(GOOD.encode())).paraphrases("big") == {"large": 0.5}


@pytest.mark.parametrize("pack", PACKERS)
@pytest.mark.parametrize("share", [0.05, 0.9])
def test_a_cut_off_archive_changes_nothing(load, store, pack, share):
    add_source(store, "new", paraphrases={"big": {"old": 0.5}})
    packed = pack(LONG.encode())
    with pytest.raises(InputError, match=r"^file1(, line [\d,]+)?: the archive is cut off"):
        load(packed[: int(len(packed) * share)])
    assert store.current().paraphrases("big") == {"old": 0.5}
    assert not list(store.root.glob("work/*"))


@pytest.mark.parametrize("pack", [zipped, tarred])
def test_names_in_an_archive_are_never_paths(load, tmp_path, pack):
    for name in ("../../../escaped", str(tmp_path / "escaped")):
        assert load(pack(GOOD.encode(), name)).paraphrases("big")
    assert not list(tmp_path.rglob("escaped"))


@pytest.mark.parametrize("pack", [gzip.compress, zipped, tarred])
def test_unpacking_stops_at_the_limit(load, monkeypatch, pack):
    monkeypatch.setattr(files, "MAX_UNPACKED_BYTES", 500_000)
    with pytest.raises(InputError, match="unpacks to more than"):
        load(pack(LONG.encode()))


def test_archives_nest_only_so_far(load):
    data = GOOD.encode()
    for _ in range(6):
        data = gzip.compress(data)
    with pytest.raises(InputError, match="more than 4 layers"):
        load(data)


def test_a_few_bad_lines_are_skipped_counted_and_shown(load):
    content = (GOOD * 5).encode() + b"oops\n\ngro\xdf ||| huge ||| 1 1 1 1\na ||| b ||| 7 1 1 1\n"
    description = load(content).sources[0].description
    assert description.skipped_count == 3
    assert sorted(line[:31] for line in description.skipped) == [
        "file1, line 11: expected phrase",
        "file1, line 13: the encoding is",
        "file1, line 14: expected phrase",
    ]


def test_many_bad_lines_fail_the_build(load):
    with pytest.raises(InputError, match=r"file1, line 101: expected .* bad: 20 of 120"):
        load(GOOD * 50 + "oops\n" * 20)


def test_a_wrong_encoding_is_named_and_can_be_given(load):
    with pytest.raises(InputError, match="file1, line 1: the encoding is not UTF-8"):
        load(GOOD.encode("latin-1"))
    library = load(GOOD.encode("latin-1"), encoding="latin-1", language="de")
    assert library.translations("big", "de")[0].text == "groß"
    for name in ("klingon", "zip"):
        with pytest.raises(InputError, match="not a known encoding"):
            load(GOOD, encoding=name)


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        ([ENGLISH, SPANISH + "Una más.\n"], "file1 ends at line 30, but file2 goes on"),
        ([SPANISH], "file1 is not English"),
        ([SPANISH, SPANISH], "neither side is English"),
        (["0-0 1-1\n0-1\n"], "holds word links"),
        ([GOOD, ENGLISH], "differ in kind"),
        ([""], "file1 is empty"),
        ([random.Random(0).randbytes(5000)], "file1, line 1: unknown format"),
        (['{"big": "large",\n"small": "little"}'], "unknown format"),
        (["<html><p>Not found, sorry</p></html>"], "unknown format"),
        (["the 0.41 0.24 -0.41\nof 0.70 0.57 -0.47\n"], "unknown format"),
        (["nicht , ||| not , ||| 1 1 1 1\n"], "no usable English"),
        (['<tmx><body>\n<tu><tuv lang="en">\n<seg>Hello'], "file1, line 3: the XML is cut off"),
        ([GOOD + "x" * 1_500_000], "line 3: the line is longer than"),
    ],
)
def test_the_cause_is_named(load, contents, message):
    with pytest.raises(InputError, match=message):
        load(*contents)


def test_files_out_of_step_are_refused(load):
    draw = random.Random(0)
    lengths = [draw.randint(1, 12) for _ in range(300)]
    english = [" ".join(["we have the time"] * n) for n in lengths]
    spanish = [" ".join(["tenemos el tiempo"] * n) for n in lengths]
    with pytest.raises(InputError, match="do not translate each other line by line"):
        load("\n".join(english), "\n".join(spanish[1:] + spanish[:1]))


def test_without_the_aligner_only_text_that_needs_aligning_is_refused(saved, tmp_path):
    script = """
import pathlib, sys
sys.modules["thot"] = None
from paraphrase_engine.errors import InputError
from paraphrase_engine.library.builds.request import Download
from paraphrase_engine.library.builds.pipeline import Request, preview, write_source
folder, english, spanish, links = sys.argv[1:]
write_source(Request("linked", (english, spanish, links)), pathlib.Path(folder))
for attempt in (
    lambda: preview(Request("text", (english, spanish))),
    lambda: write_source(Request("far", (), Download(""), language="da", register="speech"), None),
):
    try:
        attempt()
    except InputError as error:
        print(error)
"""
    command = [sys.executable, "-c", script, tmp_path, *saved(ENGLISH, SPANISH, "0-0 1-1\n" * 30)]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert printed.count("needs the word aligner sil-thot") == 2


PIECES = [
    *"\n\n\t,;\"'\r",
    " ||| ",
    "big",
    "the house",
    "大",
    "0.5",
    " 1",
    "0-0",
    "IsA",
    "[X]",
    "=",
]


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(st.lists(st.sampled_from(PIECES), max_size=25).map("".join), min_size=1, max_size=2)
)
def test_any_input_is_read_or_explained(saved, contents):
    try:
        assert preview(Request("new", saved(*contents))).rows
    except InputError as error:
        assert "file" in str(error)
        assert "\n" not in str(error)
