"""`truegate scenarios`."""

from truegate.cli import options as o
from truegate.cli.exits import answering


def scenarios(
    config: o.ConfigFile = None,
    suite: o.Suite = None,
    scenarios: o.Scenarios = None,
    tags: o.Tags = None,
    as_json: o.AsJson = False,
) -> None:
    """List the scenarios, and what their tags cover.

    They are those that a run would play. It needs no agent.

    Examples:
        truegate scenarios
        truegate scenarios --tag LLM01 --tag '!shell'
    """
    flags = o.settings(locals())
    with answering(as_json) as answer:
        from truegate.config.reading import Document, read_flags, read_terms
        from truegate.report.as_json import dump
        from truegate.report.terminal.listing import listed, listing_json, print_listing
        from truegate.report.terminal.page import Page
        from truegate.run.planning.suites import load_suites

        found = listed(load_suites(read_terms(Document.read(config), read_flags(flags))).values())
        if as_json:
            print(dump(listing_json(found)), file=answer)
        else:
            print_listing(Page(answer), found)
