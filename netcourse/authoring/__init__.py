"""The author's side: build the student notebooks, run the lessons, and hand them out."""
