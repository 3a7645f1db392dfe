"""Each rule of the readers has a file that needs it, and thresholds stand only in their table."""

import ast
import json
import re
from pathlib import Path

import pytest

pytest.importorskip("PIL")
from dressing.without import MODULES, RULES, left_out, outcome, places_of, rules

FOLDER = Path(__file__).parent / "rules"
CASES = json.loads((FOLDER / "expected.json").read_text("utf-8"))


def test_every_rule_has_a_function_and_a_file():
    assert sorted(CASES) == sorted(filter(places_of, RULES)) == sorted(RULES)


@pytest.mark.parametrize("name", RULES)
def test_the_file_needs_its_rule(name):
    case = CASES[name]
    given = (FOLDER / case["file"]).read_bytes(), case.get("options", {})
    result, passes = outcome(*given)
    assert result == case["result"]
    with left_out(name):
        other, more_passes = outcome(*given)
    assert more_passes > 1.2 * passes if case.get("saves_time") else other != result


def test_every_threshold_is_used():
    source = "".join(Path(module.__file__).read_text("utf-8") for module in MODULES)
    for name in RULES:
        for threshold in object.__getattribute__(getattr(rules, name), "__dict__"):
            assert re.search(rf"\b(rule|{name})\.{threshold}\b", source), (name, threshold)


def bare_numbers(source):
    """0, 1 and 2 count squares, sides and ends. Any other number in a comparison is a threshold."""
    comparisons = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Compare))
    parts = (part for node in comparisons for part in ast.walk(node))
    numbers = (part for part in parts if isinstance(part, ast.Constant))
    return [
        n.lineno for n in numbers if isinstance(n.value, (int, float)) and n.value not in (0, 1, 2)
    ]


def test_the_picture_fitter_compares_with_no_bare_number():
    assert bare_numbers("x = 3\nif 8 * a > b: pass") == [2]
    for module in MODULES:
        if ".picture." in module.__name__:
            assert bare_numbers(Path(module.__file__).read_text("utf-8")) == [], module.__name__
