"""make exam. The questions are in chapters/*/exam; see book/docs/exams.md."""
