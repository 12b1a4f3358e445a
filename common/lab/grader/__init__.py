"""Setting, practising and grading the labs."""
