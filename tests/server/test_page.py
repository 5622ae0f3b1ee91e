"""The web page in Chromium. Each test also fails on a script error, a blocked resource or a request to another site."""

import shutil

import pytest

from tests.server.running import AS_OF, BRIEF, OWNER, QUESTION, SOUND, WRONG, ask, running, word_file
from wonjang.corpus.sample import TEXTS
from wonjang.policy.people import ROLES
from wonjang.service.office import Wonjang

playwright = pytest.importorskip("playwright.sync_api", reason="needs the test extra's playwright")
expect = playwright.expect
pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium; .ci/chromium installs it")

MARKUP = "<svg onload=alert(1)><script>alert(2)</script>"
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
MARKED_UP_LAW = f"""---
제목: 가상표지법
법령MST: 90091
법령ID: markup-1
법령구분: 법률
공포일자: 2015-01-06
공포번호: '90091'
시행일자: 2015-07-01
---

# 가상표지법

##### 제1조 (간판의 철거)

광고주는 폐업한 날부터 10일 이내에 {MARKUP} 간판을 철거하여야 한다.
"""


@pytest.fixture(scope="module")
def site(module_home):
    (law := module_home / "markup.md").write_text(MARKED_UP_LAW, encoding="utf-8")
    Wonjang(module_home).library.add(TEXTS, law)
    with running(module_home, sample=False) as site:
        yield site


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=30_000)
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def visit(browser, site):
    troubles, contexts = [], []

    def visit(name="가상 변호사", roles=ROLES, token=None, **device):
        contexts.append(browser.new_context(**device or {"viewport": {"width": 1366, "height": 768}}))
        page = contexts[-1].new_page()
        page.on("pageerror", troubles.append)
        page.on("dialog", lambda dialog: (troubles.append(dialog.message), dialog.dismiss()))
        page.on(
            "console", lambda said: said.type == "error" and "status of 4" not in said.text and troubles.append(said)
        )
        page.on("request", lambda sent: sent.url.startswith(site.url) or troubles.append(sent.url))
        page.goto(f"{site.url}/#token={token or site.token(name, *roles)}")
        expect(page.locator("#who b")).to_have_text(name)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert troubles == []


def go(page, title):
    page.get_by_role("navigation").get_by_role("link", name=title).click()
    expect(page.get_by_role("heading", level=1)).to_have_text(title)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def check(page, data, name="서면.txt"):
    page.get_by_role("textbox", name="기준일").fill(AS_OF)
    page.set_input_files(".drop input", {"name": name, "mimeType": "application/octet-stream", "buffer": data})
    expect(page.locator(".paper")).to_be_visible()


def put(page, question, matter=""):
    go(page, "질의")
    for label, words in {"질문": question, "기준일": AS_OF, "사건 이름": matter}.items():
        page.get_by_role("textbox", name=label).fill(words)
    press(page, "질의하기")
    expect(page.locator(".question")).to_have_text(question)


def tab_to(page, words):
    for _ in range(40):
        page.keyboard.press("Tab")
        if words in page.evaluate(
            "[...document.querySelectorAll(':focus, label:has(:focus)')][0]?.innerText.slice(0, 40) ?? ''"
        ):
            return
    pytest.fail(f"Tab never reached {words}")


def test_a_link_signs_in_and_leaves_no_token_where_a_script_or_the_history_has_it(site, visit):
    token = site.token("가상 질문자", "asker")
    page = visit("가상 질문자", token=token)
    assert token not in page.url + page.evaluate("document.cookie + JSON.stringify(localStorage)")
    page.reload()
    expect(page.get_by_role("navigation").get_by_role("link")).to_have_text(["인용 검증", "질의", "검색", "검토함"])

    page.goto(f"{site.url}/#token={site.token('가상 타인', 'asker')}")
    expect(page.get_by_role("alert")).to_contain_text("가상 질문자 님으로 로그인되어")
    page.reload()
    press(page, "로그아웃")
    page.get_by_label("접근 토큰").fill("틀린 토큰")
    press(page, "로그인")
    expect(page.get_by_role("alert")).to_contain_text("토큰이 틀렸거나")


