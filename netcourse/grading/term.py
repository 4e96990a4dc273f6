"""term.toml: due dates, the late penalty, extensions, excusals and weights."""

import tomllib
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from netcourse.course import Course, CourseError

TERM_FILE = "term.toml"
_KEYS = [
    "time_zone",
    "late_penalty",
    "reported_late_days",
    "due",
    "extensions",
    "excused",
    "groups",
]


class Group(NamedTuple):
    weight: float
    classes: list[str]
    drop_lowest: int = 0


@dataclass
class Term:
    late_penalty: float | None = None  # per cent of the score, for each day begun
    reported_lateness: timedelta = timedelta()  # what an LMS's "late" counts as
    due: dict[str, datetime] = field(default_factory=dict)  # in UTC, with no zone, as nbgrader's
    extensions: dict[tuple[str, str], timedelta] = field(default_factory=dict)  # by student, class
    excused: set[tuple[str, str]] = field(default_factory=set)
    groups: dict[str, Group] = field(default_factory=dict)

    @property
    def students(self) -> set[str]:
        return {student for student, _ in [*self.extensions, *self.excused]}


def read_term(course: Course) -> Term:
    path = course.root / TERM_FILE
    try:
        return _term(course, tomllib.loads(path.read_text("utf-8-sig")) if path.exists() else {})
    except (ValueError, CourseError) as error:
        raise CourseError(f"{path} cannot be used, so nothing has changed. {error}") from None


def _term(course: Course, settings: dict[str, Any]) -> Term:
    def by_class(table: str) -> list[tuple[str, Any]]:
        entries = _typed(settings.get(table, {}), dict, f"[{table}]", "a table")
        return [(course.solutions.find(name), value) for name, value in entries.items()]

    _require_known(settings, _KEYS)
    term = Term(
        reported_lateness=_days(settings.get("reported_late_days", 0), "reported_late_days")
    )
    if "late_penalty" in settings:
        term.late_penalty = _number(settings["late_penalty"], "late_penalty", 100)
        if 0 < term.late_penalty < 1:
            raise ValueError("late_penalty is in per cent: for a tenth of the score, write 10.")
    term.due = {name: _in_utc(when, settings.get("time_zone")) for name, when in by_class("due")}
    for name, days_of in by_class("extensions"):
        for student, days in _typed(days_of, dict, name, 'like { "ID" = 2 }').items():
            term.extensions[student, name] = _days(days, f"The extension for {student}")
    for name, students in by_class("excused"):
        term.excused |= {(str(s), name) for s in _typed(students, list, name, 'like ["ID"]')}
    for label, group in _typed(settings.get("groups", {}), dict, "[groups]", "a table").items():
        term.groups[label] = _group(course, label, _typed(group, dict, label, "a table"))
    grouped = [name for group in term.groups.values() for name in group.classes]
    if twice := [name for name in grouped if grouped.count(name) > 1]:
        raise ValueError(f"{twice[0]} stands in the groups twice.")
    return term


def _group(course: Course, label: str, group: dict[str, Any]) -> Group:
    _require_known(group, list(Group._fields))
    classes = _typed(group.get("classes"), list, f"`classes` in {label}", "like [1, 2]")
    dropped = _typed(group.get("drop_lowest", 0), int, "drop_lowest", "a whole number")
    return Group(
        _number(group.get("weight"), f"The weight of {label}", 1000),
        [course.solutions.find(str(name)) for name in classes],
        int(_number(dropped, f"drop_lowest in {label}", max(len(classes) - 1, 0))),
    )


def _in_utc(when: object, zone: object) -> datetime:
    day = _typed(when, date, "A due date", "like 2030-02-01 or 2030-02-01 17:00:00, unquoted")
    moment = day if isinstance(day, datetime) else datetime.combine(day, time(23, 59, 59))
    if moment.tzinfo is None:
        try:
            moment = moment.replace(tzinfo=ZoneInfo(str(zone)))
        except (ZoneInfoNotFoundError, OSError):
            raise ValueError('Due dates need a time_zone such as "America/Chicago".') from None
    return moment.astimezone(UTC).replace(tzinfo=None)


def _days(value: object, what: str) -> timedelta:
    return timedelta(days=_number(value, what, 366))


def _number(value: Any, what: str, most: float) -> float:
    if type(value) not in (int, float) or not 0 <= value <= most:
        raise ValueError(f"{what} must be a number from 0 to {most}, not {value!r}.")
    return value


def _typed(value: object, kind: type, what: str, form: str) -> Any:
    if not isinstance(value, kind):
        raise ValueError(f"{what} must be {form}, not {value!r}.")
    return value


def _require_known(table: dict[str, Any], keys: list[str]) -> None:
    if unknown := sorted(table.keys() - set(keys)):
        raise ValueError(f"There is no setting {unknown[0]!r}. There are: {', '.join(keys)}.")
