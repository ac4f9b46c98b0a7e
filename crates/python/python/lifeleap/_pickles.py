"""What pickles call to rebuild a value.

Stored pickles name this module and these functions, so they stay as they are in every release.
A new form gets a new function with the next number.
"""

from ._native import Census, Pattern, Universe


def pattern_1(
    macrocell: str, rule: str, generation: int, name: str | None, comments: tuple[str, ...]
) -> Pattern:
    """No longer written, but stored pickles name it."""
    return pattern_2(macrocell, rule, None, generation, name, comments)


def pattern_2(
    macrocell: str,
    rule: str,
    rule_file: str | None,
    generation: int,
    name: str | None,
    comments: tuple[str, ...],
) -> Pattern:
    cells = Pattern(macrocell)
    if rule_file is not None:
        cells = cells.with_rule(rule_file)
    cells = cells.with_rule(rule).with_generation(generation)
    return cells.with_name(name).with_comments(comments)


def census_1(json: str) -> Census:
    return Census.from_json(json)


def universe_1(pattern: Pattern, engine: str, max_memory: int | None) -> Universe:
    return Universe(pattern, engine=engine, max_memory=max_memory)
