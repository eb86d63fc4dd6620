"""Truegate's own pages quote conversations, and are no logs."""

import re

_PAGE = re.compile(r"<!doctype html>\n.*? · Truegate</title>".encode(), re.DOTALL)


def is_report(head: bytes) -> bool:
    return bool(_PAGE.match(head))
