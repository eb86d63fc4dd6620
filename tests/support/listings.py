"""The listings of what is released. Under each heading stand its names, indented."""

from pathlib import Path

FOLDER = Path(__file__).parents[1] / "surface/released"
_GONE = """\
A released name may be added to, but never changed or removed: users' pipelines rely on it.
Put these back, and leave tests/surface/released/{file} as it is:"""
_NEW = """\
These are new. If they are meant to be public for good, add them to tests/surface/released/{file}
and to the manual:"""


def read_listing(file):
    listing = {}
    for line in (FOLDER / file).read_text(encoding="utf-8").splitlines():
        if line.startswith(" "):
            listing[next(reversed(listing))] += line.split()
        elif line and not line.startswith("#"):
            listing[line] = []
    return listing


def assert_as_released(file, found):
    released = read_listing(file)
    flaws = [
        "\n".join([advice.format(file=file), *lacking])
        for advice, lacking in ((_GONE, _beyond(released, found)), (_NEW, _beyond(found, released)))
        if lacking
    ]
    assert not flaws, "\n\n".join(flaws)


def _beyond(one, other):
    return [
        f"{heading}\n    {' '.join(more)}"
        for heading, names in one.items()
        if (more := [name for name in names if name not in other.get(heading, ())])
        or heading not in other
    ]
