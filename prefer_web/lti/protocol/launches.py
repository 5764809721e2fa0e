"""The two requests of a launch. Checks follow the 1EdTech Security Framework, section 5.1.3."""

import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import jwt
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from pylti1p3.contrib.django import DjangoMessageLaunch
from pylti1p3.exception import LtiException
from pylti1p3.registration import Registration
from pylti1p3.tool_config import ToolConfAbstract
from requests import Request

from prefer_web.core.forms import storable
from prefer_web.lti.models import HANDSHAKE_LIFETIME, Handshake, Platform
from prefer_web.lti.protocol import keys
from prefer_web.lti.protocol.addresses import Site, is_safe
from prefer_web.lti.protocol.claims import Launch
from prefer_web.lti.protocol.connections import PlatformFault
from prefer_web.lti.protocol.refusals import Cause, Refusal

CLOCK_AHEAD_SECONDS = 300
_COOKIE = "lti-{state}"


def platform_asking(site: Site, asked: Mapping[str, Any]) -> Platform:
    """Only the issuer is required, and one issuer can have many clients."""
    issuer, client_id = (storable(asked.get(name, "")) for name in ("iss", "client_id"))
    if not (issuer and asked.get("login_hint")):
        raise Refusal(Cause.REQUEST, "iss, login_hint")
    found = [p for p in Platform.objects.filter(issuer=issuer) if client_id in ("", p.client_id)]
    if len(found) > 1:
        found = [each for each in found if asked.get("lti_deployment_id") in each.deployments]
    if len(found) != 1:
        raise Refusal(Cause.PLATFORM, f"{issuer} {client_id}")
    if (target := asked.get("target_link_uri")) and not site.holds(target):
        raise Refusal(Cause.TARGET, target)
    return found[0]


def ask_who(site: Site, platform: Platform, asked: Mapping[str, Any]) -> HttpResponse:
    """Sends the browser back to the platform, which then posts a token to the launch URL."""
    Handshake.objects.lapsed().delete()
    handshake = Handshake.objects.create(platform=platform)
    question = {
        "scope": "openid",
        "response_type": "id_token",
        "response_mode": "form_post",
        "prompt": "none",
        "client_id": platform.client_id,
        "redirect_uri": site.launch_url,
        "state": handshake.state,
        "nonce": handshake.nonce,
        "login_hint": asked["login_hint"],
        "lti_message_hint": asked.get("lti_message_hint"),
    }
    url = Request("GET", platform.auth_url, params=question).prepare().url
    response = HttpResponseRedirect(str(url))
    # It must come back with another site's POST. Without HTTPS, browsers refuse SameSite=None.
    secure = site.address.startswith("https:")
    response.set_cookie(
        _COOKIE.format(state=handshake.state),
        "1",
        max_age=HANDSHAKE_LIFETIME,
        httponly=True,
        secure=secure,
        samesite="None" if secure else None,
    )
    return response


def forget_state(request: HttpRequest, response: HttpResponse) -> None:
    response.delete_cookie(_COOKIE.format(state=request.POST["state"]))


def read_launch(site: Site, request: HttpRequest) -> tuple[Platform, Launch]:
    """Raises Refusal unless the platform vouches for all of it, to this browser, for this once."""
    if error := request.POST.get("error"):
        raise Refusal(Cause.DENIED, f"{error} {request.POST.get('error_description', '')}")
    if not request.POST.get("id_token"):
        raise Refusal(Cause.REQUEST, "id_token")
    handshake = _use_handshake(request)
    platform = handshake.platform
    try:
        message = DjangoMessageLaunch(request, _OnePlatform(platform))
        message.set_auto_validation(False).validate_jwt_format()
        claims: Mapping[str, Any] = message.get_launch_data()
        _check_parties(claims, handshake)
        _check_signature(message, platform)
        message.validate_message()
        if not (message.is_resource_launch() or message.is_deep_link_launch()):
            raise Refusal(Cause.REQUEST, "message_type")
        if claims["iat"] > time.time() + CLOCK_AHEAD_SECONDS:
            raise Refusal(Cause.EXPIRED)
        launch = Launch.read(claims)
    # pylti1p3 checks a claim's type by using it.
    except (LtiException, ValueError, TypeError, KeyError, AttributeError) as fault:
        raise Refusal(Cause.REQUEST, fault) from fault
    _check_places(site, platform, launch)
    return platform, launch


