"""The errors that Lexigraph raises on purpose. Each message is one line, meant for the user."""


class LexigraphError(Exception):
    """The root of the family."""


class UnknownLanguageError(LexigraphError, LookupError):
    """A language that is not known, or has no lexicon."""


class InputError(LexigraphError, ValueError):
    """A user's file or argument that cannot be used as it is."""


class FormatError(LexigraphError):
    """A stored file that is damaged, or has a format version that this release does not know."""


class SourceError(LexigraphError):
    """A source that cannot be found, fetched or verified."""


class MissingExtraError(LexigraphError, ImportError):
    """A feature whose optional dependencies are not installed."""

    def __init__(self, feature: str, extra: str) -> None:
        super().__init__(f"{feature} needs the '{extra}' extra: pip install \".[{extra}]\" in a checkout")


class LexigraphWarning(UserWarning):
    """Something was skipped, and the result is still usable."""
