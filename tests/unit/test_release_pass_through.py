"""An op in generic form that LLVM 22 refuses may be an old release's, if we do not know that op's history."""

import pytest

from tensoropt import MlirError, parse, to_text

SPLAT = '%v = "vector.splat"(%x) : (f32) -> vector<2xf32>'
DUMP = f""""builtin.module"() ({{
  %x = "other.value"() : () -> f32
  {SPLAT}
}}) : () -> ()"""


def function(*lines):
    return "\n".join(["func.func @f(%x: f32) {", *lines, "return", "}"])


@pytest.mark.parametrize(
    ("text", "source_release"), [(DUMP, None), (function("%y = math.abs %x : f32", SPLAT), None), (function(SPLAT), 19)]
)
def test_it_passes_through_where_the_text_may_be_old(text, source_release):
    assert '"vector.splat"(' in to_text(parse(text, allow_unregistered=True, source_release=source_release))


@pytest.mark.parametrize(("text", "source_release"), [(DUMP, 22), (function(SPLAT), None)])
def test_it_is_an_error_elsewhere(text, source_release):
    with pytest.raises(MlirError, match=r"unregistered operation 'vector\.splat' found in dialect"):
        parse(text, allow_unregistered=True, source_release=source_release)
