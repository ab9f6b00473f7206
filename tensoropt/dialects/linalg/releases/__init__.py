"""The linalg dialect in other releases."""

from tensoropt.dialects.linalg.releases import conversions, elementwise, generic_form
from tensoropt.dialects.linalg.releases.history import RELEASES

__all__ = ["RELEASES", "conversions", "elementwise", "generic_form"]
