"""Work that waits for its first use."""

import re
from typing import TYPE_CHECKING, Any, cast

if TYPE_CHECKING:
    from functools import cached_property
else:

    class cached_property:  # noqa: N801
        """That of `functools` takes a lock before Python 3.12, which costs most of a use."""

        def __init__(self, compute: Any) -> None:
            self._compute = compute

        def __get__(self, instance: Any, owner: type) -> Any:
            if instance is None:
                return self
            value = instance.__dict__[self._compute.__name__] = self._compute(instance)
            return value


def regex(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """Compiling every pattern would take longer than a small run's judging. Use its methods."""
    return cast(re.Pattern[str], _Regex(pattern, flags))


class _Regex:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> object:
        setattr(self, name, method := getattr(re.compile(self.pattern, self._flags), name))
        return method


__all__ = ["cached_property", "regex"]
