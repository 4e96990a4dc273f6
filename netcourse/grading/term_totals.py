"""Each student's weighted total over the classes that have been graded so far."""

import statistics
from collections import defaultdict
from collections.abc import Callable, Mapping

from netcourse.course import CourseError
from netcourse.grading.office import Office
from netcourse.grading.status import Row, State
from netcourse.grading.term import TERM_FILE, Group
from netcourse.lms.roster import Roster
from netcourse.staging import spreadsheet

TOTAL = "Term total"
_SETTLED = State.GRADED, State.MISSING, State.EXCUSED


def term_totals(office: Office, report: Callable[[str], object]) -> list[Row]:
    """Also write exports/term.csv, which shows what each total is made of."""
    groups, course = office.records.term.groups, office.records.course
    if not groups:
        raise CourseError(f"Give the weights in {TERM_FILE} first. docs/term.md has an example.")
    graded = {sheet.assignment for sheet in office.book.scored_sheets()}
    names = [name for group in groups.values() for name in group.classes if name in graded]
    if not names:
        raise CourseError(f"No class in the groups of {TERM_FILE} has been graded.")
    report(f"Counting {', '.join(names)}.")
    for name in sorted(graded - set(names)):
        report(f"{name} is in no group, so it does not count.")
    work: dict[str, dict[str, Row]] = defaultdict(dict)
    for row in office.rows():
        if row.assignment in names:
            work[row.student_id][row.assignment] = row

    unsure, totals = Roster(course).may_be_mixed_up(), []
    lines: list[list[object]] = [["student_id", "name", *names, *groups, "total", "status"]]
    for student, rows in work.items():
        shares = [_share(group, rows) for group in groups.values()]
        counted = [(s, g.weight) for s, g in zip(shares, groups.values()) if s is not None]
        total = _total(student, [(share, weight) for share, weight in counted if weight], rows)
        if student in unsure:
            total = Row(student, TOTAL, None, 100, State.UNIDENTIFIED)
        totals.append(total)
        percentages = [None if s is None else round(100 * s, 2) for s in shares]
        scores = [rows[name].score if rows[name].is_final else rows[name].status for name in names]
        name = office.book.name_of(student)
        lines.append([student, name, *scores, *percentages, total.score, total.status])
    office.files.write(course.root / "exports/term.csv", spreadsheet(lines))
    return totals


def _share(group: Group, rows: Mapping[str, Row]) -> float | None:
    """Each class counts the same. Missing work is 0, and one class always stays."""
    own = [rows[name] for name in group.classes if name in rows and rows[name].max_score]
    shares = sorted((r.score or 0) / r.max_score for r in own if r.state is not State.EXCUSED)
    return statistics.fmean(shares[min(group.drop_lowest, len(shares) - 1) :]) if shares else None


def _total(student: str, weighted: list[tuple[float, float]], rows: Mapping[str, Row]) -> Row:
    if not weighted:
        return Row(student, TOTAL, None, 100, State.EXCUSED)
    score = round(100 * statistics.fmean(*zip(*weighted)), 2)
    if unsettled := [row for row in rows.values() if row.state not in _SETTLED]:
        return Row(student, TOTAL, score, 100, unsettled[0].state, unsettled[0].assignment)
    return Row(student, TOTAL, score, 100, State.GRADED)
