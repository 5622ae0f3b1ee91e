import http.client
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.server.running import OWNER, running
from wonjang.errors import SetupError
from wonjang.server import limits, sessions
from wonjang.server.limits import BURST_SECONDS, MOST_AT_ONCE, Throttle
from wonjang.server.problems import TooManyError
from wonjang.server.site import Site


def signed_in(site, token):
    browser = site.client()
    reply = browser.post("/api/session", headers={"Authorization": f"Bearer {token}"})
    return browser, {"X-CSRF-Token": reply.json()["proof"]}, reply.headers["set-cookie"]


def test_a_session_needs_both_its_cookie_and_its_proof(site):
    token = site.token("가상 갑", "asker")
    browser, proof, cookie = signed_in(site, token)
    _, other_proof, _ = signed_in(site, site.token("가상 을", "asker"))

    assert {"HttpOnly", "SameSite=strict"} <= set(cookie.split("; "))
    assert token not in cookie
    assert browser.get("/api/me", headers=proof).json()["name"] == "가상 갑"
    assert browser.get("/api/me").status_code == 401
    assert browser.get("/api/me", headers=other_proof).status_code == 401
    assert site.client().get("/api/me", headers=proof).status_code == 401
    assert browser.post("/api/session", headers=proof).status_code == 401


@pytest.mark.parametrize("ending", ["signing out", "revoking", "time"])
def test_a_session_ends(site, monkeypatch, ending):
    token = site.token("가상 갑", "asker")
    browser, proof, _ = signed_in(site, token)
    if ending == "signing out":
        browser.delete("/api/session", headers=proof)
    elif ending == "revoking":
        site.office.desk.tokens.revoke(OWNER, token.split("_")[1])
    else:
        later = time.time() + sessions.SESSION_SECONDS + 5
        monkeypatch.setattr(time, "time", lambda: later)
    assert browser.get("/api/me", headers=proof).json()["code"] == "not_signed_in"


@pytest.mark.parametrize("path", ["/", "/page/app.js", "/api/me", "/mcp"])
@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "elsewhere.example"},
        {"Host": "127.0.0.1.elsewhere.example"},
        {"Host": "elsewhere.example@127.0.0.1"},
        {"Origin": "https://elsewhere.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_another_site_is_refused_even_with_a_token(lawyer, path, headers):
    assert lawyer.get(path, headers=headers).status_code == 403


def test_behind_a_proxy_the_named_address_is_the_site_and_the_cookie_is_secure(home):
    with running(home, urls=("https://법률.example",)) as site:
        token, name = site.token("가상 갑", "asker"), "법률.example".encode("idna").decode()
        reply = site.client(token).post("/api/session", headers={"Host": name, "Origin": f"https://{name}"})
        assert reply.headers["set-cookie"].startswith("__Host-wonjang=")
        assert "Secure" in reply.headers["set-cookie"]
        assert site.client(token).get("/api/me", headers={"Origin": "https://other.example"}).status_code == 403
        assert site.client().get("/readyz", headers={"Host": "probe.example"}).status_code == 200


@pytest.mark.parametrize(
    "options", [{"host": "0.0.0.0"}, {"urls": ("law.example",)}, {"urls": ("https://law.example/wonjang",)}]
)
def test_a_site_beyond_loopback_must_name_its_address(home, options):
    with pytest.raises(SetupError, match="--url"):
        Site(home=home, **options)


@pytest.mark.parametrize("path", ["/", "/api/me", "/api/nothing"])
def test_every_reply_forbids_framing_sniffing_and_storing(site, lawyer, path):
    for client in (lawyer, site.client()):
        headers = client.get(path).headers
        assert "frame-ancestors 'none'" in headers["content-security-policy"]
        assert (headers["x-content-type-options"], headers["cache-control"]) == ("nosniff", "no-store")


@pytest.mark.parametrize(
    ("path", "size", "signed", "status"),
    [
        ("/api/check", limits.LARGEST_JSON + 1, True, 413),
        ("/mcp", limits.LARGEST_JSON + 1, True, 413),
        ("/api/files/check", limits.LARGEST_UPLOAD + 1, True, 413),
        ("/api/files/check", limits.LARGEST_UPLOAD, False, 401),
    ],
)
def test_a_refusal_comes_before_the_body_is_sent(site, lawyer, path, size, signed, status):
    connection = http.client.HTTPConnection(site.url.removeprefix("http://"), timeout=30)
    token = {"Authorization": lawyer.headers["authorization"]} if signed else {}
    connection.request("POST", path, headers={"Content-Length": str(size), **token})
    assert connection.getresponse().status == status
    connection.close()


def test_a_body_of_undeclared_length_is_cut_off_at_the_limit(lawyer, monkeypatch):
    monkeypatch.setattr(limits, "LARGEST_JSON", 1000)
    assert lawyer.post("/api/check", content=iter([b" " * 600] * 3)).json()["code"] == "too_large"


def test_one_persons_flood_is_refused_and_spares_the_others(home):
    with running(home, rate=1) as site:
        first, second = (site.as_("가상 갑", "asker") for _ in range(2))
        replies = [client.get("/api/me") for client in [first, second] * 15]
        assert {reply.headers.get("retry-after") for reply in replies if reply.status_code == 429} == {"1"}
        assert site.as_("가상 을", "asker").get("/api/me").status_code == 200


@given(st.integers(1, 20), st.lists(st.floats(0, 0.5), max_size=300))
def test_no_more_is_admitted_than_the_rate_and_the_burst(rate, pauses):
    now, admitted = 0.0, 0
    throttle = Throttle(rate, lambda: now)
    for pause in pauses:
        now += pause
        try:
            with throttle.admit("갑"):
                admitted += 1
        except TooManyError:
            assert admitted >= rate * BURST_SECONDS - 1
        assert admitted <= rate * (now + BURST_SECONDS) + 1e-6


def test_requests_in_progress_are_capped_until_one_ends():
    throttle = Throttle(1000)
    places = [throttle.admit("갑") for _ in range(MOST_AT_ONCE)]
    for place in places:
        place.__enter__()
    with pytest.raises(TooManyError, match="동시에"), throttle.admit("갑"):
        pass
    places[0].__exit__(None, None, None)
    with throttle.admit("갑"):
        pass
