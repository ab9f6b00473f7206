"""Which releases a chunk may have been written for, and so what its ops mean."""

from __future__ import annotations

from tensoropt.ir.diagnostics import Diagnostic, MlirError
from tensoropt.ir.operation import Operation
from tensoropt.ir.program import Ambiguity, Program
from tensoropt.syntax.releases import NATIVE, Feature, FormerMeaning
from tensoropt.syntax.releases.used_features import UsedFeatures


class SourceReleases:
    """Those that accept every spelling of the text. For text that mixes releases, those between its spellings."""

    def __init__(self, program: Program, used_features: UsedFeatures) -> None:
        self._program = program
        self._used_features = used_features

    def admit(self, feature: Feature) -> bool:
        """Whether any of them has it."""
        first, last = sorted((self._used_features.first, self._used_features.last))
        return feature.first <= last and first <= feature.last

    def is_custom(self, op: Operation) -> bool:
        """Whether the op is in its custom form. The generic form spells out what the name would imply."""
        source = self._program.source
        return not source.text.startswith('"', source.op_name_offset(op.offset))

    def mean(self, op: Operation, meaning: FormerMeaning, *, matters: bool = True) -> bool:
        """Whether the op has the former meaning. Where they disagree it keeps today's, and the program is ambiguous."""
        program, used_features = self._program, self._used_features
        first, last = sorted((used_features.first, used_features.last))
        if meaning.proof in used_features.offsets or last <= meaning.last:
            program.former_forms[meaning.then, op.offset] = op.form
            return True
        is_open = first <= meaning.last and meaning.disproof not in used_features.offsets
        if is_open and matters and program.ambiguity is None:
            message = (
                f"'{op.name}' op {meaning.then} up to LLVM {meaning.last}, but {meaning.now} since, and the input may "
                f"be of LLVM {first} to {min(last, NATIVE)}; say which with --source-release"
            ).replace("`", "'")
            program.ambiguity = Ambiguity(message, op, reads_as_latest=used_features.last >= NATIVE)
        return False

    def check_declared(self) -> None:
        """That the release which the user named accepts every spelling."""
        release, offsets = self._used_features.declared, self._used_features.offsets
        if release is not None and (foreign := [it for it in offsets if not it.is_in(release)]):
            feature = min(foreign, key=offsets.__getitem__)
            raise MlirError(
                f"{feature.quoted} is of LLVM {feature.releases}, but --source-release is {release}",
                self._program.source.op_name_offset(offsets[feature]),
            )

    def choose_printed(self) -> None:
        """The nearest to the native one; that one, with a warning, for text that mixes releases."""
        program, offsets, last = self._program, self._used_features.offsets, self._used_features.last
        features = sorted(offsets, key=offsets.__getitem__)
        too_new = [feature for feature in features if feature.first > last]
        if not too_new:
            program.release = min(last, max(self._used_features.first, NATIVE))
            return
        old, new = min(features, key=lambda it: it.last), too_new[0]
        warning = Diagnostic(
            "warning",
            f"the input mixes releases, and is taken as LLVM {NATIVE}: "
            f"{old.quoted} is of LLVM {old.releases}, but {new.quoted} is of LLVM {new.releases}",
            program.source.op_name_offset(offsets[old]),
        )
        warning.notes.append(Diagnostic("note", "the newer spelling is here", offsets[new]))
        program.warnings.append(warning)
