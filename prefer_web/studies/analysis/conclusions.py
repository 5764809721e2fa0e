"""The results in plain words."""

from dataclasses import asdict, dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from prefer_web.studies.analysis.agreement import Icc
from prefer_web.studies.analysis.ancova import Ancova, Contrast
from prefer_web.studies.analysis.estimates import ALPHA, Unavailable
from prefer_web.studies.analysis.figures import number, p_statement, with_interval
from prefer_web.studies.analysis.results import Deviations, Results

SMALL_ARM = 10
DOUBTFUL_ICC = 0.6


@dataclass(frozen=True)
class Conclusions:
    findings: list[str]
    cautions: list[str]
    for_a_report: str


def conclude(results: Results) -> Conclusions:
    main, delayed = results.ancova, results.delayed_ancova
    if isinstance(main, Unavailable):
        cautions = [*_gaps(results), *_deviations(results.deviations)]
        return Conclusions([_("The arms cannot be compared."), main.reason], cautions, "")
    findings = _findings(main)
    if isinstance(delayed, Ancova):
        findings.append(
            _("In the delayed test, without help, the arms differed (%s).") % p_statement(delayed.p)
            if delayed.p < ALPHA
            else _("In the delayed test, without help, the arms did not clearly differ (%s).")
            % p_statement(delayed.p)
        )
    cautions = [
        *_gaps(results),
        *_deviations(results.deviations),
        *_doubts(main, results),
        *_reach(results),
    ]
    return Conclusions(findings, cautions, _setting(results) + _for_a_report(main))


def _setting(results: Results) -> str:
    if results.period is None:
        return ""
    if results.aided_post_test:
        return _("Each arm had its help in a treatment period and in the post-test. ")
    return _("Each arm had its help in a treatment period, and the post-test was unaided. ")


def _reach(results: Results) -> list[str]:
    """What the design can and cannot show."""
    period = results.period
    limits = [
        (
            results.aided_post_test,
            _(
                "The post-test was written with the tools at hand. It shows how well students do "
                "with a tool, not what they have learned. Only a test without help can show that."
            ),
        ),
        (
            period,
            _(
                "Students knew their help, and could share it with classmates or use other tools "
                "outside Prefer. They chose how much to use it, so dose shows no cause."
            ),
        ),
        (
            period and period.library_changed,
            _("The library changed in the treatment period, so the editor’s help may have too."),
        ),
    ]
    return [words for holds, words in limits if holds]


def _findings(result: Ancova) -> list[str]:
    if result.p >= ALPHA:
        overall = _(
            "After allowing for the pre-test, the arms did not clearly differ in the post-test "
            "(%s). That does not show that the tools are equally good: a larger study might "
            "find a difference."
        )
    else:
        overall = _(
            "After allowing for the pre-test, the arms differed in the post-test by more than "
            "chance would easily explain (%s)."
        )
    return [overall % p_statement(result.p), *map(_pair, result.contrasts)]


def _pair(contrast: Contrast) -> str:
    ahead, behind, gap = contrast.first, contrast.second, contrast.difference.value
    if gap < 0:
        ahead, behind = behind, ahead
    values = {
        "ahead": ahead,
        "behind": behind,
        "gap": number(abs(gap)),
        "p": p_statement(contrast.p_holm),
    }
    if contrast.p_holm >= ALPHA:
        return (
            _("%(ahead)s and %(behind)s: the gap of %(gap)s points could be chance (%(p)s).")
            % values
        )
    sentence = _("%(ahead)s scored %(gap)s points higher than %(behind)s (%(p)s).") % values
    return f"{sentence} {_size(contrast.g.value)}" if contrast.g else sentence


def _size(g: float) -> str:
    if abs(g) >= 0.8:
        return _("By the usual rule of thumb, that is a large effect.")
    if abs(g) >= 0.5:
        return _("By the usual rule of thumb, that is a medium effect.")
    return _("By the usual rule of thumb, that is a small effect.")


