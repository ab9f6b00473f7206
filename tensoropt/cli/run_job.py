"""One run of `tensoropt-run`. Unlike the command's own module, this needs NumPy."""

from __future__ import annotations

import io
import sys
import zipfile
import zlib
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import click
import numpy as np

from tensoropt.cli import console
from tensoropt.cli.files import read_bytes, write_bytes, write_text
from tensoropt.cli.programs import function_named, read_program, reporting_in
from tensoropt.execute.equivalence.search import InputSearch
from tensoropt.execute.equivalence.structure import with_callees
from tensoropt.execute.equivalence.thresholds import Thresholds
from tensoropt.execute.interpreter import complexes, floats, literals
from tensoropt.execute.interpreter.arrays import FLAW_NAMES, Array, Data, compact, is_viewable, stored_count
from tensoropt.execute.interpreter.faults import RunError, UnsupportedError, print_shape
from tensoropt.execute.interpreter.functions import functions_in, input_types, output_types, signature, signature_fault
from tensoropt.execute.interpreter.machine import Machine
from tensoropt.execute.interpreter.weights import Weights, number_elided
from tensoropt.ir.builtin.attributes import ArrayAttr, TypedAttr
from tensoropt.ir.builtin.types import (
    ComplexType,
    FloatType,
    RankedTensorType,
    RankedType,
    ShapedType,
    TensorType,
    Type,
    VectorType,
    are_compatible_shapes,
    element_type_of,
)
from tensoropt.ir.diagnostics import Diagnostic, MlirError
from tensoropt.ir.operation import Operation
from tensoropt.ir.program import Program
from tensoropt.ir.symbols import symbol_visibility
from tensoropt.syntax.reading.fragments import read_attribute

_MOST_SHOWN, _FIRST_SHOWN = 1000, 6  # Elements of a result on a terminal, and of one that has more.


class _Saved(NamedTuple):
    path: str
    data: Data


def run_function(
    file: str,
    *,
    entry: str | None,
    inputs: Sequence[str],
    archive: str | None,
    output: str | None,
    random_inputs: bool,
    strided_inputs: bool,
    random_weights: bool,
    seed: int,
    vscale: int,
    source_release: int | None,
) -> int:
    program = read_program(file, 1, source_release)
    name, function = _entry(program, entry)
    type_ = signature(function)
    with reporting_in(program.source, 1):
        if fault := signature_fault(function):
            raise function.error(f"cannot be run: {fault}")
    saved = {} if archive is None else _load_archive(archive, len(type_.inputs))
    count = len(saved) + len(inputs)
    if count > len(type_.inputs) or (count < len(type_.inputs) and not random_inputs):
        hint = "; --random-inputs chooses the rest" * (count < len(type_.inputs))
        raise click.UsageError(f"@{name} has type '{type_}', but the number of inputs is {count}{hint}")
    unsaved = [it for it in range(len(type_.inputs)) if it not in saved]
    sources: dict[int, str | _Saved] = {**saved, **dict(zip(unsaved, inputs, strict=False))}
    machine = Machine(program, Weights(seed if random_weights else None))
    machine.weight_numbers = number_elided(with_callees(function), program)
    machine.leaves_gaps, machine.vscale = strided_inputs, vscale
    types, outputs = input_types(function, vscale), output_types(function, vscale)
    with np.errstate(all="ignore"):
        given = {it: _argument(sources[it], it, types[it]) for it in sorted(sources)}
        with reporting_in(program.source, 1):
            results = [*zip(_results(machine, function, given, seed), outputs.values(), strict=True)]
            for what, (value, _) in zip(outputs, results, strict=True):
                if value.data.size > machine.most_elements and (output or stored_count(value.data) > 1):
                    raise function.error(f"{what} is too large to write, at {print_shape(value.shape)}")
        write_text("-", [*map(str, machine.printed)])
        if output is None:
            show = _summary if sys.stdout is not None and sys.stdout.isatty() else literals.print
            write_text("-", [f"{show(*result)}\n" for result in results])
        else:
            _save(output, results)
    flaws = [message for what, (value, _) in zip(outputs, results, strict=True) for message in _flaws(what, value)]
    for message in flaws:
        console.report(Diagnostic("error", message, function), program.source)
    return int(bool(flaws))


def _entry(program: Program, name: str | None) -> tuple[str, Operation]:
    functions = functions_in(program.root)
    if name is None:
        public = [name for name, function in functions.items() if symbol_visibility(function) == "public"]
        if len(public) != 1:
            choices = ", ".join(f"@{name}" for name in public or functions)
            raise click.UsageError(f"--entry must name one of {choices}" if choices else "there is no function to run")
        name = public[0]
    name = function_named(name, functions)
    return name, functions[name]


def _argument(source: str | _Saved, position: int, type_: Type) -> Array:
    try:
        if isinstance(source, str) and source.startswith("@"):
            source = _load(source[1:])
        value = _read_literal(source, type_) if isinstance(source, str) else _converted(source, type_)
    except MlirError as error:
        raise click.UsageError(f"input {position}: {error}") from None
    shape = type_.shape if isinstance(type_, RankedType) else value.shape if isinstance(type_, TensorType) else ()
    if not are_compatible_shapes(value.shape, shape):
        raise click.UsageError(f"input {position}: shape {print_shape(value.shape)} does not fit '{type_}'")
    return value


