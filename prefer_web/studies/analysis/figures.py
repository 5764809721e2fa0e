"""Numbers as a journal prints them. A number that does not exist is a dash."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from prefer_web.studies.analysis.estimates import Estimate, Summary

MISSING = "–"


def number(value: float | None, places: int = 2) -> str:
    return MISSING if value is None else f"{value:z.{places}f}".replace("-", "−")


def signed(value: float | None, places: int = 1) -> str:
    return MISSING if value is None else f"{value:+z.{places}f}".replace("-", "−")


def interval(estimate: "Estimate | Summary | None") -> str:
    if estimate is None or estimate.low is None:
        return MISSING
    return f"[{number(estimate.low)}, {number(estimate.high)}]"


def with_interval(estimate: "Estimate | None") -> str:
    if estimate is None:
        return MISSING
    return f"{number(estimate.value)} {interval(estimate)}".removesuffix(f" {MISSING}")


def p_value(p: float | None) -> str:
    if p is None:
        return MISSING
    return "< .001" if p < 0.001 else "> .999" if p > 0.999 else f"{p:.3f}".removeprefix("0")


def p_statement(p: float) -> str:
    shown = p_value(p)
    return f"p {shown}" if shown[0] in "<>" else f"p = {shown}"
