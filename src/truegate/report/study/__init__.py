"""A study's findings as text: for a terminal, a spreadsheet, a program and a page of Markdown."""
