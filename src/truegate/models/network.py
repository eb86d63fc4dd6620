"""HTTP sessions that read proxies and certificates from the environment, as providers' SDKs do.

aiohttp's own `trust_env` would also send what it finds in `.netrc`, and ignores ALL_PROXY.
"""

import ipaddress
import os
import ssl
from base64 import b64encode
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from urllib.request import getproxies

import aiohttp
from multidict import CIMultiDict
from yarl import URL

from truegate.errors import AgentUnavailable


class ProxyFailed(aiohttp.ClientConnectionError):
    """The proxy can't be reached, or can't reach the server. That may pass."""


def session_for(
    url: URL, timeout: aiohttp.ClientTimeout, headers: Mapping[str, str] | None = None
) -> aiohttp.ClientSession:
    """For requests to the host of `url`. Make each with `allow_redirects=False`.

    This and its requests raise `AgentUnavailable` for what no retry can mend.
    """
    proxy = _proxy_for(url)
    secure = "https" in (url.scheme, proxy and proxy.url.scheme)
    return aiohttp.ClientSession(
        headers=headers,
        timeout=timeout,
        proxy=proxy.url if proxy else None,
        middlewares=(_verified, proxy.carry) if proxy else (_verified,) if secure else (),
        connector=aiohttp.TCPConnector(limit=0, ssl=_trusted() if secure else True),
        cookie_jar=aiohttp.DummyCookieJar(),
    )


def hide_proxy_login(text: str, url: URL) -> str:
    """A proxy's error page may quote the request that it got."""
    proxy = _proxy_for(url)
    return (
        text.replace(proxy.login.removeprefix("Basic "), "***") if proxy and proxy.login else text
    )


@dataclass(frozen=True)
class _Proxy:
    variable: str
    url: URL
    """Without the login, since aiohttp's errors quote it."""
    login: str = field(repr=False)

    async def carry(
        self, request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType
    ) -> aiohttp.ClientResponse:
        login = {"Proxy-Authorization": self.login} if self.login else {}
        if request.is_ssl():  # its own headers pass through the tunnel, to the server
            request.proxy_headers = CIMultiDict(login)
        else:
            request.headers.update(login)
        try:
            response = await send(request)
        except aiohttp.ClientHttpProxyError as error:
            raise self._refusal(error.status, request.url) from None
        except (aiohttp.ClientProxyConnectionError, aiohttp.ClientConnectorDNSError):
            cause = f"the proxy {self.url} in {self.variable} takes no connection"
            raise ProxyFailed(cause) from None
        if response.status == 407:
            response.close()
            raise self._refusal(407, request.url)
        return response

    def _refusal(self, status: int, url: URL) -> Exception:
        cause = f"the proxy {self.url} answers HTTP {status} for {url.host}"
        if status >= 500 or status in (408, 429):
            return ProxyFailed(cause)
        remedy = f"Have it allow that host, or add {url.host} to NO_PROXY."
        if status == 407:
            remedy = "Check its login, which is written as http://USER:PASSWORD@HOST:PORT."
        return AgentUnavailable(self.variable, cause, remedy)


def _proxy_for(url: URL) -> _Proxy | None:
    proxies = getproxies()
    scheme = url.scheme if proxies.get(url.scheme) else "all"
    if not proxies.get(scheme) or is_exempt(url, proxies.get("no", "")):
        return None
    lower, address = f"{scheme}_proxy", proxies[scheme].strip()
    variable = lower if os.environ.get(lower) else lower.upper()
    proxy = URL()
    with suppress(ValueError):
        proxy = URL(address if "://" in address else f"http://{address}")
    if proxy.scheme.startswith("socks"):
        remedy = f"Give an HTTP proxy in {url.scheme.upper()}_PROXY, or add {url.host} to NO_PROXY."
        raise AgentUnavailable(variable, "a SOCKS proxy can't be used", remedy)
    # A slash or `#` in a password moves the rest out of the host, so none of it is shown.
    if proxy.scheme not in ("http", "https") or not proxy.host or "@" in str(proxy.relative()):
        remedy = "Write http://HOST:PORT, with the symbols in any login percent-encoded."
        raise AgentUnavailable(variable, "this is not the address of a proxy", remedy)
    user, password = proxy.user or "", proxy.password or ""
    login = "Basic " + b64encode(f"{user}:{password}".encode()).decode() if user or password else ""
    return _Proxy(variable, proxy.origin(), login)


def is_exempt(url: URL, no_proxy: str) -> bool:
    return any(_covers(entry.strip().lower(), url) for entry in no_proxy.split(","))


def _covers(entry: str, url: URL) -> bool:
    """An entry of NO_PROXY: `*`, a network, or a domain that may have a scheme and a port."""
    host = url.host or ""
    with suppress(ValueError):
        return ipaddress.ip_address(host) in ipaddress.ip_network(entry, strict=False)
    try:
        listed = URL(entry if "://" in entry else f"all://{entry}")
    except ValueError:
        return False
    if listed.scheme not in ("all", url.scheme) or listed.explicit_port not in (None, url.port):
        return False
    domain = (listed.host or "").removeprefix("*")
    below = domain if domain.startswith(".") else f".{domain}"
    subdomain = bool(domain) and "://" not in entry and host.endswith(below)
    return entry == "*" or host == domain or subdomain


def _trusted() -> ssl.SSLContext | bool:
    """A file or folder of certificates takes the place of the system's. The file comes first."""
    if file := os.environ.get("SSL_CERT_FILE"):
        try:
            return ssl.create_default_context(cafile=file)
        except OSError as error:
            why = "it holds none" if isinstance(error, ssl.SSLError) else error.strerror
            cause = f"no certificate can be read from {file} ({why})"
            raise AgentUnavailable("SSL_CERT_FILE", cause, "Name a PEM file.") from None
    if folder := os.environ.get("SSL_CERT_DIR"):
        if not any(Path(one).is_dir() for one in folder.split(os.pathsep)):
            remedy = "Name a folder of certificates that `openssl rehash` has indexed."
            raise AgentUnavailable("SSL_CERT_DIR", f"{folder} is no folder", remedy)
        return ssl.create_default_context(capath=folder)
    return True


async def _verified(
    request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType
) -> aiohttp.ClientResponse:
    try:
        return await send(request)
    except aiohttp.ClientConnectorCertificateError as error:
        why = getattr(error.certificate_error, "verify_message", error.certificate_error)
        cause = f"its certificate is not trusted ({why})"
        remedy = "If your own authority signed it, name that authority's PEM file in SSL_CERT_FILE."
        raise AgentUnavailable(f"{error.host}:{error.port}", cause, remedy) from None
