"""The syntax of the util dialect does not follow LLVM's releases."""

from tensoropt.syntax.releases.dialect import ReleaseSyntax
from tensoropt.syntax.releases.history import History

RELEASES = ReleaseSyntax("util", History(is_complete=True))
