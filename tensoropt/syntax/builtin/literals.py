"""The value that a number in the text has in a given type."""

from __future__ import annotations

from typing import NamedTuple

from tensoropt.ir.builtin.types import FloatType, IndexType, IntegerType
from tensoropt.ir.builtin.wide_integers import from_digits
from tensoropt.syntax.lexer import Token, integer_value
from tensoropt.syntax.limits import MAX_LITERAL_LENGTH


class Literal(NamedTuple):
    """A number, `true`, `false` or a string."""

    is_negative: bool
    token: Token

    @property
    def is_boolean(self) -> bool:
        return self.token.kind == "WORD"


def fits(value: int, type_: IntegerType | IndexType) -> bool:
    """A signless type takes both the signed and the unsigned reading of its bits."""
    if value < 0 or (value and (type_.signedness == "s" or isinstance(type_, IndexType))):
        return max(value, ~value).bit_length() < type_.width
    return value.bit_length() <= type_.width


def integer_in(literal: Literal, type_: IntegerType | IndexType, complaint: str) -> int:
    is_negative, token = literal
    if token.kind == "INTEGER":
        value = -_magnitude(token, type_.width) if is_negative else _magnitude(token, type_.width)
        if fits(value, type_) and (value or not is_negative):  # MLIR has no integer `-0`.
            return value
    raise token.error(complaint)


def _magnitude(token: Token, width: int) -> int:
    """A literal may be as long as its type's values need. A digit stands for more than 3 bits."""
    text = token.text
    if MAX_LITERAL_LENGTH < len(text) <= width // 3:
        return int(text, 16) if text.startswith("0x") else from_digits(text)
    return integer_value(token)


def float_bits(literal: Literal, type_: FloatType) -> int:
    """Like MLIR, it reads a decimal as an f64 first. A hex literal gives the bits themselves."""
    is_negative, token = literal
    if token.kind == "FLOAT":
        if is_negative and not type_.format.sign_bit:
            raise token.error(f"'{type_}' has no negative values")
        return type_.format.from_float(-float(token.text) if is_negative else float(token.text))
    if token.kind != "INTEGER":
        raise token.error("expected floating point literal")
    if not token.text.startswith("0x"):
        error = token.error("unexpected decimal integer literal for a floating point value")
        raise error.with_note("add a trailing dot to make the literal a float")
    if is_negative:
        raise token.error("hexadecimal float literal should not have a leading minus")
    bits = integer_value(token)
    if bits >> type_.width:
        raise token.error("hexadecimal float constant out of range for type")
    return bits
