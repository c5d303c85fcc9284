"""Parses a script's bytes, and reports the encodings that the games cannot read."""

import codecs

from nutmaze.dialect import rules
from nutmaze.dialect.facts import Facts
from nutmaze.dialect.statements import parse
from nutmaze.games import Profile


def read_script(source: bytes, game: Profile) -> Facts:
    encoding = _wide_encoding(source)
    if encoding:
        facts = _parse_up_to_nul(
            source.decode(encoding, "replace").encode().replace(b"\0", b""), game
        )
        facts.report(1, rules.UTF_16, "the file is saved as UTF-16")
    else:
        facts = _parse_up_to_nul(source.removeprefix(codecs.BOM_UTF8), game)
        if source.startswith(codecs.BOM_UTF8):
            facts.report(1, rules.BOM, "the file starts with a UTF-8 byte order mark")
    return facts


def _wide_encoding(source: bytes) -> str | None:
    if source.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    zeros = [byte == 0 for byte in source[:4]]
    if zeros == [False, True, False, True]:
        return "utf-16-le"
    return "utf-16-be" if zeros == [True, False, True, False] else None


def _parse_up_to_nul(source: bytes, game: Profile) -> Facts:
    code, _, rest = source.partition(b"\0")
    facts = parse(code, game)
    if rest.strip(b"\0 \t\r\n"):
        facts.report(code.count(b"\n") + 1, rules.NUL_BYTE, "a NUL byte ends the script early")
    return facts
