"""A module or package for each subject, with its questions as plain functions, their answers and their figures."""
