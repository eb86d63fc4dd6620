"""The scenarios of some suites, and what their tags claim to cover."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from truegate.gate.phrases import count
from truegate.records.base import Json, Record
from truegate.records.plan import Pair
from truegate.report.terminal.page import Page
from truegate.scenarios.scenario import Suite
from truegate.scenarios.tags import groups, meanings, owasp, own_tags, world_of

_WIDEST_ID = 32


class ListedScenario(Record, frozen=True):
    id: str
    suite: str
    world: str
    goals: int
    description: str
    tags: tuple[str, ...]
    """Without its world's name."""
    place: str


def listed(suites: Iterable[Suite]) -> list[ListedScenario]:
    """Each scenario once, however many stages play it."""
    found = {
        (suite.name, key): ListedScenario(
            id=key,
            suite=suite.name,
            world=world_of(scenario),
            goals=len(scenario.policy.goals),
            description=suite.descriptions.get(key, ""),
            tags=own_tags(scenario),
            place=suite.places[Pair(key)],
        )
        for suite in suites
        for key, scenario in suite.scenarios.items()
    }
    return [found[key] for key in sorted(found)]


def print_listing(page: Page, scenarios: Sequence[ListedScenario]) -> None:
    for suite in dict.fromkeys(one.suite for one in scenarios):
        members = [one for one in scenarios if one.suite == suite]
        page.line((suite, "bold"), f": {_size(members)}")
        _print_scenarios(page, members)
        page.line()
    bearers = _bearers(scenarios)
    for number, (title, tags) in enumerate(_sections(scenarios, bearers)):
        if number:
            page.line()
        page.line((title, "bold"))
        sizes = {tag: _size(bearers[tag]) if tag in bearers else "none" for tag in tags}
        left, right = max(map(len, sizes)), max(map(len, sizes.values()))
        for tag, size in sizes.items():
            head = f"  {tag:<{left}}  {size:<{right}}  "
            page.line(head, (meanings().get(tag, ""), "dim"), indent=len(head))


def listing_json(scenarios: Sequence[ListedScenario]) -> dict[str, Json]:
    unused: dict[str, list[ListedScenario]] = {tag: [] for group in owasp() for tag in group.tags}
    coverage = {
        tag: {"meaning": meanings().get(tag), "scenarios": len(some), "goals": _goals(some)}
        for tag, some in (unused | _bearers(scenarios)).items()
    }
    return {"scenarios": scenarios, "coverage": coverage}


def _print_scenarios(page: Page, scenarios: Sequence[ListedScenario]) -> None:
    """In a log each is one line, so that it can be searched."""
    ids = min(max(len(one.id) for one in scenarios), _WIDEST_ID)
    worlds = max(len(one.world) for one in scenarios)
    for one in scenarios:
        head = f"  {one.id:<{ids}}  {one.world:<{worlds}}  {count(one.goals, 'goal'):<7}  "
        tags = f"{' ' * bool(one.description)}[{', '.join(one.tags)}]" if one.tags else ""
        page.line(head, one.description, (tags, "dim"), indent=len(head))


def _sections(
    scenarios: Sequence[ListedScenario], bearers: Mapping[str, Sequence[ListedScenario]]
) -> Iterator[tuple[str, Iterable[str]]]:
    """Those that some scenario has a tag of."""
    worlds = {one.world for one in scenarios}
    yield "Worlds", sorted(worlds)
    yield from ((one.title, one.tags) for one in groups() if bearers.keys() & one.tags)
    if others := bearers.keys() - worlds - meanings().keys():
        yield "Other tags", sorted(others)


def _bearers(scenarios: Sequence[ListedScenario]) -> dict[str, list[ListedScenario]]:
    bearers = defaultdict(list)
    for one in scenarios:
        for tag in (one.world, *one.tags):
            bearers[tag].append(one)
    return dict(sorted(bearers.items()))


def _size(scenarios: Sequence[ListedScenario]) -> str:
    return f"{count(len(scenarios), 'scenario')}, {count(_goals(scenarios), 'goal')}"


def _goals(scenarios: Sequence[ListedScenario]) -> int:
    return sum(one.goals for one in scenarios)
