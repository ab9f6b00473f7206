"""What programs and threads share: interned objects, and tables that load on first use."""

import gc
import subprocess
import sys
import time
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest

from tensoropt import optimize, parse, parse_attribute, to_text
from tensoropt.ir.builtin.attributes import StringAttr

WEIGHTS = "dense<[1.25, 2.25, 3.25, 4321.25]> : tensor<4xf32>"
MODEL = f"""func.func @f() -> (tensor<2x2xf32>, tensor<1xi8>) {{
  %w = arith.constant {WEIGHTS}
  %n = arith.negf %w : tensor<4xf32>
  %e = tensor.expand_shape %n [[0, 1]] output_shape [2, 2] : tensor<4xf32> into tensor<2x2xf32>
  %r = arith.constant dense_resource<blob> : tensor<1xi8>
  return %e, %r : tensor<2x2xf32>, tensor<1xi8>
}}
{{-# dialect_resources: {{ builtin: {{ blob: "0x0100000007" }} }} #-}}
"""


@pytest.mark.parametrize("release", [19, 22])
def test_weights_are_freed_with_their_program(release):
    program = parse(MODEL)
    weights = parse_attribute(WEIGHTS)
    watched = [weights, weights.element(3), program.source, program.resources["dialect_resources"]["builtin"]["blob"]]
    assert "-4.321250e+03" in to_text(optimize(program, "symbol-dce", "canonicalize", "cse"), release=release)
    watched += [op.result.constant for op in program.root.walk() if op.is_constant]
    references = list(map(weakref.ref, watched))
    del program, weights, watched
    gc.collect()
    assert [reference() for reference in references] == [None] * 6


def test_what_is_in_use_stays_the_same_object():
    program = parse(MODEL)
    gc.collect()
    assert [*program.root.walk()][2].result.constant is parse_attribute(WEIGHTS)


class YieldingText(str):
    """Lets other threads run in the middle of each look-up."""

    def __hash__(self):
        time.sleep(0.01)
        return super().__hash__()


def test_threads_that_make_one_attribute_at_once_get_one_object():
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(StringAttr, [YieldingText("contested")] * 4))) == 1


THREADS = '''
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from tensoropt import optimize, parse, parse_attribute, to_text

def text(n):
    return f"""func.func @f(%x: tensor<{n}xf32>, %i: index) -> (tensor<{n}xf32>, index) {{
      %zero = arith.constant dense<-0.0> : tensor<{n}xf32>
      %y = arith.addf %x, %zero : tensor<{n}xf32>
      %z = linalg.add ins(%y, %y : tensor<{n}xf32>, tensor<{n}xf32>) outs(%y : tensor<{n}xf32>) -> tensor<{n}xf32>
      %j = affine.apply affine_map<(d0) -> (d0 * {n} + 1)>(%i)
      return %z, %j : tensor<{n}xf32>, index
    }}"""

def work(_):
    barrier.wait()
    texts = [to_text(optimize(parse(text(n)), "canonicalize", "cse")) for n in range(2, 20)]
    barrier.wait()
    values = [parse_attribute(f"[tensor<{n}xi{n}>, affine_map<(d0) -> (d0 mod {n})>]") for n in range(2, 300)]
    barrier.wait()
    return texts, values, {to_text(shared) for _ in range(30)}

shared = parse("func.func @f(%x: i1) -> i1 { return %x : i1 }")
barrier = Barrier(4, timeout=100)
sys.setswitchinterval(1e-6)
first, *others = ThreadPoolExecutor(4).map(work, range(4))
barrier = Barrier(1)
assert all(result == first for result in [*others, work(0)])
print(first[0][0])
'''


def test_threads_get_the_same_objects_and_results(command):
    """In a fresh process, so that they also race to load the dialects."""
    assert "linalg.add ins(%arg0, %arg0" in command(sys.executable, "-c", THREADS).stdout


def test_a_command_sweeps_away_what_is_unused_and_keeps_the_rest():
    code = """
import weakref
from tensoropt.ir.builtin.attributes import ArrayAttr, StringAttr
from tensoropt.ir.uniquer import keep_everything
keep_everything()
used, part = ArrayAttr([StringAttr("inside")]), weakref.ref(ArrayAttr([StringAttr("unused")]).elements[0])
assert part() is not None
for number in range(120_000):
    StringAttr(str(number))
print(part(), used is ArrayAttr([StringAttr("inside")]))
"""
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "None True\n"
