"""Says what the parser expected, in MLIR's terms."""

from __future__ import annotations

from collections.abc import Mapping

from lark.parsers.lalr_parser_state import ParserState

from tensoropt.syntax.grammar import END, Grammar
from tensoropt.syntax.lexer import Token

_DESCRIPTIONS = {
    "VALUE": "SSA operand",
    "WORD": "bare identifier",
    "FLOAT": "floating point literal",
    "INTEGER": "integer value",
    "STRING": "string literal",
    "SYMBOL": "'@'-identifier",
    "BLOCK": "block name",
    "HASH_ID": "'#'-identifier",
    "REGION": "'{' to begin a region",
    "DICTIONARY": "'{' to begin an attribute dictionary",
    "ATTRIBUTE": "attribute value",
    "TYPE": "non-function type",
    "LOCATION": "'loc'",
}
# Where a terminal is expected along with these, MLIR names the whole that they begin.
_WHOLES = {"'callsite'": "location instance", "'true'": "element literal of primitive type"}
_UNNAMED = {END, "LONG_LIST", "DIMENSION_LIST", "VECTOR_DIMENSION_LIST", "UNKNOWN_RANK"}
_CONTEXTS = {
    **{name: f"{name} type" for name in ("tensor", "memref", "vector", "tuple", "complex")},
    "loc": "location",
    "affine_map": "affine map",
    "affine_set": "integer set",
    "strided": "strided layout",
    "{": "attribute dictionary",
    "{-#": "file metadata",
}
# A mark that begins a token, standing alone.
_BROKEN_TOKENS = {
    '"': "expected '\"' in string literal",
    "@": "@ identifier expected to start with letter or '_'",
    "%": "invalid SSA name",
    "^": "invalid block name",
    "#": "invalid attribute name",
    "!": "invalid type identifier",
}


def lexical_fault(token: Token) -> str | None:
    """What is wrong with a token that can stand nowhere."""
    if token.kind != "PUNCTUATION" or token.text[0] in ":,()[]{}<>=+-*?|/" or token.text in ("...", "#-}"):
        return None
    return _BROKEN_TOKENS.get(token.text, "unexpected character")


def expectation(grammar: Grammar, state: ParserState[int], wholes: Mapping[str, str]) -> str:
    """`wholes` has start rules by terminal: each is named in place of all the tokens that can begin it."""
    expected = set(grammar.expected(state)) - _UNNAMED
    for terminal, rule in wholes.items():
        first = set(grammar.expected(grammar.begin(rule)))
        if first <= expected:
            return f"expected {_DESCRIPTIONS[terminal]}"
    literals = grammar.literal_texts
    names = sorted(
        f"'{literals[it]}'" if it in literals else _DESCRIPTIONS.get(it, it.lower().replace("_", " "))
        for it in expected
    )
    if wholes and (whole := next((_WHOLES[name] for name in names if name in _WHOLES), None)):
        return f"expected {whole}"
    *others, last = names or ["the end of the operation"]
    text = f"expected {', '.join(others)} or {last}" if others else f"expected {last}"
    contexts = [_CONTEXTS[it.text] for it in state.value_stack if isinstance(it, Token) and it.text in _CONTEXTS]
    return f"{text} in {contexts[-1]}" if wholes and contexts else text
