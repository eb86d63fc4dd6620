"""A loopback that stands for the whole internet, by routes that any Linux has.

Every address is local. A connection to a port on which nobody listens would be refused at once, so
a rule drops the refusal. A raw socket shows the attempt, the sink begins to listen there, and the
first packet is sent again.
"""

import os
import socket
import struct
from array import array
from collections.abc import Iterator
from contextlib import suppress
from ipaddress import ip_address
from typing import NamedTuple

_OWN = "10.0.2.15"
"""Resolvers look up no name on a machine that has no address."""
_CALLER = "127.83.0.1"
"""Whatever goes out comes from here, and only sockets with the mark can answer it."""
_MARK = 1
_NEW_ADDRESS, _NEW_ROUTE, _NEW_RULE, _DELETE_RULE = 20, 24, 32, 33
_LOOPBACK, _LOCAL_TABLE = 1, 255
_SYN, _ACK = 0x02, 0x10
_SO_ATTACH_FILTER, _SO_MEMINFO = 26, 55


class Packet(NamedTuple):
    address: str
    port: int
    body: bytes
    """From its TCP or UDP header on."""
    whole: bytes


def is_own(address: str) -> bool:
    return address == _OWN or ip_address(address).is_loopback


def route_everything_here() -> None:
    own, caller, number = socket.inet_aton(_OWN), socket.inet_aton(_CALLER), struct.Struct("I").pack
    with socket.socket(socket.AF_NETLINK, socket.SOCK_RAW, socket.NETLINK_ROUTE) as kernel:
        # ip address add OWN dev lo
        _ask(kernel, _NEW_ADDRESS, struct.pack("BBxxI", socket.AF_INET, 32, _LOOPBACK), {2: own})
        # ip route add local default dev lo src CALLER
        _ask(kernel, _NEW_ROUTE, _route(socket.AF_INET), {4: number(_LOOPBACK), 7: caller})
        # ip rule add priority 1 to CALLER fwmark 0/MARK blackhole
        unmarked = {1: caller, 6: number(1), 10: number(0), 16: number(_MARK)}
        _ask(kernel, _NEW_RULE, _rule(32, table=0, action=6), unmarked)
        # ip rule add priority 2 lookup local; ip rule delete priority 0
        _ask(kernel, _NEW_RULE, _rule(0, _LOCAL_TABLE, action=1), {6: number(2)})
        _ask(kernel, _DELETE_RULE, _rule(0, _LOCAL_TABLE, action=1), {6: number(0)})
        with suppress(OSError):  # the kernel may have no IPv6
            _ask(kernel, _NEW_ROUTE, _route(socket.AF_INET6), {4: number(_LOOPBACK)})


def taps(protocol: int) -> Iterator[socket.socket]:
    """Sockets that get a copy of each packet."""
    yield socket.socket(socket.AF_INET, socket.SOCK_RAW | socket.SOCK_NONBLOCK, protocol)
    with suppress(OSError):
        tap = socket.socket(socket.AF_INET6, socket.SOCK_RAW | socket.SOCK_NONBLOCK, protocol)
        tap.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_RECVPKTINFO, 1)
        yield tap


def only_openings(tap: socket.socket) -> None:
    """Or a large transfer would crowd them out. The filter is classic BPF."""
    header = (0xB1, 0, 0, 0) if tap.family == socket.AF_INET else (0x01, 0, 0, 0)
    flags = [(0x50, 0, 0, 13), (0x54, 0, 0, _SYN | _ACK), (0x15, 0, 1, _SYN)]
    steps = [header, *flags, (0x06, 0, 0, 2**16), (0x06, 0, 0, 0)]
    program = array("B", b"".join(struct.pack("HBBI", *step) for step in steps))
    described = struct.pack("HP", len(steps), program.buffer_info()[0])
    tap.setsockopt(socket.SOL_SOCKET, _SO_ATTACH_FILTER, described)


def has_dropped(tap: socket.socket) -> bool:
    counts = struct.unpack("9I", tap.getsockopt(socket.SOL_SOCKET, _SO_MEMINFO, 36))
    return bool(counts[8])


def receive(tap: socket.socket) -> Packet:
    whole, extras, _, _ = tap.recvmsg(2**16, 64)
    if tap.family == socket.AF_INET:
        address, body = whole[16:20], whole[(whole[0] & 0xF) * 4 :]
    else:
        address, body = extras[0][2][:16], whole
    return Packet(socket.inet_ntop(tap.family, address), int.from_bytes(body[2:4]), body, whole)


def listen(address: str, port: int) -> socket.socket:
    listener = socket.socket(type=socket.SOCK_STREAM | socket.SOCK_NONBLOCK)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_MARK, _MARK)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    listener.bind((address, port))
    listener.listen()
    return listener


def send_again(opening: Packet) -> None:
    """Its sender would, but only after a second. On a loopback it came without its checksum."""
    body = opening.body[:16] + b"\0\0" + opening.body[18:]
    summed = opening.whole[12:20] + struct.pack("!HH", socket.IPPROTO_TCP, len(body)) + body
    checksum = -int.from_bytes(summed + b"\0" * (len(body) % 2)) % 0xFFFF
    packet = opening.whole[: -len(body)] + body[:16] + checksum.to_bytes(2) + body[18:]
    with socket.socket(socket.AF_INET, socket.SOCK_RAW, socket.IPPROTO_RAW) as raw:
        raw.sendto(packet, (opening.address, 0))


def _route(family: int) -> bytes:
    by_hand, on_this_host, local = 3, 254, 2
    return struct.pack("B3xBBBB4x", family, _LOCAL_TABLE, by_hand, on_this_host, local)


def _rule(prefix: int, table: int, action: int) -> bytes:
    return struct.pack("BB2xB2xB4x", socket.AF_INET, prefix, table, action)


def _ask(kernel: socket.socket, kind: int, header: bytes, attributes: dict[int, bytes]) -> None:
    """One request of rtnetlink(7). Each attribute has four bytes."""
    body = header + b"".join(struct.pack("HH", 8, key) + one for key, one in attributes.items())
    flags = 0x5 if kind == _DELETE_RULE else 0x405  # a request, to be answered, that may create
    kernel.send(struct.pack("IHH8x", 16 + len(body), kind, flags) + body)
    if error := -struct.unpack_from("i", kernel.recv(1024), 16)[0]:
        raise OSError(error, f"its network can't be set up: {os.strerror(error)}")
