"""Lexicons: the type that users hold, the folder that stores them, and other tools' formats."""
