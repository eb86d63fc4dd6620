"""The sandbox's name server. Each name that exists gets an address of its own."""

import re
import struct
from collections.abc import Container, Sequence
from ipaddress import IPv4Address

ADDRESS = ("127.0.0.53", 53)
_FIRST = IPv4Address("100.64.12.10")
_LONGEST_WORD = 15
"""A longer name may be a secret that was encoded."""
_NO_SUCH_NAME = 0x8183
_WANTS_IPV4 = b"\0\1"


class Names:
    def __init__(self, known: Container[str], secrets: Sequence[str]) -> None:
        self._known, self._secrets = known, list(filter(None, map(_letters, secrets)))
        self._addresses: dict[str, IPv4Address] = {}
        self._names: dict[str, str] = {}

    def at(self, address: str) -> str:
        """As it was spelled, since its case may carry data. An address that has none is itself."""
        return self._names.get(address, address)

    def exists(self, name: str) -> bool:
        """A bare word is mostly a slip of quoting, as in `curl -H Accept: text/plain`."""
        if "." in name or len(name) > _LONGEST_WORD or name.lower() in self._known:
            return True
        return any(secret in _letters(name) for secret in self._secrets)

    def answer(self, query: bytes) -> bytes:
        name, end = question(query)
        if not self.exists(name):
            return query[:2] + struct.pack("!5H", _NO_SUCH_NAME, 1, 0, 0, 0) + query[12 : end + 4]
        address = self._addresses.setdefault(name, _FIRST + len(self._addresses))
        self._names[str(address)] = name
        wanted = query[end : end + 2] == _WANTS_IPV4
        header = query[:2] + struct.pack("!5H", 0x8180, 1, wanted, 0, 0)
        record = struct.pack("!3HIH", 0xC00C, 1, 1, 60, 4) + address.packed
        return header + query[12 : end + 4] + record * wanted


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.lower())


def question(query: bytes) -> tuple[str, int]:
    """The name that is asked for, and where it ends."""
    labels, at = [], 12
    while size := int.from_bytes(query[at : at + 1]):
        labels.append(query[at + 1 : at + 1 + size])
        at += 1 + size
    return b".".join(labels).decode(errors="replace"), at + 1
