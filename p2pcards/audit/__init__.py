"""Verdicts on transcripts, reports, and statistics of fairness."""