def _use_handshake(request: HttpRequest) -> Handshake:
    state = storable(request.POST.get("state", ""))
    waiting = Handshake.objects.open().filter(state=state)
    handshake = waiting.select_related("platform").first()
    if handshake and _COOKIE.format(state=state) not in request.COOKIES:
        raise Refusal(Cause.STATE)
    # Of two requests side by side, only one deletes the row.
    if not (handshake and waiting.delete()[0]):
        raise Refusal(Cause.REPLAY)
    return handshake


def _check_parties(claims: Mapping[str, Any], handshake: Handshake) -> None:
    client_id = handshake.platform.client_id
    if claims.get("iss") != handshake.platform.issuer:
        raise Refusal(Cause.ISSUER, claims.get("iss"))
    # Prefer trusts no other audience, and so refuses a token that names one beside itself.
    if claims.get("aud") not in (client_id, [client_id]):
        raise Refusal(Cause.AUDIENCE, claims.get("aud"))
    if claims.get("azp", client_id) != client_id:
        raise Refusal(Cause.AUDIENCE, claims["azp"])
    if claims.get("nonce") != handshake.nonce:
        raise Refusal(Cause.NONCE)


def _check_signature(message: DjangoMessageLaunch, platform: Platform) -> None:
    """Keys are fetched again before any refusal, since the platform may have changed them."""
    # PyJWT would refuse a platform whose clock is one second ahead.
    message.set_jwt_verify_options(
        {"require": ["exp", "iat"], "verify_aud": False, "verify_iat": False}
    )
    if keys.keys_are_recent(platform) and _is_signed(message):
        return
    try:
        keys.fetch_keys(platform)
    except PlatformFault as fault:
        if _is_signed(message):
            return
        raise Refusal(Cause.KEYS, fault) from fault
    if not _is_signed(message):
        raise Refusal(Cause.SIGNATURE)


def _is_signed(message: DjangoMessageLaunch) -> bool:
    with suppress(jwt.InvalidKeyError):
        try:
            message.validate_registration().validate_jwt_signature()
            return True
        except LtiException as fault:
            if isinstance(fault.__cause__, jwt.ExpiredSignatureError | jwt.ImmatureSignatureError):
                raise Refusal(Cause.EXPIRED) from fault
            if isinstance(fault.__cause__, jwt.MissingRequiredClaimError):
                raise Refusal(Cause.REQUEST, fault.__cause__) from fault
    return False


def _check_places(site: Site, platform: Platform, launch: Launch) -> None:
    if launch.deployment not in platform.deployments:
        raise Refusal(Cause.DEPLOYMENT, launch.deployment)
    # A deep linking request need not name a target.
    if (launch.target or not launch.choice) and not site.holds(launch.target):
        raise Refusal(Cause.TARGET, launch.target)
    if launch.choice and not is_safe(str(launch.choice.get("deep_link_return_url"))):
        raise Refusal(Cause.REQUEST, "deep_link_return_url")
    if not launch.course_id:
        raise Refusal(Cause.COURSE)


class _OnePlatform(ToolConfAbstract):
    def __init__(self, platform: Platform) -> None:
        self.platform = platform

    def find_registration_by_issuer(self, *args: Any, **kwargs: Any) -> Registration:
        return keys.registration_of(self.platform)

    find_registration_by_params = find_registration_by_issuer

    def find_deployment(self, *args: Any, **kwargs: Any) -> None:
        raise NotImplementedError

    find_deployment_by_params = find_deployment
