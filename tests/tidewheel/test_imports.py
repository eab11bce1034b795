import subprocess
import sys

HEAVY = {"pyarrow", "openpyxl", "fsspec", "duckdb", "paramiko", "s3fs", "sqlalchemy", "sqlglot"}
SERVER = "import django; django.setup(); import tidewheel.urls, orchestration.embedded"
TASKS = "orchestration.runners.tasks"


def loaded(code, folder):
    environment = {"DJANGO_SETTINGS_MODULE": "tidewheel.settings", "TIDEWHEEL_DATA_DIR": folder}
    command = [sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"]
    environment["TIDEWHEEL_SECRET_KEY"] = "key"
    return HEAVY & {*subprocess.check_output(command, env=environment, text=True).split()}


def test_heavy_libraries_load_only_in_the_node_that_needs_them(tmp_path):
    assert loaded(f"{SERVER}, orchestration.runners.registry", tmp_path) == set()
    assert loaded(f"import {TASKS}.requesting, {TASKS}.looking", tmp_path) == set()
    assert loaded(f"import {TASKS}.copying", tmp_path) == {"pyarrow", "fsspec"}
