"""Run code that is not trusted. docs/grading.md says what is protected."""