def test_a_question_survives_signing_in_again(site, visit):
    token = site.token("가상 질문자", "asker")
    page = visit("가상 질문자", token=token)
    go(page, "질의")
    page.get_by_label("질문").fill(QUESTION)
    site.office.desk.tokens.revoke(OWNER, token.split("_")[1])
    page.evaluate("document.querySelector('.ask form').requestSubmit()")
    page.get_by_label("접근 토큰").fill(site.token("가상 질문자", "asker"))
    press(page, "로그인")
    expect(page.get_by_role("textbox", name="질문")).to_have_value(QUESTION)


def test_a_dropped_file_is_coloured_in_place_beside_its_source(visit):
    page = visit()
    page.get_by_role("textbox", name="기준일").fill(AS_OF)
    make = "bytes => { const t = new DataTransfer(); t.items.add(new File([new Uint8Array(bytes)], '서면.docx')); return t }"
    page.dispatch_event(".drop", "drop", {"dataTransfer": page.evaluate_handle(make, list(word_file(BRIEF)))})

    expect(page.locator(".place.fault")).to_have_text("가상주택임대차법 제4조 제1항")
    expect(page.locator(".evidence mark")).to_have_text(["60일", "30일"])
    assert page.locator(".paper").text_content().strip() == BRIEF
    assert (
        len(set(page.eval_on_selector_all(".place", "all => all.map(e => getComputedStyle(e).backgroundColor)"))) == 3
    )
    page.locator(".tally.fault").click()
    expect(page.locator(".card:visible")).to_have_count(1)
    page.locator(".place.verified").click()
    expect(page.locator(".theirs")).to_contain_text("1년 이내에는")

    press(page, "수정안 보기")
    expect(page.locator(".changes ins")).to_contain_text(["30일"])
    for name, saved in {"변경 추적 사본 저장": "서면.docx.수정.docx", "보고서": "서면.docx.검증.html"}.items():
        with page.expect_download() as download:
            press(page, name)
        assert (download.value.suggested_filename, download.value.failure()) == (saved, None)


def test_a_long_document_opens_at_its_gravest_finding_and_existence_is_not_shown_as_support(visit):
    page = visit()
    check(page, ("사실관계는 다음과 같다.\n\n" * 200 + f"{WRONG}\n\n관련 조문은 가상주택임대차법 제8조이다.").encode())
    expect(page.locator(".place.fault")).to_be_in_viewport()
    expect(page.locator(".card.verified .badge")).to_have_text("확인됨(출처만)")


def test_an_unreadable_file_says_why(visit):
    page = visit()
    page.set_input_files(".drop input", {"name": "스캔.png", "mimeType": "image/png", "buffer": b"\x89PNG"})
    expect(page.get_by_role("alert")).to_contain_text("스캔.png: 그림 파일")


def test_markup_in_a_question_a_name_a_file_and_a_source_stays_text(visit):
    page = visit(MARKUP)
    check(
        page, f"{MARKUP}\n광고주는 폐업한 날부터 20일 이내에 간판을 철거하여야 한다(가상표지법 제1조).".encode(), MARKUP
    )
    for selector in (".result h1", ".paper", ".theirs"):
        expect(page.locator(selector)).to_contain_text(MARKUP)
    put(page, f"광고주는 폐업하면 간판을 언제까지 철거해야 하나요? {MARKUP}", matter=MARKUP)
    page.get_by_label("검토 의견").fill(MARKUP)
    press(page, "반려")
    for selector in (".facts", ".ground >> nth=0", ".opinion > .notice"):
        expect(page.locator(selector)).to_contain_text(MARKUP)
    go(page, "검색")
    page.get_by_label("검색어").fill("가상표지법 제1조")
    page.keyboard.press("Enter")
    page.locator(".hits summary").first.click()
    expect(page.locator(".hits .law")).to_contain_text(MARKUP)
    go(page, "검토함")
    page.get_by_label("상태").select_option("declined")
    expect(page.locator(".queue")).to_contain_text(MARKUP)
    for title in ("결정 기록", "관리"):
        go(page, title)
        expect(page.locator("table:visible")).to_contain_text(MARKUP)
    expect(page.locator("[onload], body script")).to_have_count(0)


