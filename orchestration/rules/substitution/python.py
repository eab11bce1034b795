"""Values in Python code.

The standard tokenizer cannot be used: code with placeholders is not yet Python, and before 3.12 it
does not look inside f-strings.
"""

import re
from dataclasses import dataclass

from orchestration.rules.placeholders import PATTERN, Placeholder, UnusableValue
from orchestration.rules.substitution.filling import Fill, as_data, insert_published, join_numbers
from orchestration.rules.values import Scope

_CODE = re.compile(
    rf"{PATTERN}|#[^\r\n]*|(?P<prefix>(?<!\w)(?i:[bft]r|r[bft]|[bftru]))?"
    r"(?P<quote>'''|\"\"\"|'|\")|[^$#'\"\w()\[\]{}:]+|\w+|.",
    re.DOTALL,
)
_TEXT = re.compile(
    rf"{PATTERN}|\\N\{{[-\w ]*\}}|\\[0-7]{{1,3}}|\\[^${{}}]|[^$\\'\"{{}}\r\n]+|.", re.DOTALL
)
_SPECIAL = re.compile(r"[\\'\"{}\x00-\x1f\x7f-\x9f\u2028\u2029\ufeff]")
_SPECIAL_IN_BYTES = re.compile(r"[\\'\"\x00-\x1f\x7f-\U0010ffff]")
_SHORT_ESCAPES = {"\\": r"\\", "'": r"\'", '"': r"\"", "\n": r"\n", "\t": r"\t"}
_PLAIN = re.compile(r"[-+*/<>=^%@.,:;!? 0-9A-Z_a-z]*")
_MAX_NESTING = 50


def substitute(code: str, scope: Scope) -> str:
    code = insert_published(code, scope, rewrite)

    def spell(placeholder: Placeholder, numbers: list[str], bracketed: bool) -> str:
        # Python refuses `007`, but in `1.${n}` or `part_${n}` the zeros count.
        if not re.fullmatch(r"[\w.]", code[placeholder.start - 1 : placeholder.start]):
            numbers = [re.sub(r"^([-+]?)0+(?=[0-9])", r"\1", number) for number in numbers]
        return f"[{join_numbers(numbers)}]" if bracketed else join_numbers(numbers)

    return rewrite(code, as_data(scope, spell))


def rewrite(code: str, fill: Fill) -> str:
    return _Reader(code, fill).code(depth=0) if "${" in code else code


@dataclass
class _Literal:
    prefix: str
    quote: str
    # How many f-string fields it stands in.
    depth: int
    has_values: bool = False
    is_sum: bool = False

    @property
    def raw(self) -> bool:
        return "r" in self.prefix

    @property
    def formatted(self) -> bool:
        return "f" in self.prefix or "t" in self.prefix

    @property
    def opening(self) -> str:
        # A raw literal cannot hold every text, so one that takes a value stops being raw.
        return self.prefix.replace("r", "") + self.quote


class _Reader:
    def __init__(self, source: str, fill: Fill) -> None:
        self.source = source
        self.fill = fill
        self.position = 0

    def code(self, depth: int) -> str:
        """Read the whole source, or at a depth above 0 the expression of one f-string field."""
        pieces, brackets = [], 0
        while token := _CODE.match(self.source, self.position):
            text = token[0]
            if depth and not brackets and text in ("}", ":"):
                break
            self.position = token.end()
            if token["name"]:
                text = self.fill(Placeholder.of(token), False)
            elif token["quote"]:
                literal = _Literal((token["prefix"] or "").lower(), token["quote"], depth)
                text = self._literal(literal, token.start())
            else:
                brackets += (text in ("(", "[", "{")) - (text in (")", "]", "}"))
            pieces.append(text)
        return "".join(pieces)

    def _literal(self, literal: _Literal, start: int) -> str:
        body = self._text(literal, literal.depth, in_format=False)
        closed = self._take(literal.quote)
        if not literal.has_values:
            return self.source[start : self.position]
        text = literal.opening + body + closed
        if literal.is_sum:
            return f"({text})"
        # An empty value must not let `'${a}''b'` open a triple quote.
        return f"{text} " if self.source.startswith(literal.quote[0], self.position) else text

    def _text(self, literal: _Literal, depth: int, *, in_format: bool) -> str:
        """Read a literal's body, or the format of one of its fields, and respell it."""
        if depth > _MAX_NESTING:
            raise UnusableValue("The f-strings are nested too deeply.")
        pieces = []
        while not self.source.startswith(literal.quote, self.position):
            token = _TEXT.match(self.source, self.position)
            if not token or (in_format and token[0] == "}"):
                break
            text = token[0]
            if text in "\r\n" and len(literal.quote) == 1:
                break
            if literal.raw and text.startswith(r"\N"):
                text = "\\"
            self.position += len(text)
            if token["name"]:
                text = self._value(literal, Placeholder.of(token), in_format)
            elif text in "{}" and literal.formatted:
                if not in_format and self._take(text):
                    text *= 2
                elif text == "{":
                    text = self._field(literal, depth + 1)
            elif text[0] == "\\":
                text = _respell_escape(text, literal.raw)
            elif text == literal.quote[0] and not literal.depth:
                text = f"\\{text}"
            pieces.append(text)
        return "".join(pieces)

    def _field(self, literal: _Literal, depth: int) -> str:
        start = self.position
        text = self.code(depth)
        if self._take(":"):
            text += ":" + self._text(literal, depth, in_format=True)
        literal.has_values |= text != self.source[start : self.position]
        return "{" + text + self._take("}")

    def _value(self, literal: _Literal, placeholder: Placeholder, in_format: bool) -> str:
        literal.has_values = True
        text = self.fill(placeholder, True)
        is_bytes = "b" in literal.prefix
        if not literal.depth:
            return _escape(text, is_bytes, literal.formatted)
        if _PLAIN.fullmatch(text):
            return text
        if in_format:
            raise UnusableValue(f"{placeholder} cannot be the format of a nested f-string.")
        # Before 3.12 a field can hold no backslash, so the text is spelled by its character codes.
        literal.is_sum = True
        codes = list(text.encode()) if is_bytes else [ord(character) for character in text]
        pattern = f"{'b' * is_bytes}{literal.quote}%c{literal.quote}*{len(codes)}"
        return f"{literal.quote}+{pattern}%({','.join(map(str, codes))},)+{literal.opening}"

    def _take(self, text: str) -> str:
        if not self.source.startswith(text, self.position):
            return ""
        self.position += len(text)
        return text


def _respell_escape(text: str, raw: bool) -> str:
    """The same characters in a literal that is not raw, whatever comes after them."""
    if raw and text == "\\\n":
        # The line break is kept too, and continued, so that later lines keep their numbers.
        return r"\\\n" + text
    if raw or text == "\\":
        return r"\\" + _SHORT_ESCAPES.get(text[1:], text[1:])
    return f"\\{text[1:]:0>3}" if text[1] in "01234567" else text


def spellings(text: str) -> set[str]:
    """Each way in which a literal may come to hold the text."""
    return {_escape(text, *kind) for kind in ((False, False), (False, True), (True, False))}


def _escape(text: str, is_bytes: bool, formatted: bool) -> str:
    def spell(match: re.Match[str]) -> str:
        character = match[0]
        if character in _SHORT_ESCAPES:
            return _SHORT_ESCAPES[character]
        if is_bytes:
            return "".join(f"\\x{byte:02x}" for byte in character.encode())
        if character in "{}" and not formatted:
            return character
        return f"\\u{ord(character):04x}"

    return (_SPECIAL_IN_BYTES if is_bytes else _SPECIAL).sub(spell, text)
