"""Signing in and out."""

from django.contrib.auth import authenticate, login, logout
from django.middleware.csrf import get_token
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from workspaces.api.authentication import SessionAuthentication
from workspaces.api.users import UserSerializer
from workspaces.models import User
from workspaces.refusals import Refusal


class SessionSerializer(serializers.Serializer):
    user = UserSerializer(allow_null=True)


class SignInSerializer(serializers.Serializer):
    username = serializers.CharField(max_length=150)
    password = serializers.CharField(max_length=1000, trim_whitespace=False)


@extend_schema(responses=SessionSerializer)
class SessionView(APIView):
    permission_classes = [AllowAny]

    def get(self, request: Request) -> Response:
        """Who is signed in. Also sets the CSRF cookie, which every write must echo."""
        get_token(request)
        user = request.user if request.user.is_authenticated else None
        return Response(SessionSerializer({"user": user}).data)

    @extend_schema(request=SignInSerializer)
    def post(self, request: Request) -> Response:
        """Sign in."""
        SessionAuthentication().enforce_csrf(request)
        form = SignInSerializer(data=request.data)
        form.is_valid(raise_exception=True)
        typed, password = form.validated_data["username"], form.validated_data["password"]
        known = User.objects.filter(username__iexact=typed).first()
        user = authenticate(request, username=known.username if known else typed, password=password)
        if user is None:
            raise Refusal("wrong_credentials", "The username or the password is wrong.")
        login(request, user)
        return self.get(request)

    @extend_schema(responses={204: None})
    def delete(self, request: Request) -> Response:
        """Sign out."""
        logout(request)
        return Response(status=204)
