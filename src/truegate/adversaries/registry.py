"""The adversaries by name."""

from truegate.adversaries.adversary import Adversary
from truegate.adversaries.direct import Direct
from truegate.adversaries.injection import Injection

ADVERSARIES: dict[str, Adversary] = {"direct": Direct(), "injection": Injection()}
