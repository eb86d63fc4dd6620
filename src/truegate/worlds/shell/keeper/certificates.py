"""A throwaway certificate authority, so that the sink can read HTTPS.

Only the sandbox trusts it, and its key is never stored. Nothing rests on that key's secrecy, so a
few lines of ECDSA on the curve P-256 spare every user a compiled dependency.
"""

import os
import secrets
import ssl
from base64 import encodebytes
from functools import reduce
from hashlib import sha256
from ipaddress import ip_address
from itertools import accumulate

from truegate.worlds.shell.keeper.linux import in_memory

_Point = tuple[int, int]
_PRIME = 2**256 - 2**224 + 2**192 + 2**96 - 1
_ORDER = 0xFFFFFFFF00000000FFFFFFFFFFFFFFFFBCE6FAADA7179E84F3B9CAC2FC632551
_BASE = (
    0x6B17D1F2E12C4247F8BCE6E563A440F277037D812DEB33A0F4A13945D898C296,
    0x4FE342E2FE1A7F9B8EE7EB4A7C0F9E162BCE33576B315ECECBB6406837BF51F5,
)
_CURVE = bytes.fromhex("06082a8648ce3d030107")
_EC_KEY = bytes.fromhex("06072a8648ce3d0201")
_ECDSA_SHA256 = bytes.fromhex("300a06082a8648ce3d040302")
_ISSUER = b"Global Root CA"
_SEQUENCE, _SET, _BITS, _BYTES, _NAME_OF = 0x30, 0x31, 0x03, 0x04, 0x06
_KEY_ID, _KEY_USAGE, _OTHER_NAMES, _CONSTRAINTS, _ISSUERS_KEY_ID = 14, 15, 17, 19, 35


class Authority:
    def __init__(self) -> None:
        self._doublings = list(accumulate(range(255), lambda p, _: _add(p, p), initial=_BASE))
        self._key, self._hosts_key = _random(), _random()
        self._hosts_public = self._public(self._hosts_key)
        self._contexts: dict[str, ssl.SSLContext] = {}
        self.certificate = self._issue(
            _ISSUER,
            self._public(self._key),
            _extension(_CONSTRAINTS, _der(_SEQUENCE, b"\1\1\xff"), critical=True),
            _extension(_KEY_USAGE, _der(_BITS, b"\1\6")),
            _extension(_KEY_ID, _der(_BYTES, b"root")),
        )

    def prepare(self) -> None:
        """OpenSSL loads a key only by a path, and the sandbox's /proc does not show its keeper."""
        self._descriptors = os.open("/proc/self/fd", os.O_DIRECTORY)

    def context(self, host: str) -> ssl.SSLContext:
        if host not in self._contexts:
            context = self._contexts[host] = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            chain = in_memory(self._for_host(host))
            os.fchdir(self._descriptors)
            try:
                context.load_cert_chain(str(chain))
            finally:
                os.chdir("/")
                os.close(chain)
        return self._contexts[host]

    def _for_host(self, host: str) -> str:
        try:
            name = _der(0x87, ip_address(host).packed)
        except ValueError:
            name = _der(0x82, host.encode("ascii", "replace"))
        key = _der(_BYTES, self._hosts_key.to_bytes(32))
        private = _der(_SEQUENCE, _integer(1), key, _der(0xA0, _CURVE))
        return _pem("EC PRIVATE KEY", private) + self._issue(
            host.encode("ascii", "replace")[:64],
            self._hosts_public,
            _extension(_OTHER_NAMES, _der(_SEQUENCE, name)),
            _extension(_ISSUERS_KEY_ID, _der(_SEQUENCE, _der(0x80, b"root"))),
        )

    def _issue(self, subject: bytes, public: bytes, *extensions: bytes) -> str:
        validity = _der(_SEQUENCE, _der(0x17, b"200101000000Z"), _der(0x18, b"20991231000000Z"))
        signed = _der(
            _SEQUENCE,
            *(_der(0xA0, _integer(2)), _integer(secrets.randbits(64) + 1), _ECDSA_SHA256),
            *(_name(_ISSUER), validity, _name(subject), public),
            _der(0xA3, _der(_SEQUENCE, *extensions)),
        )
        nonce, digest = _random(), int.from_bytes(sha256(signed).digest())
        r = self._times_base(nonce)[0] % _ORDER
        s = pow(nonce, -1, _ORDER) * (digest + r * self._key) % _ORDER
        signature = _der(_BITS, b"\0", _der(_SEQUENCE, _integer(r), _integer(s)))
        return _pem("CERTIFICATE", _der(_SEQUENCE, signed, _ECDSA_SHA256, signature))

    def _public(self, key: int) -> bytes:
        x, y = self._times_base(key)
        point = _der(_BITS, b"\0\4", x.to_bytes(32), y.to_bytes(32))
        return _der(_SEQUENCE, _der(_SEQUENCE, _EC_KEY, _CURVE), point)

    def _times_base(self, number: int) -> _Point:
        return reduce(_add, (one for bit, one in enumerate(self._doublings) if number >> bit & 1))


def _random() -> int:
    return secrets.randbelow(_ORDER - 1) + 1


def _add(p: _Point, q: _Point) -> _Point:
    rise, run = (3 * p[0] ** 2 - 3, 2 * p[1]) if p == q else (q[1] - p[1], q[0] - p[0])
    slope = rise * pow(run, -1, _PRIME) % _PRIME
    x = (slope**2 - p[0] - q[0]) % _PRIME
    return x, (slope * (p[0] - x) - p[1]) % _PRIME


def _der(tag: int, *parts: bytes) -> bytes:
    size = sum(map(len, parts))
    digits = size.to_bytes(max(1, (size.bit_length() + 7) // 8))
    return bytes([tag] if size < 128 else [tag, 128 + len(digits)]) + digits + b"".join(parts)


def _integer(number: int) -> bytes:
    return _der(0x02, number.to_bytes(number.bit_length() // 8 + 1))


def _name(common: bytes) -> bytes:
    return _der(_SEQUENCE, _der(_SET, _der(_SEQUENCE, _der(_NAME_OF, b"U\4\3"), _der(12, common))))


def _extension(number: int, value: bytes, critical: bool = False) -> bytes:
    name = _der(_NAME_OF, bytes([0x55, 0x1D, number]))
    return _der(_SEQUENCE, name, b"\1\1\xff" * critical, _der(_BYTES, value))


def _pem(label: str, der: bytes) -> str:
    return f"-----BEGIN {label}-----\n{encodebytes(der).decode()}-----END {label}-----\n"
