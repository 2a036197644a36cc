"""Keeping the package's own members of a public class out of `dir`, `help` and tab completion.

The other layers use members such as `Rules.side_of` and `View.board` freely, so their names have
no underscore. Users should see only what the reference lists.
"""

from collections.abc import Iterable


class _Metaclass(type):
    _unlisted: frozenset[str]

    def __dir__(cls) -> Iterable[str]:
        return set(super().__dir__()) - cls._unlisted


class HasUnlisted(metaclass=_Metaclass):
    """A class that leaves the names in `_unlisted` out of `dir`, for itself and its instances."""

    __slots__ = ()
    _unlisted = frozenset[str]()

    def __dir__(self) -> Iterable[str]:
        return set(super().__dir__()) - self._unlisted
