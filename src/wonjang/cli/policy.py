"""`wonjang policy` and `wonjang calibrate`: what may go out with no person, and who must look at the rest."""

from typing import TYPE_CHECKING, Annotated

import typer

from wonjang.cli.options import AsJson, open_wonjang
from wonjang.cli.terminal import say, say_json

if TYPE_CHECKING:
    from wonjang.policy.calibration import Calibration

app = typer.Typer()


@app.command()
def policy(
    second_person: Annotated[
        bool | None, typer.Option("--second-person/--no-second-person", help="요청자가 아닌 사람이 승인해야 합니다.")
    ] = None,
    withhold: Annotated[
        bool | None, typer.Option("--withhold/--no-withhold", help="승인 전에는 요청자에게 본문을 보이지 않습니다.")
    ] = None,
    auto_threshold: Annotated[float | None, typer.Option(help="자동 승인에 필요한 신뢰도")] = None,
    recommended_threshold: Annotated[float | None, typer.Option(help="이보다 낮으면 검토 필수입니다.")] = None,
    arbiter_sample_rate: Annotated[float | None, typer.Option(help="저위험 결정 중 교차 검토할 비율")] = None,
    as_json: AsJson = False,
) -> None:
    """승인 정책을 보여 줍니다. 옵션을 주면 바꾸고, 바꾼 사실을 기록합니다."""
    from msgspec import structs

    given = {
        "second_person": second_person,
        "withhold": withhold,
        "auto_threshold": auto_threshold,
        "recommended_threshold": recommended_threshold,
        "arbiter_sample_rate": arbiter_sample_rate,
    }
    changes = {name: value for name, value in given.items() if value is not None}
    office = open_wonjang()
    now = office.desk.change_policy(office.person, basis="manual", **changes) if changes else office.desk.policy()
    if as_json:
        say_json({"version": now.version, **structs.asdict(now)})
        return
    say(f"정책 {now.version}")
    say(f"자동 승인 기준: {now.auto_threshold:g} (고위험 결정은 언제나 사람이 검토합니다)")
    say(f"검토 권고 기준: {now.recommended_threshold:g}")
    say(f"교차 검토 표본 비율: {now.arbiter_sample_rate:g}")
    say(
        f"승인하는 사람: {'요청하거나 고친 사람이 아닌 검토자' if now.second_person else '요청자 본인을 포함한 검토자'}"
    )
    say(f"승인 전 본문: {'요청자에게 보이지 않음' if now.withhold else '미검토 초안으로 보임'}")


@app.command()
def calibrate(
    error_rate: Annotated[float, typer.Option(help="자동 승인에서 허용할 오류율")] = 0.05,
    confidence: Annotated[float, typer.Option(help="통계적 신뢰수준")] = 0.95,
    apply: Annotated[bool, typer.Option("--apply", help="제안된 기준이 있으면 정책에 반영합니다.")] = False,
    as_json: AsJson = False,
) -> None:
    """검토 결과가 오류율의 상한을 뒷받침할 때에만 더 낮은 자동 승인 기준을 제안합니다."""
    from msgspec import structs

    office = open_wonjang()
    found = office.desk.log.calibrate(office.person, error_rate=error_rate, confidence=confidence)
    applied = apply and found.proposed is not None
    if apply and found.proposed is not None:
        office.desk.change_policy(office.person, basis=found.basis, auto_threshold=found.proposed)
    if as_json:
        say_json({**structs.asdict(found), "applied": applied})
    else:
        _print_calibration(found, applied)


def _print_calibration(found: "Calibration", applied: bool) -> None:
    if found.setup:
        say(f"대상: {' / '.join(filter(None, found.setup))}")
    for band in found.bands:
        say(
            f"신뢰도 {band.low:g}~{band.high:g}: 검토 {band.reviewed}건, 오류 {band.wrong}건, 오류율 상한 {band.bound:.1%}"
        )
    if found.proposed is None:
        say(
            f"자동 승인 기준({found.current:g})을 낮출 근거가 없습니다. 오류율이 {found.error_rate:.1%} 이하임을 보이려면 "
            f"바로 아래 구간에서 서로 다른 저위험 질문 {found.needed}건 이상이 오류 없이 검토되어야 합니다."
        )
    elif applied:
        say(f"자동 승인 기준을 낮추고 기록했습니다: {found.current:g} → {found.proposed:g}")
    else:
        say(
            f"자동 승인 기준을 낮출 수 있습니다: {found.current:g} → {found.proposed:g}. 반영하려면 --apply를 붙이세요."
        )
