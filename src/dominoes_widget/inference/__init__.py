"""Exact odds on the hidden tiles, from one seat's view."""
