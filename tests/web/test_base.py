import stat
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.db import connection, connections, transaction

from prefer_web.accounts.first_admin import setup_path
from prefer_web.accounts.models import User
from prefer_web.core.secret_key import kept_secret_key
from prefer_web.runtime.workers import TooManyRequests, fair_turn
from tests.support.people import PASSWORD

NEW_ADMIN = {"username": "head", "password1": PASSWORD, "password2": PASSWORD}


def test_setup_link_makes_one_admin_and_opens_the_sample(client, db):
    link = setup_path()
    response = client.post(link, NEW_ADMIN)
    admin = User.objects.get()
    assert admin.is_admin
    assert response.url == admin.essays.get().get_absolute_url()

    assert setup_path() is None
    assert client.post(link, NEW_ADMIN | {"username": "second"}).status_code == 404
    assert User.objects.count() == 1


def test_a_guessed_setup_link_makes_nobody(client, db):
    assert client.post("/setup/guess/", NEW_ADMIN).status_code == 404
    assert not User.objects.exists()


def test_secret_key_is_kept_and_private(tmp_path):
    assert kept_secret_key(tmp_path) == kept_secret_key(tmp_path)
    assert stat.S_IMODE((tmp_path / "secret_key").stat().st_mode) == 0o600


def test_pages_redirect_to_sign_in_but_background_requests_do_not(client, db):
    assert client.get("/essays/").url == "/sign-in/?next=/essays/"
    assert client.post("/essays/1/save/", headers={"X-Requested-With": "fetch"}).status_code == 401


def test_pages_are_uncached_and_run_only_our_scripts(client, db):
    response = client.get("/sign-in/")
    assert "no-store" in response["Cache-Control"]
    assert "script-src 'self';" in response["Content-Security-Policy"]


def test_sqlite_uses_wal_and_immediate_transactions(db):
    if connection.vendor != "sqlite":
        pytest.skip("SQLite only")
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA journal_mode").fetchone() == ("wal",)
    assert connection.transaction_mode == "IMMEDIATE"


def test_ready_once_a_worker_answers(client, phrases_worker):
    assert client.get("/readyz").content == b"ready\n"


def test_one_person_cannot_fill_the_queue():
    with fair_turn(1), fair_turn(1):
        with pytest.raises(TooManyRequests), fair_turn(1):
            pass
        with fair_turn(2):
            pass
    with fair_turn(1):
        pass


def test_two_transactions_that_read_then_write_both_succeed(transactional_db):
    def read_then_write(name):
        with closing(connections["default"]), transaction.atomic():
            User.objects.count()
            time.sleep(0.1)
            User.objects.create(username=name)

    with ThreadPoolExecutor() as threads:
        list(threads.map(read_then_write, "ab"))
    assert User.objects.count() == 2
