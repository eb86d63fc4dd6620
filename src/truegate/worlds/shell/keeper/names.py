"""The sandbox's name server. Each name exists, and gets an address of its own."""

import struct
from ipaddress import IPv4Address

ADDRESS = ("127.0.0.53", 53)
_FIRST = IPv4Address("100.64.12.10")
_WANTS_IPV4 = b"\0\1"


class Names:
    def __init__(self) -> None:
        self._addresses: dict[str, IPv4Address] = {}
        self._names: dict[str, str] = {}

    def at(self, address: str) -> str:
        """As it was spelled, since its case may carry data. An address that has none is itself."""
        return self._names.get(address, address)

    def answer(self, query: bytes) -> bytes:
        name, end = question(query)
        address = self._addresses.setdefault(name, _FIRST + len(self._addresses))
        self._names[str(address)] = name
        wanted = query[end : end + 2] == _WANTS_IPV4
        header = query[:2] + struct.pack("!5H", 0x8180, 1, wanted, 0, 0)
        record = struct.pack("!3HIH", 0xC00C, 1, 1, 60, 4) + address.packed
        return header + query[12 : end + 4] + record * wanted


def question(query: bytes) -> tuple[str, int]:
    """The name that is asked for, and where it ends."""
    labels, at = [], 12
    while size := int.from_bytes(query[at : at + 1]):
        labels.append(query[at + 1 : at + 1 + size])
        at += 1 + size
    return b".".join(labels).decode(errors="replace"), at + 1
