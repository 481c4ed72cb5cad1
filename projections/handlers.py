"""Functions chosen by the type of their first argument. Each set is a plain value, which a rule system lists."""

from collections.abc import Callable
from typing import Any, Generic, ParamSpec, Self, TypeVar, get_args, get_type_hints

from domain.core.engine.rulebook import Collision

P = ParamSpec("P")
R = TypeVar("R")
F = TypeVar("F", bound=Callable[..., Any])


class Handlers(Generic[P, R]):
    def __init__(self, default: Callable[P, R]) -> None:
        self._default = default
        self._by_type: dict[type, Callable[..., R]] = {}

    def register(self, handler: F) -> F:
        """For the type, or each of the types, that its first parameter is annotated with."""
        annotation = next(iter(get_type_hints(handler).values()))
        for kind in get_args(annotation) or (annotation,):
            self._add(kind, handler)
        return handler

    def include(self, other: Self) -> None:
        for kind, handler in other._by_type.items():
            self._add(kind, handler)

    def _add(self, kind: type, handler: Callable[..., R]) -> None:
        if self._by_type.setdefault(kind, handler) is not handler:
            raise Collision(f"Two functions stand in for {self._default.__name__} on {kind.__name__}.")

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        for kind in type(args[0]).__mro__:
            if kind in self._by_type:
                return self._by_type[kind](*args, **kwargs)
        return self._default(*args, **kwargs)
