"""Quicker ways to make the frozen dataclasses that a load makes by the thousand.

The usual `__init__` makes a call for each field, to get round the ban on assigning. These lift the
ban until the object is made. They are for classes with slots, whose fields have no default factory.
"""

from collections.abc import Callable, Iterable
from dataclasses import fields
from functools import update_wrapper
from typing import Any, TypeVar

_Class = TypeVar("_Class", bound=type[Any])
_Frozen = TypeVar("_Frozen")

# Written out for each class, as dataclasses do: a loop over the fields would lose what is gained.
_INIT = """
def __init__(self, {parameters}):
    if type(self) is not frozen:  # A subclass has a layout of its own.
        return usual(self, {keywords})
    set_class(self, thawed)
    {assignments}
    {check}
    self.__class__ = frozen
"""
_COPIES = """
def copies(model, rows):
    {readings}
    made = []
    for {varying} in rows:
        self = new(thawed)
        {assignments}
        self.__class__ = frozen
        made.append(self)
    return made
"""


def quick_to_make(frozen: _Class) -> _Class:
    """Gives the class an `__init__` that takes about a third of the time."""
    names = [each.name for each in fields(frozen)]
    by_keyword = [each.name for each in fields(frozen) if each.kw_only]
    by_position = [name for name in names if name not in by_keyword]
    usual = frozen.__init__
    quick = _compiled(
        _INIT,
        frozen,
        parameters=", ".join([*by_position, "*", *by_keyword] if by_keyword else names),
        keywords=", ".join(f"{name}={name}" for name in names),
        check="self.__post_init__()" if hasattr(frozen, "__post_init__") else "",
    )
    quick.__defaults__, quick.__kwdefaults__ = usual.__defaults__, usual.__kwdefaults__
    frozen.__init__ = update_wrapper(quick, usual)
    return frozen


def copier(
    frozen: type[_Frozen], *varying: str
) -> Callable[[_Frozen, Iterable[tuple[Any, ...]]], list[_Frozen]]:
    """A function that copies one object for each row of values for the `varying` fields.

    Only the original has been through `__post_init__`, so vary nothing that it checks.
    """
    names = [each.name for each in fields(frozen)]  # type: ignore[arg-type]
    readings = "; ".join(f"{name} = model.{name}" for name in names if name not in varying)
    return _compiled(_COPIES, frozen, readings=readings, varying=", ".join(varying) + ",")


def _compiled(template: str, frozen: type[Any], **blanks: str) -> Callable[..., Any]:
    assignments = "; ".join(f"self.{each.name} = {each.name}" for each in fields(frozen))
    unbanned = {"__setattr__": object.__setattr__, "__delattr__": object.__delattr__}
    scope = {
        "frozen": frozen,
        "thawed": type(frozen.__name__, (frozen,), {"__slots__": (), **unbanned}),
        "usual": frozen.__init__,
        "new": object.__new__,
        "set_class": vars(object)["__class__"].__set__,
    }
    defined: dict[str, Callable[..., Any]] = {}
    exec(template.format(assignments=assignments, **blanks), scope, defined)
    return defined.popitem()[1]
