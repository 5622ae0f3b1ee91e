"""A stand-in for the 법제처 service on a loopback port, with the habits and failures that its users have reported."""

import json
import threading
from collections import deque
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit
from xml.sax.saxutils import escape

from tests.corpus.invented import spelt

KEY = "secret-key-0042"
NO_RECORD = {"Law": "일치하는 법령이 없습니다.  법령명을 확인하여 주십시오."}
NOTICE = (200, b"<!DOCTYPE HTML><html><body>maintenance</body></html>")
BOT_CHECK = (200, b"<html><script>window.location.assign('/check?token=1')</script></html>")
REJECTED = {
    "Response": {
        "result": "사용자 정보 검증에 실패하였습니다.",
        "msg": f"{KEY}의 IP주소 및 도메인주소를 등록해 주세요.",
    }
}
HANG_UP, STALL = object(), object()
_LISTS = {
    "law": ("LawSearch", "law"),
    "eflaw": ("LawSearch", "law"),
    "lsAbrv": ("LawSearch", "law"),
    "admrul": ("AdmRulSearch", "admrul"),
    "prec": ("PrecSearch", "prec"),
    "detc": ("DetcSearch", "Detc"),
    "expc": ("Expc", "expc"),
}


def as_xml(value, tag=None):
    if isinstance(value, list):
        return "".join(as_xml(each, tag) for each in value)
    inner = "".join(as_xml(each, key) for key, each in value.items()) if isinstance(value, dict) else escape(str(value))
    return f"<{tag}>{inner}</{tag}>" if tag else inner


def digits(day):
    return "".join(filter(str.isdigit, str(day)))


def law_reply(text, effective=None, change="일부개정", notes=None, **extra):
    """With `effective`, it is the consolidated text of that day."""
    units = []
    for number, words in text.articles.items():
        trunk, _, branch = str(number).partition("의")
        unit = {"조문번호": trunk, "조문가지번호": branch, "조문여부": "조문" if number else "전문"}
        unit |= {
            "조문내용": f"{spelt(number)} {words}" if number else words,
            "조문참고자료": (notes or {}).get(number, ""),
        }
        units.append(unit | ({"조문제개정유형": change} if effective else {}))
    about = {"법령ID": text.law_id, "법령명_한글": text.name, "법종구분": "법률", "제개정구분": change}
    about |= {
        "공포일자": digits(text.promulgated),
        "공포번호": f"{text.number:05}",
        "시행일자": digits(effective or text.effective),
    }
    addenda = {"부칙단위": [{"부칙내용": each} for each in text.printed_addenda()]}
    return {"법령": {"기본정보": about | extra.pop("about", {}), "조문": {"조문단위": units}, "부칙": addenda, **extra}}


class Service:
    """`failing(query)` may return a reply in place of the real one. Those in `script` go first, one for each request."""

    def __init__(self):
        self.rows = {target: [] for target in _LISTS}
        self.lists, self.records = {}, {}  # replies by target, and by target and identifiers
        self.requests, self.script, self.failing = [], deque(), lambda _: None
        self.closing = threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.service = self
        self.url = f"http://127.0.0.1:{self._server.server_port}/DRF"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()

    def publish(self, text, stages=None, change="일부개정", short="", **extra):
        """`stages` has the text in force from each day on which the act changes the law."""
        serial = f"{text.law_id}{text.number}"
        extra["about"] = {"법령명약칭": short, **extra.get("about", {})}
        self.records["law", serial] = law_reply(text, None, change, **extra)
        for day, in_force in (stages or {text.effective: text}).items():
            self.records["eflaw", serial, digits(day)] = law_reply(in_force, day, change, **extra)
            row = {
                "법령일련번호": serial,
                "법령ID": text.law_id,
                "법령명한글": text.name,
                "법령약칭명": short,
                "제개정구분명": change,
            }
            row |= {"공포일자": digits(text.promulgated), "공포번호": f"{text.number:05}", "시행일자": digits(day)}
            self.rows["eflaw"].append(row)
        others = [each for each in self.rows["law"] if each["법령ID"] != text.law_id]
        self.rows["law"] = others if change == "폐지" else [*others, row]
        self.rows["lsAbrv"] = [each for each in self.rows["law"] if each["법령약칭명"]]

    def decide(self, serial, number, day="2022.05.19", court="대법원", holding="연체료는 대출자가 낸다."):
        row = {"사건번호": number, "사건명": "연체료(가상)", "선고일자": day, "법원명": court, "판결유형": "판결"}
        self.rows["prec"].append({"판례일련번호": serial, **row})
        if holding:
            self.records["prec", str(serial)] = {
                "PrecService": {"판례정보일련번호": serial, **row, "판결요지": f"{holding}<br/>"}
            }

    def reply(self, path, query):
        self.requests.append(query)
        if self.script:
            return self.script.popleft()
        if query.get("OC") != KEY:
            return REJECTED
        if failure := self.failing(query):
            return failure
        target = query["target"]
        if path.endswith("/lawSearch.do"):
            return self.lists.get(target) or self._listed(target, query)
        if target == "eflaw" and "efYd" not in query:
            return NOTICE
        return self.records.get((target, *(query[name] for name in ("MST", "ID", "efYd") if name in query)), NO_RECORD)

    def _listed(self, target, query):
        rows = [row for row in self.rows[target] if _matches(row, query)]
        rows.sort(key=lambda row: (row.get("법령명한글", ""), -int(row.get("시행일자", 0))))
        size, page = min(int(query.get("display", 20)), 100), int(query.get("page", 1))
        shown, (root, name) = rows[size * (page - 1) : size * page], _LISTS[target]
        return {root: {"totalCnt": str(len(rows)), "page": page, name: shown[0] if len(shown) == 1 else shown}}


def _matches(row, query):
    names = "|".join(row.get(key, "") for key in ("법령명한글", "법령약칭명", "행정규칙명")).replace(" ", "")
    spans = [
        (query[key].split("~"), field)
        for key, field in (("efYd", "시행일자"), ("prncYd", "선고일자"), ("edYd", "종국일자"))
        if key in query
    ]
    return (
        query.get("query", "").replace(" ", "") in names
        and row.get("법령ID") == query.get("LID", row.get("법령ID"))
        and row.get("사건번호", "").startswith(query.get("nb", ""))
        and row.get("nw", query.get("nw")) == query.get("nw")
        and all(first <= digits(row[field]) <= last for (first, last), field in spans)
    )


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        address, service = urlsplit(self.path), self.server.service
        query = dict(parse_qsl(address.query))
        reply = service.reply(address.path, query)
        if reply is STALL:
            service.closing.wait(5)
        if reply in (HANG_UP, STALL):
            return
        if isinstance(reply, dict):
            reply = (as_xml(reply) if query["type"] == "XML" else json.dumps(reply, ensure_ascii=False)).encode()
        status, body, *headers = (200, reply) if isinstance(reply, bytes) else reply
        self.send_response(status)
        for name, value in (*headers, ("Content-Length", str(len(body)))):
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
