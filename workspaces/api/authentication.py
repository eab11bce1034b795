from rest_framework import authentication
from rest_framework.request import Request


class SessionAuthentication(authentication.SessionAuthentication):
    def authenticate_header(self, request: Request) -> str:
        # With a scheme to name, DRF answers 401 when signed out, and keeps 403 for a wrong role.
        return "Session"