def test_a_reviewer_sees_every_word_of_what_they_approve_and_may_edit_it(site, visit):
    answer = ask(site.as_("가상 질문자", "asker"))
    page = visit()
    go(page, "검토함")
    page.locator(".queue a").first.click()
    for part in ("신뢰도", "읽은 자료", "조사 경과"):
        expect(page.locator("aside")).to_contain_text(part)
    shown = page.locator(".opinion").text_content()
    words = (word.strip("[]-—") for word in answer["answer"].split() if not word.startswith("https://"))
    assert [word for word in words if word not in shown] == []

    press(page, "고치기")
    page.get_by_label("본문 고치기").fill(WRONG)
    press(page, "다시 검증")
    expect(page.get_by_role("alert")).to_contain_text("원래 글을 그대로")
    page.get_by_label("본문 고치기").fill(SOUND)
    press(page, "다시 검증")
    expect(page.locator(".sentence")).to_contain_text("1년 이내")
    press(page, "승인")
    expect(page.locator(".facts .badge")).to_have_text("승인됨")
    page.locator(".opinion footer a").click()
    expect(page.locator("tbody .badge")).to_have_text(["적용", "승인", "결정"])
    press(page, "기록 검증")
    expect(page.locator(".notice.verified")).to_contain_text("온전합니다")


def test_an_admin_issues_a_link_that_works_and_revokes_it(visit):
    page = visit()
    go(page, "관리")
    expect(page.get_by_role("table")).to_be_visible()
    page.get_by_role("textbox", name="이름").fill("가상 신입")
    press(page, "토큰 발급")
    newcomer = visit("가상 신입", token=page.get_by_label("로그인 링크").input_value().partition("=")[2])
    page.get_by_role("row", name="가상 신입").get_by_role("button").click()
    page.get_by_role("dialog").get_by_role("button", name="폐기").click()
    expect(page.get_by_role("row", name="가상 신입")).to_contain_text("폐기됨")
    newcomer.reload()
    expect(newcomer.get_by_label("접근 토큰")).to_be_visible()


def test_checking_asking_and_approving_need_no_mouse(visit):
    page = visit()
    keys = page.keyboard
    tab_to(page, "글을 붙여 넣기")
    keys.insert_text(BRIEF)
    keys.press("Control+Enter")
    expect(page.locator(".result h1")).to_be_focused()
    tab_to(page, "제4조")
    keys.press("ArrowDown")
    expect(page.locator(".place.chosen")).to_contain_text("2020다299991")

    tab_to(page, "질의")
    keys.press("Enter")
    expect(page.locator(".ask")).to_be_visible()
    tab_to(page, "질문")
    keys.insert_text(QUESTION)
    keys.press("Control+Enter")
    expect(page.locator(".question")).to_be_focused()
    tab_to(page, "승인")
    keys.press("Enter")
    expect(page.locator(".facts .badge")).to_have_text("승인됨")


def test_on_a_phone_nothing_overflows_and_a_tap_opens_the_source(visit):
    page = visit(**PHONE)

    def fits():
        expect(page.locator(".working")).to_have_count(0)
        return page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]

    check(page, f"{BRIEF}\n{'가' * 300}".encode(), "아주긴이름" * 20)
    assert fits()
    page.locator(".place.fault").tap()
    expect(page.get_by_role("dialog").locator("mark")).to_have_text(["60일", "30일"])
    press(page, "닫기")
    put(page, QUESTION)
    assert fits()
    expect(page.locator(".facts .badge")).to_be_in_viewport(ratio=1)
    for title in ("검색", "검토함", "결정 기록", "관리"):
        go(page, title)
        assert fits(), title
