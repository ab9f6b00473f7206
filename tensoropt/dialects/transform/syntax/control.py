"""Reads and prints sequences."""

from __future__ import annotations

from tensoropt.dialects.func import syntax as func
from tensoropt.dialects.transform.ops.control import NamedSequence
from tensoropt.dialects.transform.syntax.base import SYNTAX

SYNTAX.reads(NamedSequence)(func.function)
SYNTAX.prints(NamedSequence)(func.print_function)
