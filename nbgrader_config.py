"""Settings shared by `netcourse`, nbgrader's own commands and Formgrader."""

from pathlib import Path

c = get_config()  # noqa: F821

c.CourseDirectory.root = str(Path(__file__).resolve().parent)
c.CourseDirectory.course_id = "netcourse"
c.CourseDirectory.source_directory = "solutions"
c.CourseDirectory.release_directory = "notebooks"

# These make nbgrader's commands and Formgrader's buttons do what `netcourse` does.
c.GenerateAssignment.preprocessors.append("netcourse.authoring.numbering.StampVersion")
c.Autograde.exporter_class = "netcourse.grading.nbgrader_commands.Autograde"
c.GenerateFeedback.exporter_class = "netcourse.grading.nbgrader_commands.GenerateFeedback"
