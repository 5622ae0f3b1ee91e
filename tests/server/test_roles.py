"""Each role against each route. Every proposal and run belongs to someone else unless the row says otherwise."""

from functools import cached_property

import jsonschema
import pytest

from tests.server.running import AS_OF, BRIEF, QUESTION, ask, word_file

ROLES = ("asker", "reviewer", "auditor", "admin")
OK, NO, HIDDEN = 200, 403, 404
ANYONE, ASKER, ADMIN, WATCHERS = (OK, OK, OK, OK), (OK, NO, NO, NO), (NO, NO, NO, OK), (NO, NO, OK, OK)
REVIEWER, STAFF = (HIDDEN, OK, NO, NO), (HIDDEN, OK, OK, OK)
OWN_RUN = (OK, HIDDEN, HIDDEN, HIDDEN)
FILE = {"files": {"file": ("서면.docx", word_file(BRIEF))}}
ASKED = {"question": QUESTION, "as_of": AS_OF}
LISTING = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}


def nothing(_):
    return {}


def sending(body):
    return lambda _: {"json": body}


def ruling(things):
    return {"json": {"hash": things.proposal["hash"]}}


ROUTES = {
    "GET /api/corpus": (ANYONE, nothing),
    "POST /api/search": (ANYONE, sending({"query": "보증금"})),
    "POST /api/show": (ANYONE, sending({"ref": "가상주택임대차법 제4조"})),
    "POST /api/cited-by": (ANYONE, sending({"ref": "가상주택임대차법 제4조"})),
    "POST /api/check": (ANYONE, sending({"text": BRIEF})),
    "POST /api/fix": (ANYONE, sending({"text": BRIEF})),
    "POST /api/ask": (ASKER, sending(ASKED)),
    "POST /api/memo": (ASKER, sending(ASKED)),
    **{
        f"POST /api/files/{name}": (ANYONE, lambda _: FILE)
        for name in ("check", "marked", "fix", "text", "report", "comments", "repairs")
    },
    "POST /api/runs": (ASKER, sending(ASKED)),
    "GET /api/runs/{run_id}": (OWN_RUN, nothing),
    "POST /api/runs/{run_id}/moves": (OWN_RUN, sending({"tool": "read", "id": "law:sample-1:4"})),
    "POST /api/runs/{run_id}/finalize": (OWN_RUN, sending({})),
    "GET /api/proposals": (ANYONE, nothing),
    "POST /api/matter/proposals": (ANYONE, sending({"matter": "가상 사건"})),
    "GET /api/proposals/{decision_id}": (STAFF, nothing),
    "GET /api/proposals/{decision_id}/docx": (STAFF, nothing),
    "POST /api/proposals/{decision_id}/approve": (REVIEWER, ruling),
    "POST /api/proposals/{decision_id}/decline": (REVIEWER, ruling),
    "POST /api/proposals/{decision_id}/edit": (
        REVIEWER,
        lambda things: {"json": {"hash": things.proposal["hash"], "text": "의뢰인에게 전화로 설명할 것."}},
    ),
    "POST /api/proposals/{decision_id}/erase": (ADMIN, nothing),
    "POST /api/proposals/{decision_id}/replay": (WATCHERS, nothing),
    "POST /api/matter/erase": (ADMIN, lambda things: things.proposal and {"json": {"matter": "가상 사건"}}),
    "GET /api/log": (WATCHERS, nothing),
    "POST /api/log/verify": (WATCHERS, sending({})),
    "GET /api/log/checkpoint": (WATCHERS, nothing),
    "GET /api/log/calibration": (WATCHERS, nothing),
    "GET /api/log/export": (WATCHERS, nothing),
    "POST /api/session": (ANYONE, nothing),
    "DELETE /api/session": (ANYONE, nothing),
    "GET /api/me": (ANYONE, nothing),
    "GET /api/tokens": (ADMIN, nothing),
    "POST /api/tokens": (ADMIN, sending({"name": "가상 신입", "roles": ["asker"]})),
    "POST /api/tokens/{token_id}/revoke": (ADMIN, nothing),
    "GET /api/policy": (ANYONE, nothing),
    "PATCH /api/policy": (ADMIN, sending({"arbiter_sample_rate": 0.1})),
    "POST /mcp": (ASKER, lambda _: {"json": LISTING, "headers": {"Accept": "application/json, text/event-stream"}}),
}


class Things:
    """What a route's path names, made only if it is needed. The run is the asker's own."""

    def __init__(self, site, people):
        self._site, self._people = site, people

    @cached_property
    def proposal(self):
        return self._people["colleague"].post("/api/memo", json=ASKED | {"matter": "가상 사건"}).json()

    def __getitem__(self, name):
        if name == "run_id":
            return self._people["asker"].post("/api/runs", json=ASKED).json()["run"]
        if name == "token_id":
            return self._site.token("가상 퇴사자", "asker").split("_")[1]
        return self.proposal[name]


@pytest.fixture(scope="module")
def people(site):
    others = {"colleague": site.as_("가상 동료", "asker"), "nobody": site.client()}
    return others | {role: site.as_(f"가상 {role}", role) for role in ROLES}


@pytest.fixture(scope="module")
def document(people):
    return people["nobody"].get("/openapi.json").json()


def test_the_table_has_every_route(document):
    served = {f"{method.upper()} {path}" for path, methods in document["paths"].items() for method in methods}
    assert served | {"POST /mcp"} == set(ROUTES)


@pytest.mark.parametrize("role", ["nobody", *ROLES])
@pytest.mark.parametrize("route", ROUTES)
def test_a_role_gets_what_it_may_and_no_more(site, people, document, route, role):
    (statuses, arguments), (method, path), things = ROUTES[route], route.split(), Things(site, people)
    reply = people[role].request(method, path.format_map(things), **arguments(things))

    assert reply.status_code == (401 if role == "nobody" else statuses[ROLES.index(role)]), reply.text
    if path in document["paths"]:
        described = document["paths"][path][method.lower()]["responses"]["200" if reply.is_success else "4XX"]
        media_type = reply.headers["content-type"].partition(";")[0]
        schema = described["content"][media_type]["schema"] | {"components": document["components"]}
        if media_type == "application/json":
            jsonschema.Draft202012Validator(schema).validate(reply.json())


def test_an_asker_lists_only_their_own_and_cannot_approve_it(people):
    theirs, own = ask(people["colleague"], matter="공동 사건"), ask(people["asker"], matter="공동 사건")
    for listed in (
        people["asker"].get("/api/proposals"),
        people["asker"].post("/api/matter/proposals", json={"matter": "공동 사건"}),
    ):
        ids = [each["id"] for each in listed.json()["proposals"]]
        assert own["decision_id"] in ids
        assert theirs["decision_id"] not in ids
    approval = people["asker"].post(f"/api/proposals/{own['decision_id']}/approve", json={"hash": own["hash"]})
    assert approval.status_code == NO


def test_a_run_does_not_exist_for_another_asker(people):
    run = people["colleague"].post("/api/runs", json=ASKED).json()["run"]
    assert people["asker"].get(f"/api/runs/{run}").status_code == HIDDEN
    assert people["asker"].post(f"/api/runs/{run}/finalize", json={}).status_code == HIDDEN
