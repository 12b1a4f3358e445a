"""What is made from the marks: the table, the uploads, the summary and the totals."""