def _gaps(results: Results) -> list[str]:
    lost = sum(arm.withdrawn + arm.missed_post for arm in results.flow.arms.values())
    waiting, untouched = results.rating.waiting, results.rating.untouched_tests
    unsettled = results.rating.unsettled
    counted = [
        (
            waiting,
            ngettext(
                "%d answer is not fully rated yet, so these figures will change.",
                "%d answers are not fully rated yet, so these figures will change.",
                waiting,
            ),
        ),
        (
            lost,
            ngettext(
                "%d student withdrew or missed the post-test, and is left out, not scored 0.",
                "%d students withdrew or missed the post-test, and are left out, not scored 0.",
                lost,
            ),
        ),
        (
            unsettled,
            ngettext(
                "%d disagreement between the raters is not settled. It counts as their mean.",
                "%d disagreements between the raters are not settled. Each counts as their mean.",
                unsettled,
            ),
        ),
        (
            untouched,
            ngettext(
                "%d test was started but nothing in it was rephrased. It scores 0.",
                "%d tests were started but nothing in them was rephrased. They score 0.",
                untouched,
            ),
        ),
    ]
    return [sentence % count for count, sentence in counted if count]


def _deviations(found: Deviations) -> list[str]:
    counted = [
        (
            found.help_changes,
            _(
                "The help changed after the study opened, as in an upgrade of Prefer. Look-ups "
                "that the changed help answered: %(changed_lookups)d. Students who made them: "
                "%(students_with_changed_lookups)d. See the export’s fingerprints table."
            ),
        ),
        (
            found.failed_lookups,
            ngettext(
                "%(failed_lookups)d look-up got no answer, because the help was not available.",
                "%(failed_lookups)d look-ups got no answer, because the help was not available.",
                found.failed_lookups,
            ),
        ),
        (
            found.reopened_tests,
            ngettext(
                "%(reopened_tests)d test was reopened by the teacher after it had ended.",
                "%(reopened_tests)d tests were reopened by the teacher after they had ended.",
                found.reopened_tests,
            ),
        ),
    ]
    return [sentence % asdict(found) for count, sentence in counted if count]


def _doubts(result: Ancova, results: Results) -> list[str]:
    checks, agreement = result.checks, results.agreement.icc
    assumptions = [
        (
            checks.equal_slopes_p,
            _(
                "The tools seem to help weaker and stronger students differently, so one "
                "figure for each arm hides something."
            ),
        ),
        (
            checks.normal_residuals_p,
            _("The scores are not spread in a bell shape, so treat p-values near .05 with care."),
        ),
        (
            checks.equal_variances_p,
            _(
                "Scores are more spread out in some arms than in others, so "
                "treat p-values near .05 with care."
            ),
        ),
    ]
    doubts = [doubt for p, doubt in assumptions if p is not None and p < ALPHA]
    if result.strata_dropped:
        doubts.append(_("The classes or groups are too small to allow for, so the model has none."))
    if min(arm.n for arm in result.adjusted_means) < SMALL_ARM:
        doubts.append(_("An arm has fewer than ten students, so the figures are imprecise."))
    if isinstance(agreement, Icc) and agreement.single.value < DOUBTFUL_ICC:
        doubts.append(_("The raters often disagreed, so the scores are noisy."))
    return doubts


def _for_a_report(result: Ancova) -> str:
    terms = _("pre-test score and arm")
    if result.strata > 1:
        terms = _("pre-test score, randomisation stratum (%d classes or groups) and arm")
        terms %= result.strata
    sentences = [
        _(
            "An ANCOVA of post-test score on %(terms)s (N = %(n)d) gave, for arm, "
            "F(%(df_arm)d, %(df_error)d) = %(f)s, %(p)s, partial η² = %(eta)s."
        )
        % {
            "terms": terms,
            "n": result.n,
            "df_arm": result.df_arm,
            "df_error": result.df_error,
            "f": number(result.F),
            "p": p_statement(result.p),
            "eta": number(result.partial_eta_squared),
        }
    ]
    for contrast in result.contrasts:
        sentences.append(
            _(
                "%(first)s − %(second)s: adjusted difference %(gap)s, "
                "Holm-corrected %(p)s, Hedges’ g %(g)s."
            )
            % {
                "first": contrast.first,
                "second": contrast.second,
                "gap": with_interval(contrast.difference),
                "p": p_statement(contrast.p_holm),
                "g": with_interval(contrast.g),
            }
        )
    return " ".join([*sentences, _("Brackets are 95% confidence intervals.")])
