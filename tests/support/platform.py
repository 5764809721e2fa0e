"""A learning platform on loopback. lti1p3platform signs its launches and checks what we send."""

import json
import threading
import time
from contextlib import suppress
from functools import cache
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import pytest
from cryptography.hazmat.primitives.serialization import load_pem_private_key
from lti1p3platform import service_connector as services
from lti1p3platform.exceptions import LineItemNotFoundException
from lti1p3platform.ltiplatform import LTI1P3PlatformConfAbstract
from lti1p3platform.membership import Context
from lti1p3platform.message_launch import LTIAdvantageMessageLaunchAbstract
from lti1p3platform.oidc_login import OIDCLoginAbstract
from lti1p3platform.registration import Registration
from lti1p3platform.request import Request
from lti1p3platform.response import generate_next_link
from lti1p3platform.score import UpdateScoreStatus
from pylti1p3.dynamic_registration import generate_key_pair

from prefer_web.lti.models import Platform, SigningKey

LTI = "https://purl.imsglobal.org/spec/lti/claim/"
ROLES = "http://purl.imsglobal.org/vocab/lis/v2/"
INSTRUCTOR, LEARNER = f"{ROLES}membership#Instructor", f"{ROLES}membership#Learner"
TOOL = "https://purl.imsglobal.org/spec/lti-tool-configuration"
PEOPLE_A_PAGE = 2
# As a reply: a space now and then, for ever.
TRICKLE = object()


@cache
def key_pair(name):
    return generate_key_pair(2048)


@cache
def private_key(name):
    """Parsed once, since parsing takes longer than all the rest of a launch."""
    return load_pem_private_key(key_pair(name)[0].encode(), None)


class _Registration(Registration):
    def get_kid(self):
        return self.get_jwks()[0]["kid"]


class _Request(Request):
    def build_metadata(self, request):
        return {"get_data": {}, "form_data": {}} | request


class _Login(OIDCLoginAbstract):
    def set_lti_message_hint(self, hint):
        self._lti_message_hint = hint

    def get_redirect(self, url):
        return url


class _Launch(LTIAdvantageMessageLaunchAbstract):
    def render_launch_form(self, launch_data):
        return launch_data


class _Roster(services.NamesRoleProvisioningService):
    def get_context_by_id(self):
        return Context(id="course", label="", title="")

    def get_member_data_page(self, page=0):
        start, people = int(page) * PEOPLE_A_PAGE, self.platform_config.people
        return {"content": people[start : start + PEOPLE_A_PAGE], "has_next": False}


class _Gradebook(services.AssignmentsGradesService):
    find_lineitem = update_lineitem = delete_lineitem = get_results = None

    def find_lineitems(self):
        return {"content": list(self.platform_config.columns.values()), "has_next": False}

    def create_lineitem(self, creation_data):
        return self.platform_config.add_column(creation_data)

    def update_score(self, line_item_id, score):
        if line_item_id not in self.platform_config.columns:
            raise LineItemNotFoundException
        self.platform_config.scores.append((line_item_id, score))
        return UpdateScoreStatus.SUCCESS


