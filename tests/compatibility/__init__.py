"""The public interface as facts, one name, parameter or flag a line.

A line is a subject and what is true of it. An interface may gain subjects and facts, so a
keyword-only parameter may get a position and a required one a default. It may lose neither.
"""

import inspect

import mazecore
from mazecore._cli.arguments import make_parser
from mazecore._formats.table import FORMATS


def describe(name, member):
    yield name
    if not inspect.isfunction(member):
        return
    for position, parameter in enumerate(inspect.signature(member).parameters.values()):
        facts = []
        if parameter.kind in (parameter.POSITIONAL_ONLY, parameter.POSITIONAL_OR_KEYWORD):
            facts.append(f"position={position}")
        if parameter.kind in (parameter.KEYWORD_ONLY, parameter.POSITIONAL_OR_KEYWORD):
            facts.append("keyword")
        if parameter.default is not parameter.empty:
            facts.append(f"default={parameter.default!r}".replace(" ", ""))
        stars = {parameter.VAR_POSITIONAL: "*", parameter.VAR_KEYWORD: "**"}.get(parameter.kind)
        yield " ".join([f"{name}({stars or parameter.name})", *facts])


def python_names():
    for name in mazecore.__all__:
        yield from describe(name, value := getattr(mazecore, name))
        if not inspect.isclass(value):
            continue
        if issubclass(value, tuple):  # unpacking one fixes the number of its fields too
            for position, field in enumerate(value._fields):
                yield f"{name}.{field} position={position} of={len(value._fields)}"
        own = {key for kind in value.__mro__ if kind.__module__ == "mazecore" for key in vars(kind)}
        for key in sorted(own - set(getattr(value, "_fields", ()))):
            if key == "__init__" or not key.startswith("_"):
                yield from describe(f"{name}.{key}", getattr(value, key))


def command_line():
    for command, parser in make_parser()._actions[-1].choices.items():
        operands = [action for action in parser._actions if not action.option_strings]
        for position, action in enumerate(operands):
            yield f"mazecore:{command}({position})" + " default" * (action.nargs in ("?", "*"))
        for action in parser._actions:
            for flag in action.option_strings:
                values = 1 if action.nargs is None else action.nargs
                yield f"mazecore:{command}({flag}) values={values}" + " default" * (
                    not action.required
                )


def formats():
    for name, about in FORMATS.items():
        yield " ".join([f"format:{name}", *about.extensions, *about.options])


def interface():
    yield from python_names()
    yield from (f"algorithm:{name} number={n}" for n, name in enumerate(mazecore.ALGORITHMS))
    yield from formats()
    yield from command_line()


def breaks(released, current):
    """What a program written against the `released` lines would trip over in `current`."""
    old, new = ({s: set(facts) for s, *facts in map(str.split, x)} for x in (released, current))
    callables = {subject.partition("(")[0] for subject in old}
    for subject, facts in old.items():
        if subject not in new:
            yield f"{subject} is gone"
        elif lost := facts - new[subject]:
            yield f"{subject} has lost {' '.join(sorted(lost))}"
    for subject, facts in new.items():
        owner, _, parameter = subject.partition("(")
        is_optional = parameter.startswith("*") or any(f.startswith("default") for f in facts)
        if parameter and owner in callables and subject not in old and not is_optional:
            yield f"{subject} is new and required"
