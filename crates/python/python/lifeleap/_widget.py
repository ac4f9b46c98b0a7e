"""The viewer's page as a widget. This only carries messages between the page and its session."""

from typing import Any

from . import _native
from ._native import Pattern

try:
    import anywidget
    import traitlets
except ModuleNotFoundError:
    raise ImportError("lifeleap.view needs anywidget: pip install 'lifeleap[jupyter]'") from None

_FILES = _native.page_files()


class Viewer(anywidget.AnyWidget, metaclass=traitlets.MetaHasTraits):
    """What `lifeleap.view` returns."""

    _esm = _FILES["widget.js"]
    _files = traitlets.Dict(_FILES).tag(sync=True)

    def __init__(self, session: _native.Session, height: int) -> None:
        self._session = session
        super().__init__(layout={"height": f"{height}px"})
        self.on_msg(self._answer)

    @property
    def pattern(self) -> Pattern:
        """The pattern as it now is, with every edit and step. Setting it shows another."""
        return self._session.pattern()

    @pattern.setter
    def pattern(self, pattern: Pattern) -> None:
        self._session.open(pattern)
        # A message that is for no view in particular has them all look again.
        self.send({})

    def close(self) -> None:
        """Stop any run, and take the widget off the page."""
        self._session.leave()
        super().close()

    def _answer(self, _: object, content: dict[str, Any], buffers: list[memoryview]) -> None:
        self.send(content, [self._session.answer(bytes(buffers[0]))])
