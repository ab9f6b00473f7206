"""The named ops that are rows of a table, and the elementwise ones."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import ClassVar, Self, TypeVar

from tensoropt.dialects.linalg.ops import bodies
from tensoropt.dialects.linalg.ops.bodies import Formula, Named
from tensoropt.dialects.linalg.ops.scalars import ARITIES, ELEMENTWISE_KIND, TRUNK_UNARY, TYPE_FN, UNARY
from tensoropt.dialects.linalg.ops.structured import INDEXING_MAPS, PARALLEL, REDUCTION, Structured, WithOperandGroups
from tensoropt.ir.affine.expressions import AffineExpr, DimExpr
from tensoropt.ir.affine.maps import AffineMap
from tensoropt.ir.builtin.attributes import Attribute, DictionaryAttr, IntegerAttr
from tensoropt.ir.builtin.elements import DenseElementsAttr
from tensoropt.ir.builtin.enums import EnumAttr
from tensoropt.ir.builtin.types import I64, RankedTensorType, ShapedType
from tensoropt.ir.declarations.constraints import AttrConstraint, case_of
from tensoropt.ir.declarations.fields import OptionalProperty, Property
from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.forms import SEGMENT_SIZES, per_form
from tensoropt.ir.registry import DEFERRED_OPS, op_kinds_of
from tensoropt.ir.traits import ReleaseDependent
from tensoropt.ir.values import Value
from tensoropt.shapes.loops import Maps

_Kind = TypeVar("_Kind", bound=Structured)

MEMOIZED_MAPS = "linalg.memoized_indexing_maps"
# What the memoized maps of these ops hold only in old releases.
FORMER_MAPS = {"linalg.conv_2d_ngchw_fgchw": "-> (d1, d2, d5, d6, d7)", "linalg.conv_3d_ncdhw_fcdhw": "-> (d0, d8, "}


def _enum_description(case_count: int) -> str:
    return f"allowed 32-bit signless integer cases: {', '.join(map(str, range(case_count)))}"


class WithCast(Named):
    """Casts its inputs to the output's element type, as signed numbers unless `cast` says otherwise."""

    cast = OptionalProperty(case_of(_enum_description(2), TYPE_FN), implied="cast_signed")

    @property
    def casts_unsigned(self) -> bool:
        # The body is built before the property is verified.
        return self.properties.get("cast") is TYPE_FN.of("cast_unsigned")


class _Parallel(Named, WithOperandGroups):
    """Has a parallel loop for each dim of its output."""

    @per_form
    def iterator_types(self) -> tuple[str, ...]:
        return (PARALLEL,) * len(self.shapes[len(self.inputs)]) if self.outputs else ()


class Pointwise(_Parallel):
    """Reads each operand at the output's indices, or whole if it has no dims."""

    @per_form
    def indexing_maps(self) -> Maps:
        rank = len(self.iterator_types)
        return tuple([AffineMap.projection(rank, range(rank if shape else 0)) for shape in self.shapes])


class _OneToOne(Pointwise):
    input_count = 1

    def verify(self) -> None:
        if len(self.inputs) != 1 or len(self.outputs) != 1:
            raise MlirError("expected op with 1 input and 1 output", self)


class Fill(_OneToOne, ReleaseDependent):
    name = "linalg.fill"
    formula = staticmethod(bodies.first_input)

    @classmethod
    def of(cls, value: Value, init: Value) -> Self:
        return cls.with_body(value, init)

    @property
    def value(self) -> Value:
        return self.operands[0]

    @property
    def output(self) -> Value:
        return self.operands[1]

    def shows_other_release(self) -> bool:
        return SEGMENT_SIZES not in self.properties

    def verify(self) -> None:
        super().verify()
        value, output = self.operand_types
        if self.scalar_types[0] is not value:
            raise MlirError("expected op with scalar input", self)
        assert isinstance(output, ShapedType)
        if value is not output.element:
            raise self.error(f"expected fill value type ('{value}') to match output element type ('{output.element}')")


