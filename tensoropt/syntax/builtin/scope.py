"""What the types, attributes and locations of one chunk may refer to."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from tensoropt.syntax.lexer import Token
from tensoropt.syntax.limits import Extents
from tensoropt.syntax.releases.used_features import UsedFeatures

if TYPE_CHECKING:
    from tensoropt.ir.affine.expressions import AffineExpr
    from tensoropt.ir.builtin.attributes import DistinctAttr


class AttributeScope:
    """The context of each rule of `attributes.lark`."""

    read_parametric: Callable[[Any, Token], Any]  # Reads a dialect's type or attribute. The parser provides it.

    def __init__(self) -> None:
        self.aliases: dict[str, Any] = {}  # With their `#` or `!`.
        self.awaited_locations: dict[str, int] = {}  # Aliases used before their definition, and where first.
        self.distinct: dict[int, DistinctAttr] = {}
        self.inlined_bodies: dict[str, str] = {}  # Of other dialects' types and attributes that mention aliases.
        self.inlined_length = 0
        self.used_features = UsedFeatures()
        self.extents = Extents()
        self.affine_inputs: dict[str, AffineExpr] = {}  # Of the map or set being read.
        self.dim_count = self.symbol_count = 0

    def alias(self, name: Token) -> Any:
        if name.text not in self.aliases:
            raise name.error(f"undefined symbol alias id '{name.text[1:]}'")
        return self.aliases[name.text]
