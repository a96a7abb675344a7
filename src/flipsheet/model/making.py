"""A quicker `__init__` for the frozen dataclasses that a load makes by the thousand.

The usual one makes a call for each field, to get round the ban on assigning. This one lifts the ban
until the object is made, which takes about a third of the time.
"""

from dataclasses import fields
from functools import update_wrapper
from typing import Any, TypeVar

_Class = TypeVar("_Class", bound=type[Any])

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


def quick_to_make(frozen: _Class) -> _Class:
    """For a class with slots, whose fields have no default factory."""
    names = [each.name for each in fields(frozen)]
    by_keyword = [each.name for each in fields(frozen) if each.kw_only]
    by_position = [name for name in names if name not in by_keyword]
    source = _INIT.format(
        parameters=", ".join([*by_position, "*", *by_keyword] if by_keyword else names),
        keywords=", ".join(f"{name}={name}" for name in names),
        assignments="; ".join(f"self.{name} = {name}" for name in names),
        check="self.__post_init__()" if hasattr(frozen, "__post_init__") else "",
    )
    unbanned = {"__setattr__": object.__setattr__, "__delattr__": object.__delattr__}
    scope = {
        "frozen": frozen,
        "thawed": type(frozen.__name__, (frozen,), {"__slots__": (), **unbanned}),
        "usual": (usual := frozen.__init__),
        "set_class": vars(object)["__class__"].__set__,
    }
    exec(source, scope)
    quick = scope["__init__"]
    quick.__defaults__, quick.__kwdefaults__ = usual.__defaults__, usual.__kwdefaults__
    frozen.__init__ = update_wrapper(quick, usual)
    return frozen
