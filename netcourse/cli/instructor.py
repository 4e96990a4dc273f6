"""The commands that grade."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from netcourse.cli.options import course_option
from netcourse.course import CourseError, find_course


@click.command()
@click.argument("wanted", metavar="CLASS")
@click.option(
    "--from",
    "source",
    type=click.Path(exists=True, path_type=Path),
    help="First copy in the submissions of this folder, or of this Canvas or Moodle zip.",
)
@click.option(
    "--worksheet",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Moodle's grading worksheet for that zip, which tells students of one name apart.",
)
@click.option("--student", "students", multiple=True, metavar="ID", help="Grade only this student.")
@click.option("--again", is_flag=True, help="Also judge submissions that have not changed.")
@click.option("--uncontained", is_flag=True, help="Run submissions with your own permissions.")
@course_option
def grade(
    wanted: str,
    source: Path | None,
    worksheet: Path | None,
    students: tuple[str, ...],
    again: bool,
    uncontained: bool,
    root: Path | None,
) -> None:
    """Grade the submissions to one class.

    Reads submitted/<student>/<class>/, and writes gradebook.db, feedback/, grades.csv and
    reports/<class>.html.
    """
    if worksheet and not source:
        raise click.UsageError("--worksheet goes with --from.")
    from netcourse.grading.batch import grade_class
    from netcourse.grading.office import open_office
    from netcourse.grading.records import Records
    from netcourse.lms.intake import take_in

    course = find_course(root)
    name = course.solutions.find(wanted)
    with Records(course).locked() as records, _leaving_scores_alone():
        if uncontained:
            records.config.JudgeExercises.uncontained = True
        if source:
            with open_office(records):  # which notes what the present marks were given for
                pass
            take_in(records, name, source, click.echo, worksheet)
        grade_class(records, name, click.echo, students, again)
    click.echo(
        f"Wrote gradebook.db, feedback/, grades.csv and reports/{name}.html in {course.root}"
    )


@contextmanager
def _leaving_scores_alone() -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise CourseError(f"{error}. No score has changed.") from None


@click.command()
@click.argument("wanted", metavar="CLASS")
@click.option(
    "--to",
    "system",
    type=click.Choice(["canvas", "moodle"], case_sensitive=False),
    required=True,
    help="The gradebook that will import it.",
)
@course_option
def export(wanted: str, system: str, root: Path | None) -> None:
    """Write one class's scores as a CSV for Canvas or Moodle.

    A student with no final score is left blank.
    """
    from netcourse.grading.office import open_office
    from netcourse.grading.records import Records
    from netcourse.lms.export import export_grades

    course = find_course(root)
    with Records(course).locked() as records, open_office(records) as office:
        path = export_grades(office, course.solutions.find(wanted), system, click.echo)
    click.echo(f"Wrote {path}")


@click.command()
@click.argument("wanted", metavar="CLASS")
@course_option
def gradescope(wanted: str, root: Path | None) -> None:
    """Write a Gradescope autograder for one class. It holds your key, so keep it private."""
    from netcourse.grading.records import Records
    from netcourse.lms.gradescope import write_autograder

    course = find_course(root)
    with Records(course).locked() as records:
        click.echo(f"Wrote {write_autograder(records, course.solutions.find(wanted))}")


COMMANDS = [grade, export, gradescope]
