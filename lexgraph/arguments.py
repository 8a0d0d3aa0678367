"""Checks the arguments of `Lexicon`'s methods against their annotations.

Callers work in notebooks, so numpy's numbers, pandas' series and generators are accepted, and are passed on as
the plain values that Neo4j's driver takes.
"""

import functools
import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from numbers import Real
from types import NoneType, UnionType
from typing import Any, Literal, Union, cast, get_args, get_origin

from lexgraph.errors import ArgumentTypeError

_NAMES = {str: "text", int: "a whole number", bool: "True or False", NoneType: "None", dict: "a dict"}


def checking_arguments[F: Callable[..., Any]](method: F) -> F:
    """Make a function raise ArgumentTypeError for an argument of a wrong type."""

    @functools.wraps(method)
    def checked(*arguments: Any, **options: Any) -> Any:
        signature = inspect.signature(method)
        try:
            call = signature.bind(*arguments, **options)
        except TypeError as error:
            raise ArgumentTypeError(f"{method.__name__}(): {error}.") from None
        # The first argument is the graph or the lexicon, and not the caller's.
        for name, value in list(call.arguments.items())[1:]:
            parameter = signature.parameters[name]
            is_many = parameter.kind is parameter.VAR_POSITIONAL
            values = [_argument(method, parameter, each) for each in (value if is_many else [value])]
            call.arguments[name] = tuple(values) if is_many else values[0]
        return method(*call.args, **call.kwargs)

    return cast(F, checked)


def _argument(method: Callable[..., Any], parameter: inspect.Parameter, value: Any) -> Any:
    try:
        return _as_type(value, parameter.annotation)
    except TypeError:
        given = "" if parameter.name == "password" else f" {' '.join(repr(value).split())[:60]}"
        raise ArgumentTypeError(
            f"{method.__name__}(): {parameter.name} must be {_describe(parameter.annotation)}, "
            f"not the {type(value).__name__}{given}."
        ) from None


def _as_type(value: Any, annotation: Any) -> Any:
    """The value as a plain one of the annotated type, or TypeError."""
    kind, parts = get_origin(annotation) or annotation, get_args(annotation)
    if kind in (Union, UnionType):
        for part in parts:
            try:
                return _as_type(value, part)
            except TypeError:
                continue
    elif kind in (Any, inspect.Parameter.empty):
        return value
    elif kind in (str, Literal):
        # A method names the choices itself, when it is given another.
        if isinstance(value, str):
            return str(value)
    elif kind is bool:
        if type(value).__name__ in ("bool", "int") and value in (0, 1):
            return bool(value)
    elif kind is int:
        if isinstance(value, Real) and not isinstance(value, bool) and value % 1 == 0:
            return int(value)  # type: ignore[call-overload]
    elif kind in (Iterable, Sequence, list, tuple):
        if isinstance(value, Iterable) and not isinstance(value, str | bytes):
            if parts[0] is Any:
                return value
            # Iterating over a frame gives the names of its columns.
            if not (hasattr(value, "columns") or isinstance(value, Mapping)):
                items = [_as_type(item, parts[0]) for item in value]
                if kind is not tuple or len(items) == len(parts):
                    return tuple(items) if kind is tuple else items
    elif isinstance(value, kind):
        return value
    raise TypeError


def _describe(annotation: Any) -> str:
    kind, parts = get_origin(annotation) or annotation, get_args(annotation)
    if kind in (Union, UnionType):
        return " or ".join(dict.fromkeys(map(_describe, parts)))
    if kind is Literal:
        return " or ".join(map(repr, parts))
    if kind is tuple:
        return f"a tuple of {len(parts)}, each {_describe(parts[0])}"
    if kind in (Iterable, Sequence, list):
        return "a list or a frame" if parts[0] is Any else f"a list, each item {_describe(parts[0])}"
    return _NAMES.get(kind, "a path" if kind.__name__ == "PathLike" else f"a {kind.__name__}")
