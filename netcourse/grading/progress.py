"""`netcourse status`: how far each class has come, and what to do next."""

from collections import Counter
from collections.abc import Iterator

from netcourse.grading.office import Office
from netcourse.grading.status import Row, State

_HEADER = ["class", "handed in", "late", "graded", "marked", "returned", "missing", "excused"]


def progress(office: Office) -> Iterator[str]:
    office.publish()
    table, records = [_HEADER], office.records
    steps: list[str] = []
    for name in sorted({*records.course.solutions.classes(), *office.book.points}):
        handed_in = len(records.submitters(name))
        rows = office.rows(name) if name in office.book.points else []
        if not rows and not handed_in:
            continue
        states, late = Counter(row.state for row in rows), sum(bool(row.late) for row in rows)
        marked = states[State.GRADED]
        returned = sum(
            r.is_final and office.book.sheet(r.student_id, name).is_returned for r in rows
        )
        missing = states[State.MISSING] + states[State.NOT_DUE]
        counts = [handed_in, late, marked + states[State.UNMARKED], marked, returned, missing]
        table.append([name, *map(str, [*counts, states[State.EXCUSED]])])
        steps += _steps(name, rows, marked - returned)
    if len(table) == 1:
        yield "Nothing has been handed in. Run `netcourse grade CLASS --from submissions.zip`."
        return
    width = max(len(line[0]) for line in table)
    for name, *cells in table:
        yield "  ".join([name.ljust(width), *map(str.rjust, cells, map(len, _HEADER[1:]))])
    yield ""
    yield from steps or [
        "Nothing is waiting. For the totals, run `netcourse export term --to ...`."
    ]


def _steps(name: str, rows: list[Row], to_return: int) -> Iterator[str]:
    states, number = Counter(row.state for row in rows), name.split("_")[0]
    if not rows or states.keys() & {State.WAITING, State.OUTDATED, State.FAILED}:
        yield f"Next: netcourse grade {number}"
    elif waiting := states[State.UNMARKED]:
        yield f"Next: netcourse mark {number} MARKER..., then marks FILE... ({waiting} waiting)"
    elif to_return:
        yield f"Next: netcourse return {number} --to canvas, or moodle ({to_return} waiting)"
    for row in rows:
        if row.state is State.UNREADABLE:
            yield f"Ask {row.student_id} for {number} again: {row.cause}."
