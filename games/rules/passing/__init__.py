"""The ways in which cards go round, by the name that a setup gives."""

from typing import Literal, TypeAlias

from .flow import Flow
from .policy import Passing
from .together import Together
from .turns import Turns

__all__ = ["PASSINGS", "Passing", "PassingName"]

PassingName: TypeAlias = Literal["turns", "together", "flow"]

PASSINGS: dict[PassingName, Passing] = {"turns": Turns(), "together": Together(), "flow": Flow()}
