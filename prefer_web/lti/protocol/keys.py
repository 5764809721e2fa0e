"""Our key, which signs what we send, and the platforms' keys, which verify launches."""

from datetime import timedelta
from typing import Any

from django.utils import timezone
from pylti1p3.dynamic_registration import generate_key_pair
from pylti1p3.registration import Registration

from prefer_web.lti.models import Platform, SigningKey
from prefer_web.lti.protocol.connections import Connection, faults_named

KEY_BITS = 2048
# A key that the platform has withdrawn works for this long at most, while the platform answers.
TRUSTED_FOR = timedelta(minutes=10)


def own_key() -> SigningKey:
    if key := SigningKey.objects.first():
        return key
    private, public = generate_key_pair(KEY_BITS)
    return SigningKey.objects.get_or_create(pk=1, defaults={"private": private, "public": public})[
        0
    ]


def own_keyset() -> dict[str, Any]:
    return {"keys": [Registration.get_jwk(own_key().public)]}


def registration_of(platform: Platform) -> Registration:
    """The platform and our key, as pylti1p3 takes them."""
    key = own_key()
    return (
        Registration()
        .set_issuer(platform.issuer)
        .set_client_id(platform.client_id)
        .set_auth_token_url(platform.token_url)
        .set_auth_audience(platform.token_audience)
        .set_key_set({"keys": platform.keys})
        .set_tool_private_key(key.private)
        .set_tool_public_key(key.public)
    )


def keys_are_recent(platform: Platform) -> bool:
    asked = platform.keys_asked_at
    return asked is not None and timezone.now() - asked < TRUSTED_FOR


def fetch_keys(platform: Platform) -> None:
    """After a fault the old keys stay, so that only one launch waits for an absent platform."""
    row = Platform.objects.filter(pk=platform.pk, keyset_url=platform.keyset_url)
    row.update(keys_asked_at=timezone.now())
    with faults_named(), Connection() as connection:
        response = connection.get(platform.keyset_url)
        response.raise_for_status()
        platform.keys = [key for key in response.json()["keys"] if key.get("kty") == "RSA"]
    row.update(keys=platform.keys)
