"""What the analysis of bounds proves, and what it must not."""

import pytest

from tensoropt import parse
from tensoropt.rewrite.bounds import is_at_most

CHAIN = "".join(f"%t{i + 1} = tensor.insert %c4 into %t{i}[%c0] : tensor<?xindex>\n" for i in range(100))


@pytest.mark.parametrize(
    ("holds", "first", "second"),
    [
        (True, "%c0", "tensor.dim %t100, %c0 : tensor<?xindex>"),
        (False, "%c0", "arith.addi %x, %c0 : index"),
        (True, "%c0", "affine.min affine_map<(i)[n] -> (4, n - i - 1)>(%i)[%x]"),
        (False, "%c4", "affine.min affine_map<(i)[n] -> (4, n - i)>(%i)[%x]"),
        (True, "%i", "affine.apply affine_map<()[n] -> (n ceildiv 4 * 4 - 4)>()[%x]"),
        (False, "%i", "affine.apply affine_map<()[n] -> (n floordiv 4 * 4 - 4)>()[%x]"),
        (False, "%x", "arith.addi %x, %c4 : index"),  # It may wrap.
        (True, "%x", "arith.addi %x, %c4 overflow<nsw> : index"),
        (True, "%c0", "arith.subi %x, %i : index"),
    ],
)
def test_is_at_most(holds, first, second):
    program = parse(f"""func.func @f(%x: index, %t0: tensor<?xindex>) {{
      %c0 = arith.constant 0 : index
      %c4 = arith.constant 4 : index
      {CHAIN}
      scf.for %i = %c0 to %x step %c4 {{
        %second = {second}
        %sum = arith.addi {first}, %second : index
      }}
      return
    }}""")
    pair = [op for op in program.root.walk() if op.name == "arith.addi"][-1]
    # Outside the loop, where nothing says that it has a trip.
    assert is_at_most(*pair.operands, at=program.root) == holds
