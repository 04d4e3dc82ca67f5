"""The one call that turns any source into lines of a delimited table."""

from fitline.files.formats.form import Form
from fitline.files.options import ReadOptions
from fitline.files.sources.blocks import line_blocks
from fitline.files.sources.chunks import Chunks, Source


class TableText:
    def __init__(self, source: Source, options: ReadOptions) -> None:
        self._source, self._options = source, options
        self.form = Form()

    def blocks(self) -> Chunks:
        """Blocks of whole UTF-8 lines from the start of the source, with its pauses.

        `form` holds from the first block on. After `StartOver`, call this again.
        """
        return line_blocks(self._source.chunks(), self._options.encoding)
