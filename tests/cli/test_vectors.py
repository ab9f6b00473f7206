"""Vectors in tensoropt-run and tensoropt-equiv. `tests/lit/vector/run.mlir` has the plain results of the ops."""

import pytest

PRELUDE = """
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %pad = arith.constant -1 : i32
  %t = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %v = arith.constant dense<[5, 6]> : vector<2xi32>
  %m = arith.constant dense<[true, false]> : vector<2xi1>
"""
STEPS = """
func.func @f(%x: vector<[2]xindex>) -> vector<[2]xindex> {
  %steps = vector.step : vector<[2]xindex>
  %sum = arith.addi %x, %steps : vector<[2]xindex>
  return %sum : vector<[2]xindex>
}
"""


def function(body, result):
    return f"func.func @f() -> {result} {{{PRELUDE}{body}\nreturn %r : {result}\n}}"


@pytest.fixture
def run(command):
    return lambda text, *flags, status=0: command("tensoropt-run", "-", *flags, text=text, status=status)


@pytest.fixture
def equiv(command, tmp_path):
    def compare(before, after, *flags, status=0):
        (path := tmp_path / "before.mlir").write_text(before)
        return command("tensoropt-equiv", str(path), "-", *flags, text=after, status=status)

    return compare


@pytest.mark.parametrize(("flags", "numbers"), [([], [10, 11, 12, 13]), (["--vscale=1"], [10, 11])])
def test_a_scalable_vector_passes_at_its_full_length(run, flags, numbers):
    type_ = f"vector<{len(numbers)}xindex>"
    assert run(STEPS, f"--input=dense<10> : {type_}", *flags).stdout == f"dense<{numbers}> : {type_}\n"


@pytest.mark.parametrize(
    ("body", "numbers"),
    [
        (
            "%r = vector.mask %m, %v { vector.transfer_read %t[%c3], %pad {in_bounds = [true]}"
            " : tensor<4xi32>, vector<2xi32> } : vector<2xi1> -> vector<2xi32>",
            [4, 6],
        ),
        (
            "%r = vector.mask %m { vector.outerproduct %v, %pad, %v : vector<2xi32>, i32 }"
            " : vector<2xi1> -> vector<2xi32>",
            [0, 6],
        ),
        (
            """%all = vector.transfer_read %t[%c0], %pad : tensor<4xi32>, vector<[4]xi32>
            %new = vector.scalable.insert %v, %all[6] : vector<2xi32> into vector<[4]xi32>
            %half = vector.scalable.extract %new[2] : vector<[2]xi32> from vector<[4]xi32>
            %r = vector.scalable.extract %half[2] : vector<2xi32> from vector<[2]xi32>""",
            [5, 6],
        ),
        (
            """%none = vector.create_mask %c0 : vector<i1>
            %true = arith.constant true
            %all = vector.insert %true, %none[] : i1 into vector<i1>
            %both = vector.broadcast %all : vector<i1> to vector<2xi1>
            %r = arith.extui %both : vector<2xi1> to vector<2xi32>""",
            1,
        ),
        (
            """%b = memref.alloca() : memref<3x2xi32>
            %rows = vector.type_cast %b : memref<3x2xi32> to memref<3xvector<2xi32>>
            %c2 = arith.constant 2 : index
            vector.store %v, %rows[%c2] : memref<3xvector<2xi32>>, vector<2xi32>
            %r = vector.load %b[%c2, %c0] : memref<3x2xi32>, vector<2xi32>""",
            [5, 6],
        ),
        (
            """%scaled = linalg.map ins(%t : tensor<4xi32>) outs(%t : tensor<4xi32>) (%x: i32, %out: i32) {
              %both = vector.broadcast %x : i32 to vector<2xi32>
              %products = arith.muli %both, %v : vector<2xi32>
              %sum = vector.reduction <add>, %products : vector<2xi32> into i32
              linalg.yield %sum : i32
            }
            %r = vector.transfer_read %scaled[%c3], %pad : tensor<4xi32>, vector<2xi32>""",
            [44, -1],
        ),
    ],
)
def test_results(run, body, numbers):
    assert run(function(body, "vector<2xi32>")).stdout == f"dense<{numbers}> : vector<2xi32>\n"


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        (
            "%r = vector.transfer_read %t[%c3], %pad {in_bounds = [true]} : tensor<4xi32>, vector<2xi32>",
            "index 4 is out of bounds for dim 0, of size 4",
        ),
        (
            "%r = vector.gather %t[%c0][%v], %m, %v"
            " : tensor<4xi32>, vector<2xi32>, vector<2xi1>, vector<2xi32> into vector<2xi32>",
            "index 5 is out of bounds for dim 0, of size 4",
        ),
        ("%r = vector.insert %pad, %v[%c3] : i32 into vector<2xi32>", "result 0 is poison in 2 of 2 elements"),
        ("%r = vector.shuffle %v, %v [0, -1] : vector<2xi32>, vector<2xi32>", "result 0 is poison in 1 of 2 elements"),
    ],
)
def test_faults(run, body, fault):
    assert fault in run(function(body, "vector<2xi32>"), status=1).stderr


def test_a_verdict_names_its_vscale(equiv):
    scaled = function("%r = vector.vscale", "index")
    one = function("%r = arith.constant 1 : index", "index")
    assert "at vscale 1" in equiv(scaled, one, "--vscale=1").stdout
    done = equiv(scaled, one, status=1)
    assert "result 0 is 2 before and 1 after" in done.stdout
    assert "--vscale=2" in done.stdout


def test_what_is_printed_counts(equiv):
    text = "func.func @f(%x: vector<2xf32>, %y: vector<2xf32>) {\n vector.print %x : vector<2xf32>\n return\n}"
    assert "no difference" in equiv(text, text).stdout
    assert "a printed value at [0]" in equiv(text, text.replace("print %x", "print %y"), status=1).stdout
    assert "it prints" in equiv(text, text.replace("vector.print", "//"), status=1).stdout


def test_a_sum_of_several_dims_has_no_order(equiv):
    text = """func.func @f(%x: vector<3x5xf32>, %acc: f32) -> f32 {
      %y = vector.transpose %x, [1, 0] : vector<3x5xf32> to vector<5x3xf32>
      %r = vector.multi_reduction <add>, %x, %acc [0, 1] : vector<3x5xf32> to f32
      return %r : f32
    }"""
    done = equiv(text, text.replace("%x, %acc [0, 1] : vector<3x5", "%y, %acc [0, 1] : vector<5x3"), "--inputs=10")
    assert "allowing for summation order" in done.stdout
