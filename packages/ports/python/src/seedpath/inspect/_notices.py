import logging

# Inspect shows this logger's warnings, and also stores those that arise during a sample in its own log.
_logger = logging.getLogger("seedpath.inspect")


class Notices:
    """Warns of each topic once, because most would otherwise come with every call."""

    def __init__(self) -> None:
        self._topics: set[str] = set()

    def warn(self, message: str, topic: str | None = None) -> None:
        if (topic or message) not in self._topics:
            self._topics.add(topic or message)
            _logger.warning("seedpath: %s", message)
