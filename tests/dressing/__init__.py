"""Puts a known maze into the forms that people give it, chosen by a random.Random."""

from mazecore import ALGORITHMS, FormatError, Maze, generate, loads, solve


def random_maze(rng):
    return generate(
        cells=(rng.randint(3, 18), rng.randint(3, 18)),
        border=True,
        entrances=rng.choice([None, None, "corners", ("left", "right")]),
        algorithm=rng.choice(sorted(ALGORITHMS)),
        seed=rng.getrandbits(32),
    )


def verdict(data, maze, ends=(), /, is_ordered=True, **options):
    """Whether the file is read "right", "refused" or "misread". `ends` are what it marks.

    A maze whose ends `solve` will not guess counts as refused, if it shows just two.
    """
    try:
        found = loads(data, **options)
    except FormatError:
        return "refused"
    if found != maze:
        return "misread"
    try:
        route = solve(found)
    except ValueError:
        return "refused" if len(ends) in (0, 2) else "right"
    usual = solve(Maze(maze.tolist()))
    got, defaults = [route.start, route.goal], [usual.start, usual.goal]
    if len(ends) not in (0, 2):  # odd spots are items, if the maze has two doors
        return "right" if maze.start or set(defaults) <= set(ends) else "misread"
    expected = list(ends) or defaults
    return "right" if got == expected or (got[::-1] == expected and not is_ordered) else "misread"
