"""Invented laws and decisions (가상), in the layouts of the public repositories."""

import os
import subprocess
from pathlib import Path

from msgspec import Struct


class Text(Struct, frozen=True, kw_only=True):
    """`articles` maps 3 or "3의2" to its words. `addenda` holds (number, promulgated, words), the last being its own."""

    articles: dict
    addenda: tuple
    effective: str
    name: str = "가상도서관법"
    law_id: str = "990001"

    @property
    def number(self):
        return self.addenda[-1][0]

    @property
    def promulgated(self):
        return self.addenda[-1][1]

    def printed_addenda(self):
        return [f"부칙 <제{number}호,{day.replace('-', '.')}>\n\n{words}" for number, day, words in self.addenda]

    def markdown(self):
        front = (
            f"제목: {self.name}\n법령MST: {self.number}\n법령ID: '{self.law_id}'\n법령구분: 법률\n"
            f"공포일자: {self.promulgated}\n공포번호: '{self.number}'\n시행일자: {self.effective}\n상태: 시행"
        )
        articles = [f"##### {spelt(number)}\n\n{words}" if number else words for number, words in self.articles.items()]
        return (
            "\n\n".join([f"---\n{front}\n---", f"# {self.name}", *articles, "## 부칙", *self.printed_addenda()]) + "\n"
        )


def spelt(number):
    trunk, _, branch = str(number).partition("의")
    return f"제{trunk}조의{branch}" if branch else f"제{trunk}조"


def starting(day):
    year, month, day = map(int, day.split("-"))
    return f"이 법은 {year}년 {month}월 {day}일부터 시행한다."


def enacted(articles, number=100, promulgated="2020-01-02", effective="2020-03-01", **fields):
    return Text(articles=articles, addenda=((number, promulgated, starting(effective)),), effective=effective, **fields)


def amended(text, changes, number, promulgated, effective, proviso="", name=None):
    addendum = (number, promulgated, f"{starting(effective)} {proviso}".strip())
    return Text(
        articles=text.articles | changes,
        addenda=(*text.addenda, addendum),
        effective=effective,
        name=name or text.name,
        law_id=text.law_id,
    )


def repealed(text, number, day):
    stub = {0: f"{text.name}은 이를 폐지한다."}
    return enacted(stub, number, day, day, name=text.name, law_id=text.law_id)


LIBRARY = enacted({1: "이 법은 도서관의 이용을 정한다.", 2: "대출 기간은 14일로 한다."})
LONGER_LOANS = amended(LIBRARY, {2: "대출 기간은 21일로 한다."}, 200, "2022-01-04", "2022-07-01")


def decision(serial=1, number="2021다900001", holding="연체료는 대출자가 낸다.", extra=""):
    front = f"판례일련번호: '{serial}'\n사건번호: {number}\n사건명: 연체료(가상)\n법원명: 대법원\n선고일자: '2022-05-19'{extra}"
    return f"---\n{front}\n---\n\n# 연체료(가상)\n\n## 판결요지\n\n{holding}\n\n## 참조조문\n\n가상도서관법 제2조\n"


def write(folder, files):
    for name, content in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        content = content.markdown() if isinstance(content, Text) else content
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return Path(folder)


def git(folder, *arguments):
    identity = ("-c", "user.name=시험", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false")
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    subprocess.run(["git", *identity, "-C", folder, *arguments], check=True, capture_output=True, env=environment)


def commit(folder, files, *options):
    write(folder, files)
    git(folder, "init")
    git(folder, "add", "-A")
    git(folder, "commit", "-m", "가상", *options)
    return folder
