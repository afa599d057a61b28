"""Who is calling, and how often they may."""

from django.conf import settings
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed, PermissionDenied
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.throttling import UserRateThrottle
from rest_framework.views import APIView

from accounts.models import User
from api.models import Token
from api.tokens import use_token


class BearerToken(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, Token] | None:
        scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
        # A proxy in front of the site may use this header for a password of its own.
        if scheme.lower() not in ("bearer", "token"):
            return None
        token = use_token(secret.strip())
        if token is None:
            raise AuthenticationFailed("That token is unknown, expired or revoked.")
        if token.read_only and request.method not in SAFE_METHODS:
            raise PermissionDenied("That token can only read.")
        return token.user, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class RateLimit(UserRateThrottle):
    """For each person across all their tokens, and for each address that has no token."""

    num_requests: int | None

    def get_rate(self) -> str | None:
        return f"{settings.API_RATE}/minute" if settings.API_RATE > 0 else None

    def allow_request(self, request: Request, view: APIView) -> bool:
        if self.num_requests and not request.user.is_authenticated:
            self.num_requests = -(-self.num_requests // 2)
        return super().allow_request(request, view)
