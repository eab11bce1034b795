"""An empty store gets its tables from the models, and must be as the migrations would leave it."""

import json
import os
import subprocess
import sys

import psycopg
import pytest
from django.db import connection

from tests.support import schemas

MAKE = """
import json
from tidewheel.cli.startup import start_django
start_django()
from tidewheel import installation
installation.migrate()
from django.db import connection
from tests.support import schemas
print(json.dumps([installation.needs_migration(), schemas.describe(connection)]))
"""


@pytest.mark.django_db
def test_a_new_store_has_the_schema_of_a_migrated_one(tmp_path):
    settings = {
        "TIDEWHEEL_DATA_DIR": str(tmp_path),
        "TIDEWHEEL_SECRET_KEY": "x",
        "DATABASE_URL": "",
    }
    if connection.vendor == "postgresql":
        server = os.environ["TEST_STORE"]
        with psycopg.connect(server, autocommit=True) as other:
            other.execute("CREATE DATABASE new_store")
        settings["DATABASE_URL"] = f"{server.rpartition('/')[0]}/new_store"
    printed = subprocess.check_output([sys.executable, "-c", MAKE], env=os.environ | settings)
    is_behind, new = json.loads(printed)
    assert not is_behind
    differences = set(new) ^ set(schemas.describe(connection))
    # Django's own migration makes this key narrower than its model does. The table stays empty.
    assert {each for each in differences if "auth_group_permissions: id " not in each} == set()
