"""Plumbing for files: where they live, atomic writes, versioned folders and the table reader."""
