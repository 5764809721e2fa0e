from typing import Any

from django.conf import settings
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render, resolve_url
from django.utils.cache import add_never_cache_headers

from prefer_web.core.submissions import View, page_token, sent_fields

CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


def sent_by_script(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers or "X-Requested-With" in request.headers


def private_pages(get_response: View) -> View:
    """Pages run only our own scripts, and stay out of a shared computer's cache."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        add_never_cache_headers(response)
        return response

    return middleware


class SignInRequired(LoginRequiredMiddleware):
    """Only a plain visit is sent to the sign-in page, since a redirect loses what was typed."""

    def handle_no_permission(self, request: HttpRequest, view_func: Any) -> Any:
        if sent_by_script(request):
            return HttpResponse(status=401)
        if page_token(request):
            fields = [
                (name, value)
                for name, values in sent_fields(request)
                for value in values
                if "password" not in name
            ]
            context = {"fields": fields, "sign_in": resolve_url(settings.LOGIN_URL)}
            return render(request, "signed_out.html", context, status=401)
        return super().handle_no_permission(request, view_func)