def _read_literal(text: str, type_: Type) -> Array:
    literal = read_attribute(text)
    if isinstance(type_, ComplexType):
        parts = literal.elements if isinstance(literal, ArrayAttr) else ()
        if [getattr(part, "type", None) for part in parts] != [type_.element] * 2:
            raise MlirError(
                f"expected a literal of type '{type_}', as [real : {type_.element}, imaginary : {type_.element}]"
            )
        return literals.from_attribute(literal)
    if not isinstance(literal, TypedAttr):
        raise MlirError(f"expected a literal of type '{type_}'")
    have = literal.type
    is_array = isinstance(have, RankedTensorType | VectorType) and is_viewable(have.shape)
    scalar = element_type_of(have) if is_array else have
    if scalar is not element_type_of(type_) or is_array != isinstance(type_, ShapedType):
        raise MlirError(f"expected a literal of type '{type_}', but got '{literal.type}'")
    return literals.from_attribute(literal)


def _load(path: str) -> _Saved:
    try:
        return _Saved(path, np.lib.format.read_array(io.BytesIO(read_bytes(path))))
    except (ValueError, MemoryError) as error:
        raise MlirError(f"cannot read '{path}' as a .npy file: {error}") from None


def _load_archive(path: str, count: int) -> dict[int, _Saved]:
    """By position, for a function of so many arguments."""
    positions = {f"input{it}.npy": it for it in range(count)}
    try:
        with zipfile.ZipFile(io.BytesIO(read_bytes(path))) as archive:
            if strays := [it.removesuffix(".npy") for it in archive.namelist() if it not in positions]:
                wanted = f"they are named input0 to input{count - 1}" if count else "there are none"
                raise click.UsageError(f"'{strays[0]}' in '{path}' is not an argument: {wanted}")
            return {
                positions[it]: _Saved(path, np.lib.format.read_array(archive.open(it))) for it in archive.namelist()
            }
    except (ValueError, MemoryError, RuntimeError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        raise click.UsageError(f"cannot read '{path}' as a .npz file: {error}") from None


def _converted(saved: _Saved, type_: Type) -> Array:
    path, data = saved
    value = literals.from_numpy(data, type_)
    if value is None:
        raise MlirError(f"'{element_type_of(type_)}' cannot hold the {data.dtype} elements of '{path}' exactly")
    return value


def _results(machine: Machine, function: Operation, given: Mapping[int, Array], seed: int) -> list[Array]:
    """With arguments left to choose, those of the first choice on which the function returns."""
    if len(given) == len(signature(function).inputs):
        return machine.run(function, [*given.values()])
    for trial in InputSearch(machine, function, seed, Thresholds(with_callees(function)), given, tame=True).trials():
        if not isinstance(outcome := trial.outcome, RunError):
            return outcome
        if isinstance(outcome, UnsupportedError):
            raise outcome
    assert isinstance(outcome, RunError)
    raise outcome.with_note("--random-inputs found no arguments on which this function returns", function)


def _summary(value: Array, type_: Type) -> str:
    """Its literal, or if that would fill the screen, its first elements and its range."""
    if value.data.size <= _MOST_SHOWN or stored_count(value.data) == 1:
        return literals.print(value, type_)
    scalar = literals.scalar_of(type_)
    scalars = (complexes.split(value) if complexes.is_complex(type_) else value).data
    first = [literals.print_element(scalars.flat[it : it + 1].reshape(()), scalar) for it in range(_FIRST_SHOWN)]
    numbers = floats.as_doubles(floats.numbers(scalars, scalar) if isinstance(scalar, FloatType) else scalars)
    finite = numbers[np.isfinite(numbers)]
    facts = [f"min {finite.min():.6g}", f"max {finite.max():.6g}", f"mean {finite.mean():.6g}"] if finite.size else []
    facts += [f"{numbers.size - finite.size} not finite"] * (finite.size < numbers.size)
    shaped = RankedTensorType(value.shape, element_type_of(type_))
    return f"{shaped}: {', '.join(first)}, ...\n  {', '.join(facts)}; a pipe or --output gets every element"


def _save(path: str, results: Sequence[tuple[Array, Type]]) -> None:
    scalars = [element_type_of(type_) for _, type_ in results]
    if wide := [scalar for scalar in scalars if literals.numpy_dtype(scalar) is None]:
        raise click.UsageError(f"a .npz file has no type for '{wide[0]}'")
    arrays = [literals.to_numpy(value, scalar) for (value, _), scalar in zip(results, scalars, strict=True)]
    named: dict[str, Any] = {f"output{position}": array for position, array in enumerate(arrays)}
    np.savez(archive := io.BytesIO(), **named)
    write_bytes(path, [archive.getvalue()])


def _flaws(what: str, value: Array) -> list[str]:
    messages = []
    flaws = compact(value.flaws_or_sound())
    for flaw, name in FLAW_NAMES.items():
        if len(places := np.argwhere(flaws == flaw)):
            count = len(places) * value.data.size // flaws.size
            extent = f" in {count} of {value.data.size} elements, first at {places[0].tolist()}" if value.shape else ""
            messages.append(f"{what} is {name}{extent}")
    return messages
