import hashlib
import io
import zipfile
from dataclasses import replace

import pytest

from paraphrase_engine.library.builds import download as downloads
from paraphrase_engine.library.builds import pipeline
from paraphrase_engine.library.builds.catalogue import EXAMPLES, LANGUAGES
from paraphrase_engine.library.builds.download import checksum_of, fetch
from paraphrase_engine.library.builds.request import Download, DownloadFailed
from tests.support.file_server import serving

CONTENT = b"big,large\n" * 100_000
CHECKSUM = hashlib.sha256(CONTENT).hexdigest()


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(downloads, "PAUSES_SECONDS", (0, 0))


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def built_from(store, entry, content, **changes):
    """The library with a catalogue's entry, whose file comes from this machine."""
    with serving(content) as address, store.workspace() as folder:
        url = f"{address}/{entry.download.url.rpartition('/')[2]}"
        request = replace(entry, download=replace(entry.download, url=url, **changes))
        store.publish(entry.name, pipeline.write_source(request, folder))
    return store.current()


def test_a_download_is_tried_again_with_progress_and_is_verified(tmp_path):
    shares = []
    with serving(CONTENT) as address:
        download = Download(f"{address}/busy", len(CONTENT), CHECKSUM)
        path = fetch(download, tmp_path, lambda stage, done: shares.append(done))
    assert path.read_bytes() == CONTENT
    assert shares == sorted(shares)
    assert shares[1] < shares[2] < shares[-1] == 1


@pytest.mark.parametrize(
    ("path", "size", "checksum", "message"),
    [
        ("list.csv", None, "0" * 64, "does not match its checksum"),
        ("list.csv", len(CONTENT) + 1, None, "1,000,000 bytes of the 1,000,001 expected"),
        ("list.csv", 1000, None, "larger than the catalogue says"),
        ("cut-off", None, CHECKSUM, "500,000 bytes of the 1,000,000 expected"),
        ("missing", None, None, "refused the download: 404"),
        ("sign-in-page.zip", None, None, "is damaged"),
        ("hang-up", None, None, "download from 127.0.0.1 failed"),
    ],
)
def test_a_bad_download_says_why(tmp_path, path, size, checksum, message):
    with serving(CONTENT) as address, pytest.raises(DownloadFailed, match=message):
        fetch(Download(f"{address}/{path}", size, checksum), tmp_path, lambda stage, done: None)


MODULE = b"""<document xmlns="http://cnx.rice.edu/cnxml"><title>We study titles.</title><content>
<section><para>We <term>study</term> how people
  learn.<cite><note>A study, 2001.</note></cite></para>
<para>The study in <link target-id="figure"/> shows it.</para>
<exercise><para>Study these answers now.</para></exercise></section>
<section class="references"><para>A study of things. Paris.</para></section></content></document>"""


def test_a_repository_gives_only_its_checked_texts(store):
    book = next(entry for entry in EXAMPLES if entry.name == "openstax-college")
    members = {"top/modules/m1/index.cnxml": MODULE, "top/README.md": "We study nothing here."}
    with pytest.raises(DownloadFailed, match="checksum"):
        built_from(store, book, zipped(members))
    library = built_from(store, book, zipped(members), sha256=checksum_of([MODULE]))
    [example] = library.examples(["study"])
    assert (example.text, example.register) == ("We study how people learn.", "academic")


@pytest.mark.parametrize("has_aligner", [True, False])
def test_a_languages_sentences_are_translated_and_change_no_suggestion(
    store, monkeypatch, has_aligner
):
    monkeypatch.setattr(pipeline, "find_spec", lambda name: has_aligner)
    members = {
        "README": "Corpus Name: Tatoeba",
        "Tatoeba.en-es.en": "The house is big.\nThe house is large.\n" * 10,
        "Tatoeba.en-es.es": "La casa es grande.\n" * 20,
        "Tatoeba.en-es.xml": '<?xml version="1.0"?>\n<cesAlign version="1.0">',
    }
    library = built_from(store, LANGUAGES["es"][1], zipped(members))
    assert library.examples(["big"], language="es")[0].translation == "La casa es grande."
    assert library.paraphrases("big") == {}
