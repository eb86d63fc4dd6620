"""Links within a page. The episode list keeps all its state in the address."""

from urllib.parse import quote, urlencode


def episode(key: str) -> str:
    return episodes(episode=key)


def episodes(**filters: str) -> str:
    """The list, narrowed by `outcome`, `group`, `scenario`, `cause` or the search `q`."""
    return f"#{urlencode(filters, quote_via=quote, safe='/')}" if filters else "#episodes"
