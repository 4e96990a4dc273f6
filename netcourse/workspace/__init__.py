"""The student's side: a copy of the classes, JupyterLab on it, and corrections to it."""
