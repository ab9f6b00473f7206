"""Tiled loops give the same results in lanes as in order."""

import numpy as np
import pytest

from tensoropt import parse
from tensoropt.execute.interpreter import tiles
from tensoropt.execute.interpreter.arrays import Array
from tensoropt.execute.interpreter.faults import UndefinedBehaviourError
from tensoropt.execute.interpreter.functions import functions_in
from tensoropt.execute.interpreter.machine import Machine

T = "tensor<70x64xi32>"
CONSTANTS = "\n".join(f"%c{it} = arith.constant {it} : index" for it in (0, 2, 4, 8, 16, 60, 64, 70))
ROWS = "%n = affine.min affine_map<(i) -> (8, 70 - i)>(%i)"

MATMUL = f"""%r = scf.for %i = %c0 to %c70 step %c8 iter_args(%p = %y) -> {T} {{
  %s = scf.for %j = %c0 to %c64 step %c16 iter_args(%q = %p) -> {T} {{
    %t = scf.for %k = %c0 to %c64 step %c16 iter_args(%u = %q) -> {T} {{
      {ROWS}
      %a = tensor.extract_slice %x[%i, %k] [%n, 16] [1, 1] : {T} to tensor<?x16xi32>
      %b = tensor.extract_slice %x[%k, %j] [16, 16] [1, 1] : {T} to tensor<16x16xi32>
      %c = tensor.extract_slice %u[%i, %j] [%n, 16] [1, 1] : {T} to tensor<?x16xi32>
      %m = linalg.matmul ins(%a, %b : tensor<?x16xi32>, tensor<16x16xi32>) outs(%c : tensor<?x16xi32>)
        -> tensor<?x16xi32>
      %v = tensor.insert_slice %m into %u[%i, %j] [%n, 16] [1, 1] : tensor<?x16xi32> into {T}
      scf.yield %v : {T}
    }}
    scf.yield %t : {T}
  }}
  scf.yield %s : {T}
}}"""

FORALL = f"""%r = scf.forall (%i, %j) = (0, 0) to (70, 64) step (8, 4) shared_outs(%p = %y) -> {T} {{
  {ROWS}
  %zero = arith.constant 7 : i32
  %a = tensor.extract_slice %x[%i, %j] [%n, 2] [1, 3] : {T} to tensor<?x2xi32>
  %b = tensor.pad %a low[0, 1] high[0, 0] {{
  ^bb0(%row: index, %column: index):
    tensor.yield %zero : i32
  }} : tensor<?x2xi32> to tensor<?x3xi32>
  scf.forall.in_parallel {{
    tensor.parallel_insert_slice %b into %p[%i, %j] [%n, 3] [1, 1] : tensor<?x3xi32> into {T}
  }}
}}"""


def strips(read_at="%i", rows=4, upper="%c60"):
    tile = f"tensor<{rows}x64xi32>"
    return f"""%r = scf.for %i = %c2 to {upper} step %c4 iter_args(%p = %y) -> {T} {{
      %before = arith.subi %i, %c2 : index
      %a = tensor.extract_slice %p[{read_at}, 0] [{rows}, 64] [1, 1] : {T} to {tile}
      %b = tensor.extract_slice %x[%i, 0] [{rows}, 64] [1, 1] : {T} to {tile}
      %c = linalg.add ins(%a, %b : {tile}, {tile}) outs(%a : {tile}) -> {tile}
      %v = tensor.insert_slice %c into %p[%i, 0] [{rows}, 64] [1, 1] : {tile} into {T}
      scf.yield %v : {T}
    }}"""


def run(body):
    program = parse(f"func.func @f(%x: {T}, %y: {T}) -> {T} {{\n{CONSTANTS}\n{body}\nreturn %r : {T}\n}}")
    machine = Machine(program)
    arguments = np.random.default_rng(0).integers(-99, 99, (2, 70, 64), np.int32)
    (result,) = machine.run(functions_in(program.root)["f"], [*map(Array, arguments)])
    return result.data, machine.ops_run


@pytest.mark.parametrize(
    ("body", "is_independent"),
    [
        pytest.param(MATMUL, True, id="nest with a partial tile"),
        pytest.param(FORALL, True, id="forall"),
        pytest.param(strips(), True, id="strips"),
        pytest.param(strips(rows=3), True, id="strips with gaps"),
        pytest.param(strips(rows=5), False, id="strips that overlap"),
        pytest.param(strips(read_at="%before"), False, id="reads the strip before"),
    ],
)
def test_lanes_give_the_results_of_running_in_order(monkeypatch, body, is_independent):
    at_once, few = run(body)
    monkeypatch.setattr(tiles, "_LEAST_ELEMENTS", 2**30)
    in_order, many = run(body)
    assert (at_once == in_order).all()
    assert (2 * few < many) == is_independent


def test_a_lane_out_of_bounds_is_reported_as_in_order():
    with pytest.raises(UndefinedBehaviourError, match="index 71 is out of bounds for dim 0"):
        run(
            strips(upper="%c70")
            .replace("%x[%i, 0]", "%x[%after, 0]")
            .replace("%before = arith.subi", "%after = arith.addi")
        )


def test_a_sum_of_products_that_is_too_small_for_blas_adds_in_order():
    type_ = "tensor<2x24x24xf32>"
    program = parse(f"""func.func @f(%a: {type_}, %b: {type_}, %c: {type_}) -> {type_} {{
      %r = linalg.batch_matmul ins(%a, %b : {type_}, {type_}) outs(%c : {type_}) -> {type_}
      return %r : {type_}
    }}""")
    a, b, sums = arguments = np.random.default_rng(0).standard_normal((3, 2, 24, 24), np.float32)
    (result,) = Machine(program).run(functions_in(program.root)["f"], [*map(Array, arguments)])
    for k in range(24):
        sums = sums + np.einsum("bi,bj->bij", a[:, :, k], b[:, k])
    assert (result.data == sums).all()
