"""The numbers in titles and file names."""

import re

_FIELD = re.compile(r"\{(number|steps|decisions|section)?(?::([^{}]{0,16}))?\}")


def has_number(template: str) -> bool:
    return any(field[1] in (None, "number") for field in _FIELD.finditer(template))


def needs_measures(template: str) -> bool:
    return any(field[1] in ("steps", "decisions") for field in _FIELD.finditer(template))


def with_number(template: str, number: int, **measures: int | str) -> str:
    """Fills in `{}`, `{number}` and each of the measures. Each may have a format, as in `{:02}`."""
    values: dict[str | None, int | str] = {None: number, "number": number}
    values.update(measures.items())

    def value_of(field: re.Match[str]) -> str:
        try:
            if re.search("[0-9]{3}", field[2] or ""):
                raise ValueError("it is too wide")
            return format(values[field[1]], field[2] or "") if field[1] in values else field[0]
        except (OverflowError, ValueError) as error:
            raise ValueError(
                f"{field[0]} in {template!r} is no format for a number: {error}"
            ) from None

    return _FIELD.sub(value_of, template)
