"""Turns a match into what the browser draws and says: scenes, commentary, results and Help."""
