"""Says what the parser expected, in MLIR's terms."""

from __future__ import annotations

from collections.abc import Mapping

from tensoropt.syntax.grammar import Stack
from tensoropt.syntax.lalr import END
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
    "ELEMENTS": "attribute value",
    "MAP": "'('",
    "TYPE": "non-function type",
    "LOCATION": "'loc'",
}
# Alternatives that MLIR has one name for.
_PHRASES = {
    "'(', '-', bare identifier or integer value": "affine expression",
    "'(', ':', '<', '[' or '{' to begin an attribute dictionary": "':' followed by operation type",
    "'}', bare identifier or string literal": "attribute name",
    "bare identifier or string literal": "attribute name",
    "floating point literal or integer value": "constant integer or floating point value",
    "'#'-identifier, 'callsite', 'fused', 'unknown' or string literal": "location instance",
}
_UNNAMED = {END, "LONG_LIST", "DIMENSION_LIST", "VECTOR_DIMENSION_LIST", "UNKNOWN_RANK"}
# What each token opens.
_CONTEXTS = {
    **{name: f"{name} type" for name in ("tensor", "memref", "vector", "tuple", "complex")},
    "loc": "location",
    "affine_map": "affine map",
    "affine_set": "integer set",
    "strided": "strided layout",
    "{": "attribute dictionary",
    **dict.fromkeys(("[", "dense", "sparse", "array", "dense_resource", "distinct"), ""),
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


def expectation(stack: Stack, values: list[object], wholes: Mapping[str, str]) -> str:
    """`wholes` has start rules by terminal: each is named in place of all the tokens that can begin it."""
    expected = set(stack.expected()) - _UNNAMED
    for terminal, rule in wholes.items():
        first = set(stack.grammar.begin(rule).expected())
        if first <= expected:
            return f"expected {_DESCRIPTIONS[terminal]}"
    literals = {terminal: text for text, terminal in stack.grammar.literals.items()}
    names = sorted(
        f"'{literals[it]}'" if it in literals else _DESCRIPTIONS.get(it, it.lower().replace("_", " "))
        for it in expected
    )
    if wholes and "'['" in names and "'true'" in names:
        return "expected element literal of primitive type"
    if len(names) == 2 and "','" in names and "']'" not in names:
        names.remove("','")  # Like MLIR, take the list to be over.
    *others, last = names or ["the end of the operation"]
    text = f"{', '.join(others)} or {last}" if others else last
    if text in _PHRASES:
        return f"expected {_PHRASES[text]}"
    contexts = [_CONTEXTS[it.text] for it in values if isinstance(it, Token) and it.text in _CONTEXTS]
    context = "file metadata" if "file metadata" in contexts else "".join(contexts[-1:])
    return f"expected {text} in {context}" if wholes and context else f"expected {text}"
