"""The save format, the file on disk, and keeping two copies in step."""
