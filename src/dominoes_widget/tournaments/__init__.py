"""Tournaments between bots, and marks and reports for the students who wrote them."""
