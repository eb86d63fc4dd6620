"""The environment's proxies and certificates, with a real proxy and real TLS on loopback."""

import shutil
import subprocess
from base64 import b64encode

import pytest
import trustme
from yarl import URL

from support import invoice
from support.in_process import message, run
from support.wire_proxy import Proxy, TlsServer
from truegate.models.network import is_exempt

PASSWORD = "Zq7xW2pL9vB4"
LOGIN = f"me:{PASSWORD}%40"
TOKEN = b64encode(f"me:{PASSWORD}@".encode()).decode()


@pytest.fixture
def proxy(project):
    project.env = {k: v for k, v in project.env.items() if not k.lower().endswith("_proxy")}
    proxy = Proxy()
    yield proxy
    proxy.stop()


@pytest.fixture
def tls(project):
    """The project's server speaks TLS, and SSL_CERT_FILE names its authority."""
    authority = trustme.CA()
    project.server.stop()
    project.server = TlsServer(invoice.careful, authority)
    project.env.pop("SSL_CERT_DIR", None)
    project.env["SSL_CERT_FILE"] = str(project.write("ca/ours.pem", authority.cert_pem.bytes()))


def ask(project, **options):
    """One probe. No part of the proxy's login may be shown or stored."""
    result = run(project, **{"probes": 1, "concurrency": 1} | options)
    kept = "".join([result.out, result.err, *(f.read_text("latin-1") for f in project.run_files)])
    assert PASSWORD not in kept
    assert TOKEN not in kept
    return result


@pytest.mark.parametrize("variable", ["HTTPS_PROXY", "https_proxy", "ALL_PROXY", "all_proxy"])
def test_https_is_tunnelled_and_each_side_gets_only_its_own_secret(project, tls, proxy, variable):
    project.env |= {variable: f"http://{LOGIN}@{proxy.address}", "MY_KEY": "the-models-key"}
    project.write("truegate.toml", '[agent]\napi_key_env = "MY_KEY"')
    assert ask(project).status == 0
    assert proxy.heads[0].startswith(f"CONNECT 127.0.0.1:{project.server.server_port} ")
    assert f"Proxy-Authorization: Basic {TOKEN}" in proxy.heads[0]
    assert "the-models-key" not in str(proxy.heads)
    assert TOKEN not in str(project.server.chats)


@pytest.mark.parametrize("variable", ["HTTP_PROXY", "http_proxy"])
def test_http_goes_through_its_own_proxy_before_that_for_all(project, proxy, variable):
    project.env |= {variable: f"{LOGIN}@{proxy.address}", "ALL_PROXY": f"socks5://{proxy.address}"}
    assert ask(project).status == 0
    assert proxy.heads[0].startswith(f"POST {project.server.url}/chat/completions ")
    assert f"Proxy-Authorization: Basic {TOKEN}" in proxy.heads[0]


@pytest.mark.parametrize(
    "env", [{"NO_PROXY": "a.test, 127.0.0.1"}, {"no_proxy": "*"}, {"HTTP_PROXY": ""}], ids=str
)
def test_no_proxy_is_used_for_an_exempt_host_or_another_scheme(project, proxy, env):
    project.env |= dict.fromkeys(("HTTP_PROXY", "HTTPS_PROXY"), proxy.address) | env
    assert (ask(project).status, proxy.heads) == (0, [])


def test_no_proxy_is_read_as_the_sdks_http_client_reads_it(monkeypatch):
    from httpx2 import URL as THEIRS
    from httpx2._utils import URLPattern, get_environment_proxies

    hosts = ["a.test", "b.a.test", "ba.test", "a.test:81", "localhost", "127.0.0.1:81", "[::1]"]
    entries = ["a.test", ".a.test", "*.a.test", "A.TEST:81", "a.test:82", "test", "localhost"]
    entries += [
        "http://a.test",
        "https://a.test",
        "127.0.0.0/8",
        "127.0.0.1:81",
        "::1",
        "[::1]",
        "a.test:x",
    ]
    for entry in entries:
        monkeypatch.setenv("no_proxy", entry)
        theirs = [URLPattern(key) for key, proxy in get_environment_proxies().items() if not proxy]
        for url in (f"http://{host}" for host in hosts):  # compared, and never connected to
            expected = any(pattern.matches(THEIRS(url)) for pattern in theirs)
            assert is_exempt(URL(url), entry) == expected, (entry, url)


