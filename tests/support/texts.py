"""Text that is syntax in some language."""

from hypothesis import strategies as st

_PIECES = [
    *"'\"`\\$%{}[]()#;:?*&|<>!~-01 \t\n\r\x1a\x7f\xa0\u2028\ufeff\u3000é日😀",
    *("'''", '"""', "\\'", "\\N{", "$$", "$q$", "$v0$", "--", "/*", "*/", "%s", ":name", "${x}"),
    *("$(echo no)", "`echo no`", "'; DROP TABLE t; --", "' or '1' == '1"),
]
AWKWARD_TEXT = st.lists(
    st.sampled_from(_PIECES) | st.characters(codec="utf-8", exclude_characters="\0"), max_size=12
).map("".join)