class Copy(WithCast, _OneToOne):
    name = "linalg.copy"
    formula = staticmethod(bodies.cast_input)

    @classmethod
    def of(cls, input_: Value, init: Value, cast: str | None = None) -> Self:
        return cls.with_body(input_, init, cast=cast)


class Elementwise(_Parallel, ReleaseDependent):
    name = "linalg.elementwise"

    kind = Property(case_of(_enum_description(len(ARITIES)), ELEMENTWISE_KIND))
    indexing_maps = Property(INDEXING_MAPS, default=())

    @property
    def formula(self) -> Formula:
        return bodies.elementwise(self.kind)

    @property
    def input_count(self) -> int:
        return ARITIES.get(self.kind, 1)

    def shows_other_release(self) -> bool:
        kind = self.properties.get("kind")
        return isinstance(kind, EnumAttr) and kind.enumeration is ELEMENTWISE_KIND and kind.text in TRUNK_UNARY


class Subscripted(Named, WithOperandGroups, ReleaseDependent):
    """An op whose loops and maps follow from `subscripts`, such as `mnk: mk kn mn`.

    That is a letter for each loop, then the letters that index each operand, with `-` for a scalar. The loops that
    do not index the last operand, the output, are reductions. A capital letter slides a window over the first
    operand: with a loop `H`, its index `h` stands for `h * stride + H * dilation`.
    """

    subscripts: ClassVar[str]

    @property
    def input_count(self) -> int:
        return self.subscripts.count(" ") - 1

    @per_form
    def iterator_types(self) -> tuple[str, ...]:
        loops, *_, output = self.subscripts.replace(":", "").split()
        return tuple([PARALLEL if loop in output else REDUCTION for loop in loops])

    def may_have_meant_otherwise(self, is_custom: bool) -> bool:
        return is_custom and self.ors_booleans


def window_count(subscripts: str) -> int:
    return sum(map(str.isupper, subscripts.partition(":")[0]))


@cache
def decode_maps(subscripts: str, strides: tuple[int, ...] = (), dilations: tuple[int, ...] = ()) -> Maps:
    loops, first, *others = subscripts.replace(":", "").split()
    dims: dict[str, AffineExpr] = {loop: DimExpr(position) for position, loop in enumerate(loops)}
    windows = [loop for loop in loops if loop.isupper()]
    ones = (1,) * len(windows)
    sliding = {
        window.lower(): dims[window.lower()] * stride + dims[window] * dilation
        for window, stride, dilation in zip(windows, strides or ones, dilations or ones, strict=True)
    }
    operands = [(first, dims | sliding), *((letters, dims) for letters in others)]
    return tuple([AffineMap(len(loops), 0, [exprs[it] for it in letters.strip("-")]) for letters, exprs in operands])


class Tabulated(Subscripted):
    """A named op whose maps are fixed. mlir-opt notes them in an attribute, which the generic form shows."""

    has_implied_attributes = True

    @per_form
    def indexing_maps(self) -> Maps:
        return decode_maps(self.subscripts)

    def add_implied_attributes(self) -> None:
        self.set_attributes(self._attributes_with_maps)

    @per_form
    def _attributes_with_maps(self) -> DictionaryAttr:
        given = [(field, self.properties[key]) for key, field in self.property_fields.items() if key in self.properties]
        if not all(field.constraint.accepts(value) for field, value in given):
            return self.attributes  # The verifier will refuse the op.
        return DictionaryAttr({MEMOIZED_MAPS: self._encoded_maps, **self.attributes.entries})

    @per_form
    def _encoded_maps(self) -> Attribute:
        return INDEXING_MAPS.encode(self.indexing_maps)

    def verify_in_context(self) -> None:
        maps = self._encoded_maps
        if self.attributes.entries.get(MEMOIZED_MAPS, maps) is not maps:
            raise self.error(f"expected '{MEMOIZED_MAPS}' to hold its own indexing maps, {maps}")


class FillRng2D(Tabulated):
    name = "linalg.fill_rng_2d"
    subscripts = "mn: - - - mn"
    formula = staticmethod(bodies.uniform_random)


