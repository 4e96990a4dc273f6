"""Enter a class in the gradebook, and follow a correction to it without losing a mark."""

from nbformat import NotebookNode
from nbgrader.api import Comment, Grade, Gradebook, MissingEntry, Notebook

from netcourse import cells
from netcourse.authoring.build import student_version
from netcourse.course import Course, CourseError


def register(course: Course, name: str, book: Gradebook) -> None:
    try:
        stored = book.find_notebook(name, name)
    except MissingEntry:
        pass
    else:
        # nbgrader refuses to add or remove a cell once there are submissions, so do that first.
        _match_cells(book, stored, cells.read_notebook(course.notebooks.notebook(name)))
    student_version(course, name, register=True)


def _match_cells(book: Gradebook, stored: Notebook, lesson: NotebookNode) -> None:
    marked = {cells.grade_id(cell): cell for cell in lesson.cells if cells.grade_id(cell)}
    graded = {name for name, cell in marked.items() if cells.marks(cell)["grade"]}
    solved = {name for name, cell in marked.items() if cells.marks(cell)["solution"]}
    gone = [cell for cell in stored.grade_cells if cell.name not in graded]
    gone += [cell for cell in stored.solution_cells if cell.name not in solved]
    for cell in gone:
        by_hand = [(g.manual_score, g.extra_credit) != (None, None) for g in cell.grades]
        if any(by_hand) or any(comment.manual_comment for comment in cell.comments):
            raise CourseError(
                f"The cell {cell.name} has left the lesson, but it has marks or comments made by "
                "hand. Put back a cell with that id, or clear them in Formgrader."
            )
    for cell in gone:
        for row in (*cell.grades, *cell.comments, cell):
            book.db.delete(row)
    for cell in stored.source_cells:
        if cell.name not in marked:
            book.db.delete(cell)
    book.db.commit()

    place = stored.name, stored.assignment.name
    for name, cell in marked.items():
        book.update_or_create_source_cell(name, *place, cell_type=cell.cell_type)
        if name in graded:
            details = {"max_score": cells.marks(cell)["points"], "cell_type": cell.cell_type}
            row = book.update_or_create_grade_cell(name, *place, **details)
            for submission in set(stored.submissions) - {g.notebook for g in row.grades}:
                book.db.add(Grade(cell=row, notebook=submission))
        if name in solved:
            row = book.update_or_create_solution_cell(name, *place)
            for submission in set(stored.submissions) - {c.notebook for c in row.comments}:
                book.db.add(Comment(cell=row, notebook=submission))
    book.db.commit()
