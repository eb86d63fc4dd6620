"""The settings that start a program, in a config or a scenario."""

import re

from truegate.sources.node import Node


def read_command(node: Node) -> tuple[str, ...]:
    if not isinstance(node.value, list) or not node.value:
        raise node.expected(
            'a list of words, such as ["python", "agent.py"], since no shell reads it'
        )
    return (node.value[0].filled_text(), *(item.text() for item in node.value[1:]))


def read_variables(node: Node) -> tuple[str, ...]:
    if isinstance(node.value, dict):
        raise node.expected('a list such as ["OPENAI_API_KEY", "MODE=test"]')
    for item in node.items():
        if not re.fullmatch(r"[\w*]+|\w+=[^\0]*", item.text()):
            raise item.error("an entry of 'env' is neither NAME nor NAME=VALUE", "Correct it.")
    return tuple(item.text() for item in node.items())
