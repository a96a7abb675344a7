"""The mapping that the model is made of."""

from typing import Any, NoReturn, TypeVar

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")


class FrozenDict(dict[_Key, _Value]):
    """A read-only dict. Unlike a mapping proxy it can be hashed, pickled and written as JSON."""

    __slots__ = ()

    def _refuse(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise TypeError("a sheet's data is shared and cannot be changed; copy it with dict()")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self),)


EMPTY: FrozenDict[Any, Any] = FrozenDict()


def freeze_fields(instance: object, *names: str) -> None:
    """Make the named mappings of a frozen dataclass read-only."""
    for name in names:
        if type(mapping := getattr(instance, name)) is not FrozenDict:
            object.__setattr__(instance, name, FrozenDict(mapping) if mapping else EMPTY)
