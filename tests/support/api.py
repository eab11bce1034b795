"""Calling the REST API in process, as a user with some role."""

import csv
import io

from asgiref.sync import async_to_sync
from rest_framework.test import APIClient

from workspaces.models import User


class Api:
    """Paths are relative to the workspace, unless they start with a slash."""

    def __init__(self, workspace, *roles, name=None, site_admin=False):
        self.workspace = workspace
        self.client = APIClient(raise_request_exception=True)
        self.user = User.objects.create_user(name or "-".join(roles), is_superuser=site_admin)
        if roles:
            workspace.memberships.create(user=self.user, roles=list(roles))
        self.client.force_login(self.user)

    def url(self, path):
        inside = path if path.startswith("/") else f"/workspaces/{self.workspace.pk}/{path}"
        return f"/api/v1{inside}"

    def call(self, method, path, body=None):
        if method == "get":
            return self.client.get(self.url(path), body)
        return getattr(self.client, method)(self.url(path), body, format="json")

    def ok(self, method, path, body=None):
        response = self.call(method, path, body)
        assert response.status_code < 300, response.content
        return response.json() if response.content else None

    def refused(self, method, path, body=None, status=400):
        response = self.call(method, path, body)
        assert response.status_code == status, response.content
        return response.json()

    def csv(self, path, query=None):
        async def read(response):
            return b"".join([part async for part in response.streaming_content])

        text = async_to_sync(read)(self.call("get", path, query)).decode("utf-8-sig")
        return list(csv.DictReader(io.StringIO(text)))
