import json
from base64 import b64encode
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from orchestration.rules.masking import Masker

SECRET = "p@ss'w0rd/\\ü{x}"


@pytest.mark.parametrize(
    "spelling",
    [
        SECRET,
        repr(SECRET),
        json.dumps(SECRET),
        quote(SECRET),
        SECRET.replace("'", "''"),
        SECRET[:9] + "…",
    ],
)
def test_a_secret_is_masked_as_programs_spell_it(spelling):
    masked = Masker([SECRET])(f"<{spelling}>")
    assert "***" in masked
    assert not any(part in masked for part in ("ss", "w0r"))


@pytest.mark.parametrize("user", ["", "a:", "ab:", "abc:"])
def test_a_secret_is_masked_within_base64(user):
    header = b64encode(f"{user}{SECRET}".encode()).decode()
    assert len(Masker([SECRET])(header).replace("***", "")) <= len(user) * 2 + 4


def test_each_line_of_a_key_file_is_masked_and_other_text_stays():
    mask = Masker(["first-line-of-key\r\nsecond-line-of-key\n", "abc"])
    assert mask({"rows": [["second-line-of-key", None, "abc fir"]]}) == {
        "rows": [["***", None, "abc fir"]]
    }


@given(
    st.lists(st.text("ab", min_size=4, max_size=6), min_size=1, max_size=3),
    st.lists(st.text("ab ", max_size=7), max_size=8),
)
def test_no_secret_gets_through_however_the_text_arrives(secrets, pieces):
    mask, shown, held = Masker(secrets), "", ""
    for piece in pieces:
        ready, held = mask.split(held + piece)
        shown += ready
    shown += mask(held)
    whole = "".join(pieces)
    assert not any(secret in shown for secret in secrets)
    assert shown.count(" ") == whole.count(" ")
    assert shown == whole or any(secret in whole for secret in secrets)
