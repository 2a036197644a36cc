"""The save format, the files on disk, and which of two copies goes on."""