class Convolution(Tabulated):
    """A convolution or a pooling."""

    def verify(self) -> None:
        if len(self.inputs) < 2 or len(self.outputs) != 1:
            raise MlirError("expected op with 2 inputs and 1 output", self)


def _steps(rank: int) -> AttrConstraint[tuple[int, ...]]:
    return AttrConstraint(
        f"64-bit signless int elements attribute of shape [{rank}]",
        lambda it: isinstance(it, DenseElementsAttr) and it.type.element is I64 and it.type.shape == (rank,),
        lambda it: tuple([it.element(position).value for position in range(rank)]),
        lambda steps: DenseElementsAttr.of([IntegerAttr(step, I64) for step in steps], RankedTensorType([rank], I64)),
    )


class StridedConvolution(Convolution):
    """A convolution with strides and dilations: one of each for each window dim, 1 by default."""

    strides: OptionalProperty[tuple[int, ...]]
    dilations: OptionalProperty[tuple[int, ...]]

    @per_form
    def indexing_maps(self) -> Maps:
        return decode_maps(self.subscripts, self.strides or (), self.dilations or ())

    def shows_other_release(self) -> bool:
        return self.name in FORMER_MAPS and FORMER_MAPS[self.name] in str(self.attributes.entries.get(MEMOIZED_MAPS))

    def may_have_meant_otherwise(self, is_custom: bool) -> bool:
        return self.name == "linalg.conv_2d_ngchw_fgchw" or super().may_have_meant_otherwise(is_custom)

    def verify(self) -> None:
        super().verify()
        if (0, 0) in zip(self.strides or (), self.dilations or (), strict=False):
            raise MlirError("unexpected input index map for convolutions", self)
        if 0 in (self.strides or ()) or 0 in (self.dilations or ()):
            raise MlirError("unexpected loop dimension for convolution op", self)


def define(base: type[Named], mnemonic: str, formula: Formula, **members: object) -> None:
    """Declares the op `linalg.<mnemonic>`, as a subclass of `base`."""
    _defer(lambda: base, mnemonic, formula, members)


def _defer(base: Callable[[], type[Named]], mnemonic: str, formula: Formula, members: dict[str, object]) -> None:
    name = f"linalg.{mnemonic}"
    members.update(name=name, formula=staticmethod(formula))
    DEFERRED_OPS[name] = lambda: type(mnemonic.title().replace("_", ""), (base(),), members)


def kinds_of(base: type[_Kind]) -> list[type[_Kind]]:
    """The dialect's ops that derive from it."""
    return [kind for kind in op_kinds_of("linalg") if issubclass(kind, base)]


def with_zero_points(subscripts: str) -> str:
    """A quantized op takes one for each input, before the output."""
    return " - - ".join(subscripts.rsplit(" ", 1))


