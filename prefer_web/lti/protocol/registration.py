"""Dynamic registration: the platform and Prefer tell each other their addresses."""

from typing import Any
from urllib.parse import urlsplit

from django.templatetags.static import static
from django.utils.translation import gettext as _
from pylti1p3.dynamic_registration import DynamicRegistration

from prefer_web.lti.protocol.addresses import Site, origin
from prefer_web.lti.protocol.claims import identifier
from prefer_web.lti.protocol.connections import Connection, PlatformFault, faults_named
from prefer_web.lti.protocol.services import COLUMN_SCOPE, ROSTER_SCOPE, SCORE_SCOPE

_PLATFORM = "https://purl.imsglobal.org/spec/lti-platform-configuration"
_TOOL = "https://purl.imsglobal.org/spec/lti-tool-configuration"


def register_with(site: Site, configuration_url: str, token: str) -> dict[str, str]:
    """Gives the fields of a PlatformForm."""
    with faults_named():
        return _Exchange(site, configuration_url, token).register()


class _Exchange(DynamicRegistration):
    client_name = "Prefer"
    description = "A writing assistant for learners of English."

    def __init__(self, site: Site, configuration_url: str, token: str) -> None:
        self.site, self.configuration_url, self.token = site, configuration_url, token

    def get_request_session(self) -> Connection:
        connection = Connection()
        # Canvas wants it for the configuration too.
        if self.token:
            connection.headers["Authorization"] = f"Bearer {self.token}"
        return connection

    def get_openid_configuration_endpoint(self) -> str:
        return self.configuration_url

    def get_registration_token(self) -> Any:
        return self.token or None

    def get_openid_configuration(self) -> dict[str, Any]:
        """One site must not speak for another's issuer, whose users it could then sign in as."""
        configuration = super().get_openid_configuration()
        if origin(configuration["issuer"]) != origin(self.configuration_url):
            raise PlatformFault(_("The platform’s configuration is not on its issuer’s site."))
        return configuration

    def get_initiate_login_uri(self) -> str:
        return self.site.login_url

    def get_jwks_uri(self) -> str:
        return self.site.keyset_url

    def get_target_link_uri(self) -> str:
        return self.site.launch_url

    def get_redirect_uris(self) -> list[str]:
        return [self.site.launch_url]

    def get_domain(self) -> str:
        return urlsplit(self.site.address).netloc

    def get_logo_uri(self) -> str:
        return self.site.address + static("icon.svg")

    def get_scopes(self) -> list[str]:
        return [COLUMN_SCOPE, SCORE_SCOPE, ROSTER_SCOPE]

    def get_claims(self) -> list[str]:
        return ["iss", "sub", "name", "given_name", "family_name"]

    def get_messages(self) -> list[dict[str, Any]]:
        """The placements are Canvas's. Moodle needs none."""
        both = {"label": self.client_name, "target_link_uri": self.site.launch_url}
        return [
            {"type": "LtiResourceLinkRequest", "placements": ["course_navigation"], **both},
            {
                "type": "LtiDeepLinkingRequest",
                "placements": ["assignment_selection", "link_selection"],
                **both,
            },
        ]

    def lti_registration_data(self) -> dict[str, Any]:
        data = super().lti_registration_data()
        # Otherwise Canvas sends no names.
        data[_TOOL]["https://canvas.instructure.com/lti/privacy_level"] = "name_only"
        return data

    def complete_registration(
        self, openid_configuration: dict[str, Any], openid_registration: dict[str, Any]
    ) -> dict[str, str]:
        # Canvas names a server here, but checks that the audience is its token URL.
        is_canvas = openid_configuration[_PLATFORM].get("product_family_code") == "canvas"
        audience = None if is_canvas else openid_configuration.get("authorization_server")
        return {
            "issuer": openid_configuration["issuer"],
            "client_id": identifier(openid_registration["client_id"]),
            "deployment_ids": str(openid_registration[_TOOL].get("deployment_id") or ""),
            "auth_url": openid_configuration["authorization_endpoint"],
            "token_url": openid_configuration["token_endpoint"],
            "keyset_url": openid_configuration["jwks_uri"],
            "token_audience": audience or "",
        }
