"""What the util dialect's ops do."""

from tensoropt.dialects.func.semantics import call
from tensoropt.dialects.util.ops import Call
from tensoropt.execute.interpreter.machine import semantics

semantics(Call, takes_lanes=True)(call)