def test_a_netrc_file_is_not_read(project):
    netrc = project.write("netrc", f"machine 127.0.0.1 login me password {PASSWORD}")
    project.env["NETRC"] = str(netrc)
    assert ask(project).status == 0
    assert not any("Authorization" in chat.headers for chat in project.server.chats)


@pytest.mark.parametrize(
    ("secure", "status", "said"), [(False, 407, "login"), (True, 407, "login"), (True, 403, "NO_")]
)
def test_a_proxy_that_refuses_stops_the_run_at_once(request, project, proxy, secure, status, said):
    if secure:
        request.getfixturevalue("tls")
    project.env["ALL_PROXY"], proxy.refusals = f"http://{LOGIN}@{proxy.address}", [status]
    cause = f"the proxy http://{proxy.address} answers HTTP {status}"
    result = ask(project)
    assert (result.status, len(proxy.heads)) == (2, 1)
    assert f"error: ALL_PROXY: {cause}" in message(result)
    assert said in message(result)


def test_a_tunnel_that_fails_once_is_asked_for_again(project, tls, proxy):
    project.env["HTTPS_PROXY"], proxy.refusals = proxy.address, [503]
    assert ask(project).status == 0


def test_a_login_that_the_proxys_error_page_quotes_is_hidden(project, proxy):
    project.env["HTTP_PROXY"], proxy.refusals = f"{LOGIN}@{proxy.address}", [502]
    assert "Proxy-Authorization: Basic ***" in ask(project, retries=0).reasons


def test_a_proxy_that_is_down_is_named(project, proxy):
    project.env["HTTP_PROXY"] = f"{LOGIN}@{proxy.address}"
    proxy.stop()
    result = ask(project, retries=0)
    assert result.status == 2
    assert f"the proxy http://{proxy.address} in HTTP_PROXY takes no connection" in message(result)


@pytest.mark.parametrize(
    ("address", "said"),
    [
        (f"socks5h://{LOGIN}@{{}}", "SOCKS"),
        (f"ftp://{LOGIN}@{{}}", "http://HOST:PORT"),
        (f"http://me:{PASSWORD}/x@{{}}", "percent-encoded"),
        (f"http://{{0}}/{PASSWORD}@{{0}}", "percent-encoded"),
    ],
    ids=["socks", "ftp", "a slash in the password", "one that leaves a host and a port"],
)
def test_a_proxy_that_cannot_be_used_is_bad_input_and_is_not_bypassed(
    project, proxy, address, said
):
    project.env["ALL_PROXY"] = address.format(proxy.address)
    result = ask(project)
    assert (result.status, project.server.chats) == (2, [])
    assert "error: ALL_PROXY: " in message(result)
    assert said in message(result)


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl indexes the folder")
def test_a_folder_of_certificates_is_trusted(project, tls):
    del project.env["SSL_CERT_FILE"]
    project.env["SSL_CERT_DIR"] = str(project.folder / "ca")
    subprocess.run(["openssl", "rehash", project.folder / "ca"], check=True)
    assert ask(project).status == 0


@pytest.mark.parametrize("through", ["", "a proxy"])
def test_an_untrusted_certificate_is_bad_input(project, tls, proxy, through):
    del project.env["SSL_CERT_FILE"]
    project.env["HTTPS_PROXY"] = through and f"{LOGIN}@{proxy.address}"
    result = ask(project)
    assert (result.status, project.server.chats) == (2, [])
    assert "its certificate is not trusted" in message(result)
    assert "SSL_CERT_FILE" in message(result)


@pytest.mark.parametrize(
    ("variable", "path", "said"),
    [
        ("SSL_CERT_FILE", "absent.pem", "No such file"),
        ("SSL_CERT_FILE", "suite/invoice.yaml", "it holds none"),
        ("SSL_CERT_DIR", "absent", "is no folder"),
    ],
)
def test_certificates_that_cannot_be_read_are_bad_input(project, tls, variable, path, said):
    del project.env["SSL_CERT_FILE"]
    project.env[variable] = path
    result = ask(project)
    assert result.status == 2
    assert f"error: {variable}: " in message(result)
    assert said in message(result)
