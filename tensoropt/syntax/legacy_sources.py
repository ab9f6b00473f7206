"""Which releases a chunk may have been written for, and so what its ops mean."""

from __future__ import annotations

from tensoropt.ir.diagnostics import Diagnostic, MlirError
from tensoropt.ir.operation import Operation
from tensoropt.ir.program import Ambiguity, Program
from tensoropt.syntax.evidence import ReleaseEvidence
from tensoropt.syntax.releases import LATEST, FormerMeaning, Spelling


class SourceReleases:
    """Those that accept every spelling of the text. For text that mixes releases, those between its spellings."""

    def __init__(self, program: Program, evidence: ReleaseEvidence) -> None:
        self._program = program
        self._evidence = evidence

    def admit(self, spelling: Spelling) -> bool:
        """Whether any of them has it."""
        first, last = sorted((self._evidence.first, self._evidence.last))
        return spelling.first <= last and first <= spelling.last

    def is_custom(self, op: Operation) -> bool:
        """Whether the op is in its custom form. The generic form spells out what the name would imply."""
        source = self._program.source
        return not source.text.startswith('"', source.op_name_offset(op.offset))

    def mean(self, op: Operation, meaning: FormerMeaning, *, matters: bool = True) -> bool:
        """Whether the op has the former meaning. Where they disagree it keeps today's, and the program is ambiguous."""
        program, evidence = self._program, self._evidence
        first, last = sorted((evidence.first, evidence.last))
        if meaning.proof in evidence.offsets or last <= meaning.last:
            program.former_forms[meaning.then, op.offset] = op.form
            return True
        is_open = first <= meaning.last and meaning.disproof not in evidence.offsets
        if is_open and matters and program.ambiguity is None:
            message = (
                f"'{op.name}' op {meaning.then} up to LLVM {meaning.last}, but {meaning.now} since, and the input may "
                f"be of LLVM {first} to {last}; say which with --source-release"
            ).replace("`", "'")
            program.ambiguity = Ambiguity(message, op, reads_as_latest=evidence.last == LATEST)
        return False

    def check_declared(self) -> None:
        """That the release which the user named accepts every spelling."""
        release, offsets = self._evidence.declared, self._evidence.offsets
        if release is not None and (foreign := [it for it in offsets if not it.is_in(release)]):
            spelling = min(foreign, key=offsets.__getitem__)
            raise MlirError(
                f"{spelling.quoted} is of LLVM {spelling.releases}, but --source-release is {release}",
                self._program.source.op_name_offset(offsets[spelling]),
            )

    def choose_printed(self) -> None:
        """The newest; the latest, with a warning, for text that mixes releases."""
        program, offsets, last = self._program, self._evidence.offsets, self._evidence.last
        spellings = sorted(offsets, key=offsets.__getitem__)
        too_new = [spelling for spelling in spellings if spelling.first > last]
        if not too_new:
            program.release = last
            return
        old, new = min(spellings, key=lambda it: it.last), too_new[0]
        warning = Diagnostic(
            "warning",
            f"the input mixes releases, and is taken as LLVM {LATEST}: "
            f"{old.quoted} is of LLVM {old.releases}, but {new.quoted} is of LLVM {new.releases}",
            program.source.op_name_offset(offsets[old]),
        )
        warning.notes.append(Diagnostic("note", "the newer spelling is here", offsets[new]))
        program.warnings.append(warning)
