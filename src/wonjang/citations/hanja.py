"""The hanja of citations and of the common law names, and numbers written out in words."""

_PAIRS = """
第제 條조 項항 號호 目목 法법 律률 令령 施시 行행 規규 則칙 附부 別별 表표 但단 書서 本본 文문 前전 後후 段단 同동 舊구 新신 各각
憲헌 民민 刑형 商상 事사 訴소 訟송 執집 政정 審심 判판 決결 裁재 所소 大대 韓한 國국 院원 高고 等등 地지 方방 宣선 告고 全전 員원
合합 議의 體체 家가 賠배 償상 勤근 勞로 基기 準준 動동 組조 働동 關관 係계 調조 整정 産산 業업 災재 害해 補보 保보 險험 稅세 得득 人인
相상 續속 贈증 與여 加가 價가 値치 徵징 收수 租조 特특 例례 制제 限한 許허 標표 著저 作작 權권 住주 宅택 賃임 貸대 借차 護호 建건
築축 不부 登등 記기 道도 路로 交교 通통 公공 務무 職직 選선 擧거 自자 治치 敎교 育육 軍군 兵병 役역 安안 少소 年년 醫의 療료 藥약
師사 辯변 士사 戶호 籍적 手수 形형 票표 破파 會회 社사 理리 節절 次차 土토 農농 都도 市시 計계 劃획 管관 處처 罰벌 犯범 罪죄 定정
重중 暴폭 力력 爲위 私사 際제 織직 府부 警경 察찰 檢검 廳청 銀은 證증 券권 去거 來래 改개 正정 廢폐 止지 依의 用용 乃내 至지 及급
日일 獨독 逸일 美미 中중 月월 部부 統통 領령 總총
"""
READINGS = {pair[0]: pair[1] for pair in _PAIRS.split()}
# A word's first sound can differ from the character's usual one.
WORD_READINGS = {"로동": "노동"}

_DIGITS = {digit: value for row in ("일이삼사오육칠팔구", "一二三四五六七八九") for value, digit in enumerate(row, 1)}
_POWERS = {"십": 10, "백": 100, "천": 1000, "十": 10, "百": 100, "千": 1000}
NUMERALS = "".join([*_DIGITS, *_POWERS])


def numeral_value(word: str) -> int:
    """칠백오십, 七百五十 and 七五 are 750, 750 and 75."""
    total = digits = 0
    for char in word:
        if char in _POWERS:
            total, digits = total + (digits or 1) * _POWERS[char], 0
        else:
            digits = digits * 10 + _DIGITS[char]
    return total + digits