class LearningPlatform(LTI1P3PlatformConfAbstract):
    def init_platform_config(self, url):
        self.url, self.client_id = url, "prefer-client"
        self.people, self.columns, self.scores, self.links = [], {}, [], []
        self.launches, self.requests = [], []
        # By path: an error's status, or a function that answers in place of the platform.
        self.faults = {}
        self._registration = _Registration().set_iss(url).set_client_id(self.client_id)
        self._registration.set_deployment_id("deployment-1")
        self.use_key("first")
        self.know_tool("http://testserver")

    def get_registration_by_params(self):
        return self._registration

    def use_key(self, name):
        self._registration.set_platform_private_key(private_key(name))
        self._registration.set_platform_public_key(key_pair(name)[1])

    def know_tool(self, address):
        self._registration.set_oidc_login_url(f"{address}/lti/login/")
        self._registration.set_launch_url(f"{address}/lti/launch/")
        self._registration.set_deeplink_launch_url(f"{address}/lti/launch/")
        self._registration.set_tool_key_set_url(f"{address}/lti/keyset/")

    @property
    def addresses(self):
        return {f"{name}_url": f"{self.url}/{name}" for name in ("auth", "token", "keyset")}

    def add_column(self, column):
        number = str(len(self.requests))
        self.columns[number] = column | {"id": f"{self.url}/columns/{number}?type=1"}
        return self.columns[number]

    def login_url(self, subject, *roles, name="", course="eng", link=None, choose=False, **claims):
        """Where a click in a course leads."""
        self.launches.append((subject, roles, name, course, link or {}, choose, claims))
        login = _Login(None, self)
        login.set_lti_message_hint(str(len(self.launches) - 1))
        return login.set_launch_url((link or {}).get("url")).initiate_login(subject)

    def answer_login(self, auth_url):
        """The form that the browser then posts."""
        asked = dict(parse_qsl(urlsplit(auth_url).query))
        subject, roles, name, course, link, choose, claims = self.launches[
            int(asked["lti_message_hint"])
        ]
        launch = _Launch(_Request({"get_data": asked}), self)
        launch.set_user_data(subject, list(roles), full_name=name)
        launch.set_launch_context_claim(course, context_title=f"Course {course}")
        launch.set_resource_link_claim("link")
        launch.set_launch_url(link.get("url")).set_nrps(f"{self.url}/people")
        launch.set_ags(f"{self.url}/columns", link.get("column")).set_extra_claims(claims)
        if choose:
            launch.set_dl(f"{self.url}/chosen", extra_data="opaque")
        return launch.lti_launch()

    def launch(self, client, *who, **how):
        """Through Django's test client."""
        return self.post(client, self.form(client, *who, **how))

    def form(self, client, *who, **how):
        return self.answer_login(client.get(self.login_url(*who, **how)).url)

    def post(self, client, form):
        return client.post(form["launch_url"], form)

    def take_links(self, token):
        """As a platform does, this makes a column for each link that asks for one."""
        for item in self.validate_deeplinking_resp({"JWT": token}):
            column = "lineItem" in item and self.add_column(item["lineItem"])["id"]
            self.links.append(item | {"column": column or None})

    def serve(self, method, url, headers, body):
        """Gives (status, content, headers)."""
        path, query = urlsplit(url).path, dict(parse_qsl(urlsplit(url).query))
        self.requests.append((path, body))
        if fault := self.faults.get(path):
            return fault(query) if callable(fault) else (fault, {}, {})
        form = dict(parse_qsl(body))
        sent = json.loads(body) if body.startswith("{") else None
        asked = {"method": method, "headers": headers, "json": sent}
        if path == "/people":
            roster = _Roster(_Request(asked | {"get_data": query}), self, f"{self.url}/people")
            reply, page = roster.handle_resp(roster.handle_get_members), int(query.get("page", 0))
            link = {"Link": generate_next_link(f"{self.url}/people?page={page + 1}")}
            has_more = (page + 1) * PEOPLE_A_PAGE < len(self.people)
            return reply.code, reply.result, link if has_more else {}
        if path.startswith("/columns"):
            return self._gradebook(_Gradebook(_Request(asked), self, f"{self.url}/columns"), path)
        if path == "/chosen":
            self.take_links(form["JWT"])
            return 200, "<p>The link is added.</p>", {}
        return 200, self._page(path, url, query, form, sent), {}

    def _gradebook(self, book, path):
        if path.endswith("/scores"):
            reply = book.handle_resp(book.handle_update_score, line_item_id=path.split("/")[2])
        elif book.request.method == "POST":
            reply = book.handle_resp(book.handle_create_lineitem)
        else:
            reply = book.handle_resp(book.handle_get_lineitems)
            reply.result = reply.result["content"]
        return reply.code, reply.result, {}

    def _page(self, path, url, query, form, sent):
        if path == "/keyset":
            return self.get_jwks()
        if path == "/token":
            return self.get_access_token(form)
        if path == "/auth":
            fields = self.answer_login(url)
            inputs = "".join(f'<input name="{k}" value="{v}">' for k, v in fields.items())
            submit = "<script>document.forms[0].submit()</script>"
            return f'<form method="post" action="{fields["launch_url"]}">{inputs}</form>{submit}'
        if path == "/frame":
            return f'<iframe width="600" height="400" src="{escape(query["src"])}"></iframe>'
        # lti1p3platform has no dynamic registration, so these two follow Moodle's replies.
        if path == "/configuration":
            return {
                "issuer": query.get("issuer", self.url),
                "authorization_endpoint": f"{self.url}/auth",
                "token_endpoint": query.get("token", f"{self.url}/token"),
                "authorization_server": query.get("server"),
                "jwks_uri": f"{self.url}/keyset",
                "registration_endpoint": f"{self.url}/registration",
                "https://purl.imsglobal.org/spec/lti-platform-configuration": query,
            }
        if path == "/registration":
            deployed = sent[TOOL] | {"deployment_id": "deployment-1"}
            return sent | {"client_id": self.client_id, TOOL: deployed}
        return ""


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        status, content, headers = self.server.platform.serve(
            self.command, self.path, self.headers, body
        )
        self.send_response(status)
        kind = "text/html" if isinstance(content, str) else "application/json"
        for name, value in (headers | {"Content-Type": kind}).items():
            self.send_header(name, value)
        self.end_headers()
        if content is TRICKLE:
            self._trickle()
        else:
            self.wfile.write((content if kind == "text/html" else json.dumps(content)).encode())

    do_POST = do_GET

    def _trickle(self):
        with suppress(OSError):
            while True:
                self.wfile.write(b" ")
                time.sleep(0.05)

    def log_message(self, *args):
        pass


@pytest.fixture
def unregistered_platform(db):
    private, public = key_pair("ours")
    SigningKey.objects.get_or_create(pk=1, defaults={"private": private, "public": public})
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.platform = LearningPlatform(url=f"http://127.0.0.1:{server.server_port}")
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server.platform
        server.shutdown()


@pytest.fixture
def platform(unregistered_platform, client):
    platform = unregistered_platform
    Platform.objects.create(
        issuer=platform.url,
        client_id=platform.client_id,
        deployments=["deployment-1"],
        **platform.addresses,
    )
    platform.get_registration().set_tool_key_set(client.get("/lti/keyset/").json())
    return platform
