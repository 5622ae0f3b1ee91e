"""The words by which a question's stakes are recognised."""

# What is at stake, why a mistake is hard to undo, and the words that show it. The first match gives the reason.
STAKES = (
    (
        "deadline",
        "기간을 놓치면 권리를 되찾기 어렵습니다",
        "언제까지 기한 시효 제척기간 불변기간 며칠 몇일 몇년 몇개월 기간 항소 상고 항고 재심 이의신청 불복 행정심판 마감",
    ),
    (
        "criminal",
        "형사 책임이 걸려 있습니다",
        "처벌 징역 벌금 형량 구속 체포 고소 고발 기소 자백 자수 전과 범죄 무슨죄 수사 피의자 피고인 음주운전 뺑소니 "
        "사기죄 절도 폭행 상해 횡령 배임 명예훼손 성추행 집행유예",
    ),
    (
        "waiver",
        "한번 한 의사표시는 거두기 어렵습니다",
        "포기 취하 합의 화해 각서 한정승인 단순승인 사직 해지 해제 서명 날인 연대보증 면제",
    ),
    (
        "status",
        "신분이나 생계에 관한 결정은 되돌리기 어렵습니다",
        "이혼 친권 양육권 입양 파양 해고 파면 징계 추방 강제퇴거 면허취소 영업정지 파산 개인회생",
    ),
    (
        "property",
        "재산이 넘어간 뒤에는 되찾기 어렵습니다",
        "경매 압류 가처분 강제집행 명도 보증금 상속 증여 유언 소유권이전 근저당 송금",
    ),
)

# Everyday words that happen to hold one of those above, and would give a wrong reason.
LOOK_ALIKES = "이상해 속상해 예상해 보상해 배상해 인상해 협상해 전화해 통화해 대화해 이전과 예전과 종전과 등기소 정해지"

# All that a plain look-up says besides the citation itself.
LOOKUP_WORDS = """
    내용 조문 조항 전문 원문 본문 규정 판결요지 결정요지 판시사항 요지 판결 결정 판례 현행 전체 그대로 좀 및 그리고
    보여 알려 찾아 읽어 조회해 조회 검색해 검색 줘요 줘 주세요 주십시오 줄래 보기
    무엇인가요 무엇입니까 무엇인가 무엇이야 뭔가요 뭐예요 뭐에요 뭐야 뭐지 어떻게되나요 어떻게돼 궁금합니다 궁금해요 궁금해
    은 는 이 가 을 를 의 와 과
"""

# A question whose later part hangs on the answer to an earlier one.
STEP_WORDS = "그렇다면 그러면 그경우 그다음 그후에는 아울러 또한 각각 비교 단계별 절차와 요건과"
