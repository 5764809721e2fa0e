import json
from io import StringIO

import pytest
from django.core.management import call_command
from django.test import Client
from django.urls import reverse

from paraphrase_engine.errors import InputError
from prefer_web.lti.models import Platform, RegistrationLink, SigningKey
from prefer_web.lti.protocol.addresses import is_safe
from tests.support.platform import INSTRUCTOR

ADDRESSES = {f"{name}_url": f"https://lms.example/{name}" for name in ("auth", "token", "keyset")}
GIVEN = {"issuer": "https://lms.example", "client_id": "abc", **ADDRESSES}


def add(**changes):
    options = (f"--{name.replace('_', '-')}={value}" for name, value in (GIVEN | changes).items())
    call_command("lti", "add", "--json", *options, stdout=(printed := StringIO()))
    return json.loads(printed.getvalue())


def test_the_command_registers_and_the_key_is_kept(db, client, settings):
    settings.PUBLIC_URL = "https://prefer.example"
    assert add(deployment="1") == {
        f"{name}_url": f"https://prefer.example/lti/{name}/"
        for name in ("login", "launch", "keyset")
    }
    keyset = client.get(reverse("lti:keyset")).json()
    add(deployment="2")
    assert Platform.objects.get().deployments == ["1", "2"] and SigningKey.objects.count() == 1
    assert client.get(reverse("lti:keyset")).json() == keyset and "d" not in keyset["keys"][0]
    with pytest.raises(InputError, match=r"--token-url: .*https"):
        add(deployment="1", token_url="http://lms.example/token")
    with pytest.raises(InputError, match="--deployment"):
        add(deployment=" ")


def test_addresses_are_https_or_loopback():
    safe = [
        "https://lms.example:8443/a?b",
        "http://localhost:81/",
        "http://127.0.0.2",
        "http://[::1]/",
    ]
    unsafe = ["http://lms.example", "http://localhost.example", "http://localhost@lms.example"]
    unsafe += ["https://", "lms.example", "javascript:1", "https://lms.example:x", "https://a b"]
    assert list(filter(is_safe, safe + unsafe)) == safe


def test_an_admin_registers_by_hand(unregistered_platform, client, admin):
    platform = unregistered_platform
    client.force_login(admin)
    form = {"issuer": platform.url, "client_id": platform.client_id, **platform.addresses}
    client.post(reverse("lti:platform_new"), form)
    assert "already exists" in client.post(reverse("lti:platform_new"), form).text
    assert "deployment-1" in platform.launch(Client(), "ng", INSTRUCTOR).text
    page = reverse("lti:platform", args=[Platform.objects.get().pk])
    client.post(page, form | {"deployment_ids": "other\r\n deployment-1 \r\n"})
    assert platform.launch(Client(), "ng", INSTRUCTOR).status_code == 302


def test_a_link_registers_one_platform_that_speaks_for_itself(unregistered_platform, client, admin):
    platform = unregistered_platform
    client.force_login(admin)
    client.post(reverse("lti:registration_link"))
    link = RegistrationLink.objects.get().get_absolute_url()

    def register(query="", link=link):
        asked = {"openid_configuration": f"{platform.url}/configuration?{query}"}
        return Client().get(link, asked | {"registration_token": "token"}).text

    assert "used or too old" in register(link="/lti/register/guess/") and platform.requests == []
    assert "not on its issuer’s site" in register("issuer=https://other.example")
    assert "starts with https" in register("token=ftp://127.0.0.1/token")
    assert not Platform.objects.exists()
    assert "Prefer is registered" in register()
    assert "used or too old" in register()
    assert platform.launch(Client(), "ng", INSTRUCTOR).status_code == 302


@pytest.mark.parametrize(("family", "audience"), [("canvas", ""), ("other", "auth.example")])
def test_canvas_alone_is_not_given_its_named_audience(unregistered_platform, family, audience):
    query = f"product_family_code={family}&server=auth.example"
    asked = {"openid_configuration": f"{unregistered_platform.url}/configuration?{query}"}
    Client().get(RegistrationLink.objects.create().get_absolute_url(), asked)
    assert Platform.objects.get().token_audience == audience
