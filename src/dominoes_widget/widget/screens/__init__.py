"""The screens that a table can show, each with the handlers for its own requests."""