POINTWISE_FUNCTIONS = {
    name: name for name in (*UNARY, "add", "sub", "mul", "div", "div_unsigned", "powf", "select")
} | {
    "max": "max_signed",
    "min": "min_signed",
}
_PLAIN_CONVOLUTIONS = {
    "conv_1d": "wW: w W w",
    "conv_2d": "hwHW: hw HW hw",
    "conv_3d": "dhwDHW: dhw DHW dhw",
}
# Batch n, group g, channel c, filter f and channel multiplier m.
_CONVOLUTIONS = {
    "conv_1d_nwc_wcf": "nwfWc: nwc Wcf nwf",
    "conv_1d_ncw_fcw": "nfwcW: ncw fcW nfw",
    "conv_2d_nhwc_hwcf": "nhwfHWc: nhwc HWcf nhwf",
    "conv_2d_nhwc_fhwc": "nhwfHWc: nhwc fHWc nhwf",
    "conv_2d_nchw_fchw": "nfhwcHW: nchw fcHW nfhw",
    "conv_2d_ngchw_fgchw": "ngfhwcHW: ngchw fgcHW ngfhw",
    "conv_2d_ngchw_gfchw": "ngfhwcHW: ngchw gfcHW ngfhw",
    "conv_2d_nhwgc_gfhwc": "nhwgfHWc: nhwgc gfHWc nhwgf",
    "conv_3d_ndhwc_dhwcf": "ndhwfDHWc: ndhwc DHWcf ndhwf",
    "conv_3d_ncdhw_fcdhw": "nfdhwcDHW: ncdhw fcDHW nfdhw",
    "depthwise_conv_1d_nwc_wc": "nwcW: nwc Wc nwc",
    "depthwise_conv_1d_ncw_cw": "nwcW: ncw cW ncw",
    "depthwise_conv_1d_nwc_wcm": "nwcmW: nwc Wcm nwcm",
    "depthwise_conv_2d_nhwc_hwc": "nhwcHW: nhwc HWc nhwc",
    "depthwise_conv_2d_nchw_chw": "nhwcHW: nchw cHW nchw",
    "depthwise_conv_2d_nhwc_hwcm": "nhwcmHW: nhwc HWcm nhwcm",
    "depthwise_conv_3d_ndhwc_dhwc": "ndhwDHWc: ndhwc DHWc ndhwc",
    "depthwise_conv_3d_ncdhw_cdhw": "ndhwDHWc: ncdhw cDHW ncdhw",
    "depthwise_conv_3d_ndhwc_dhwcm": "ndhwmDHWc: ndhwc DHWcm ndhwcm",
}
# Each of these also has a quantized twin, whose name ends in `_q`.
_QUANTIZED_CONVOLUTIONS = (
    "conv_2d_nhwc_hwcf",
    "conv_2d_nhwc_fhwc",
    "conv_2d_nchw_fchw",
    "conv_2d_ngchw_gfchw",
    "conv_2d_nhwgc_gfhwc",
    "conv_3d_ndhwc_dhwcf",
    "depthwise_conv_2d_nhwc_hwc",
    "depthwise_conv_2d_nhwc_hwcm",
)
# `pooling_<layout>_<reduction>`. The second input only gives the window's shape.
_POOLINGS = {
    "nwc": ("nwcW: nwc W nwc", "sum max min max_unsigned min_unsigned"),
    "ncw": ("ncwW: ncw W ncw", "sum max"),
    "nhwc": ("nhwcHW: nhwc HW nhwc", "sum max min max_unsigned min_unsigned"),
    "nchw": ("nchwHW: nchw HW nchw", "sum max"),
    "ndhwc": ("ndhwcDHW: ndhwc DHW ndhwc", "sum max min"),
}


@cache
def _strided_base(rank: int) -> type[Named]:
    steps = {name: OptionalProperty(_steps(rank)) for name in ("strides", "dilations")}
    return type(f"StridedConvolution{rank}D", (StridedConvolution,), steps)


def _define_strided(mnemonic: str, formula: Formula, subscripts: str, **members: object) -> None:
    _defer(lambda: _strided_base(window_count(subscripts)), mnemonic, formula, {"subscripts": subscripts, **members})


def _define_rows() -> None:
    for mnemonic, function in POINTWISE_FUNCTIONS.items():
        define(Pointwise, mnemonic, bodies.elementwise(function), input_count=ARITIES[function])
    for mnemonic, subscripts in _PLAIN_CONVOLUTIONS.items():
        define(Convolution, mnemonic, bodies.multiply_add, subscripts=subscripts)
    for mnemonic, subscripts in _CONVOLUTIONS.items():
        _define_strided(mnemonic, bodies.multiply_add, subscripts)
    for mnemonic in _QUANTIZED_CONVOLUTIONS:
        _define_strided(f"{mnemonic}_q", bodies.quantized_multiply_add, with_zero_points(_CONVOLUTIONS[mnemonic]))
    for layout, (subscripts, reductions) in _POOLINGS.items():
        for reduction in reductions.split():
            formula = bodies.pool("add" if reduction == "sum" else POINTWISE_FUNCTIONS.get(reduction, reduction))
            is_unsigned = reduction.endswith("unsigned")
            _define_strided(f"pooling_{layout}_{reduction}", formula, subscripts, casts_unsigned=is_unsigned)


_define_rows()
