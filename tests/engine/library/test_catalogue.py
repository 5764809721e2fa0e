import hashlib

import pytest

from paraphrase_engine.errors import InputError
from paraphrase_engine.library.builds.catalogue import fetch
from paraphrase_engine.library.builds.request import Download
from tests.support.file_server import serving

CONTENT = b"big,large\n" * 100_000
CHECKSUM = hashlib.sha256(CONTENT).hexdigest()


def test_a_download_reports_progress_and_is_verified(tmp_path):
    shares = []
    with serving(CONTENT) as address:
        download = Download(f"{address}/list.csv", len(CONTENT), CHECKSUM)
        path = fetch(download, tmp_path, lambda stage, done: shares.append(done))
    assert path.read_bytes() == CONTENT
    assert shares == sorted(shares)
    assert shares[0] < shares[1] < shares[-1] == 1


@pytest.mark.parametrize(
    ("path", "size", "checksum", "message"),
    [
        ("list.csv", None, "0" * 64, "does not match its checksum"),
        ("list.csv", len(CONTENT) + 1, None, "1,000,000 bytes of the 1,000,001 expected"),
        ("list.csv", 1000, None, "larger than the catalogue says"),
        ("cut-off", None, CHECKSUM, "500,000 bytes of the 1,000,000 expected"),
        ("missing", None, None, "refused the download: 404"),
        ("hang-up", None, None, "download from 127.0.0.1 failed"),
    ],
)
def test_a_bad_download_says_why(tmp_path, path, size, checksum, message):
    with serving(CONTENT) as address, pytest.raises(InputError, match=message):
        fetch(Download(f"{address}/{path}", size, checksum), tmp_path, lambda stage, done: None)
