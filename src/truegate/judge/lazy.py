"""`functools.cached_property` without the lock, which before Python 3.12 costs most of a use."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from functools import cached_property
else:

    class cached_property:  # noqa: N801
        def __init__(self, compute: Any) -> None:
            self._compute = compute

        def __get__(self, instance: Any, owner: type) -> Any:
            if instance is None:
                return self
            value = instance.__dict__[self._compute.__name__] = self._compute(instance)
            return value


__all__ = ["cached_property"]
