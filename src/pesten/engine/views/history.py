"""The events of a round as one seat saw them."""

from collections.abc import Iterator, Sequence
from typing import Any, overload

from pesten.engine.events import Event


class History(Sequence[Event]):
    """The list is only made when it is read."""

    __slots__ = ("_length", "_own", "_public")

    def __init__(self, public: list[Event], own: dict[int, Event]) -> None:
        self._public = public
        self._own = own
        self._length = len(public)

    def __len__(self) -> int:
        return self._length

    @overload
    def __getitem__(self, index: int) -> Event: ...
    @overload
    def __getitem__(self, index: slice) -> list[Event]: ...
    def __getitem__(self, index: int | slice) -> Event | list[Event]:
        if isinstance(index, slice):
            return [self._own.get(at) or self._public[at] for at in range(self._length)[index]]
        at = range(self._length)[index]
        return self._own.get(at) or self._public[at]

    def __iter__(self) -> Iterator[Event]:
        return iter(self[:])

    def __reversed__(self) -> Iterator[Event]:
        own, public = self._own, self._public
        for at in range(self._length - 1, -1, -1):
            yield own.get(at) or public[at]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and self[:] == list(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return repr(self[:])

    def __reduce__(self) -> tuple[Any, ...]:
        return History, (self[:], {})
