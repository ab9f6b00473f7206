"""Text that means different things to different releases, through the Python API."""

import pytest

from tensoropt import MlirError, optimize, parse, to_text

TOP_LEVEL_DOT = """\
%x = arith.constant dense<true> : tensor<2xi1>
%zero = arith.constant dense<false> : tensor<i1>
%y = linalg.dot ins(%x, %x : tensor<2xi1>, tensor<2xi1>) outs(%zero : tensor<i1>) -> tensor<i1>
"""
TO_MEMREF = "%m = bufferization.to_memref %x : memref<?x?x?x?x?xf32>"  # Of 14 to 19.


def grouped(filter_sizes="?x?", extra=""):
    return f"""\
!t = tensor<?x?x?x?x?xf32>
!k = tensor<{filter_sizes}x?x?x?xf32>
func.func @f(%x: !t, %k: !k) -> !t {{
  %y = linalg.conv_2d_ngchw_fgchw ins(%x, %k : !t, !k) outs(%x : !t) -> !t
  {extra}
  return %y : !t
}}
"""


@pytest.mark.parametrize("release", [14, 16, 22])
@pytest.mark.parametrize(("text", "line"), [(TOP_LEVEL_DOT, 3), (grouped(), 4)], ids=["dot", "grouped"])
def test_a_target_needs_the_source_of_ambiguous_text(text, line, release):
    with pytest.raises(MlirError, match=rf"<string>:{line}:.*--source-release"):
        to_text(parse(text), release=release)


def test_the_source_release_decides():
    assert "arith.muli" in to_text(parse(TOP_LEVEL_DOT, source_release=14), release=22)
    assert "arith.andi" in to_text(parse(TOP_LEVEL_DOT, source_release=15), release=14)
    assert "ngchw_gfchw" in to_text(parse(grouped(), source_release=17), release=22)
    assert "ngchw_fgchw" in to_text(parse(grouped(), source_release=18), release=22)


def test_ambiguous_old_text_prints_but_is_not_rewritten():
    program = parse(grouped(extra=TO_MEMREF))
    assert "ngchw_fgchw" in to_text(program)
    with pytest.raises(MlirError, match="LLVM 15 to 19; say which with --source-release"):
        optimize(program, "linalg-generalize-named-ops")


def test_layouts_that_coincide_are_not_ambiguous():
    assert "ngchw_fgchw" in to_text(parse(grouped("1x1")), release=22)


def test_a_spelling_that_the_source_release_lacks_is_an_error():
    with pytest.raises(MlirError, match=r"<string>:5:.*but --source-release is 22"):
        parse(grouped(extra=TO_MEMREF), source_release=22)
    with pytest.raises(ValueError, match="source_release must be from 14 to 22"):
        parse("", source_release=13)
