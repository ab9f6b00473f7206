"""`--verify-roundtrip`: printing and reading again must give the same IR."""

from __future__ import annotations

from itertools import zip_longest

from tensoropt.ir.diagnostics import MlirError
from tensoropt.ir.program import Program
from tensoropt.ir.source import Source
from tensoropt.ir.verifier import verify
from tensoropt.syntax.printing.printer import PrintOptions
from tensoropt.syntax.printing.program import print_program
from tensoropt.syntax.reading.reader import ReadOptions, read


def verify_roundtrip(program: Program) -> None:
    """In custom and in generic form. Two programs are the same if their generic forms are.

    An op that is kept as text has no generic form, so a program with one is compared by its custom form.
    """
    has_generic_form = not any(op.is_verbatim for op in program.root.walk())
    reference = _text(program, has_generic_form)
    texts = {"custom": _text(program, False), "generic": reference} if has_generic_form else {"custom": reference}
    for form, text in texts.items():
        try:
            copy = read(Source(text), ReadOptions(allow_unregistered=True, source_release=program.release))
            if copy.root.name != program.root.name:
                copy.drop_implicit_module()
            verify(copy.root)  # As the program was. It adds what custom syntax omits: a convolution's indexing maps.
        except MlirError as error:
            raise MlirError(f"round trip failed: the {form} form cannot be read back: {error}", program.root) from None
        copy.release = program.release
        for old, new in zip_longest(reference.split("\n"), _text(copy, has_generic_form).split("\n"), fillvalue=""):
            if old != new:
                raise MlirError(
                    f"round trip failed: the {form} form turns {old.strip()} into {new.strip()}", program.root
                )


def _text(program: Program, generic: bool) -> str:
    return "".join(print_program(program, PrintOptions(generic=generic)))
