"""What the reader is given for some content."""

from pathlib import Path

import pytest

from fitline.files.formats.table_text import TableText
from fitline.files.options import ReadOptions
from fitline.files.sources.chunks import Signal, StartOver
from fitline.files.sources.file import File


class Trickle:
    """A feed that pauses after every piece. Like a pipe, it gives what has already come all at once."""

    name = "feed"

    def __init__(self, pieces):
        self.pieces, self.sent = pieces, 0

    def chunks(self):
        if self.sent:
            yield b"".join(self.pieces[: self.sent])
        while self.sent < len(self.pieces):
            yield Signal.PAUSE
            self.sent += 1
            yield self.pieces[self.sent - 1]


def converted(content, **options):
    """The lines and the form of some content: of a file, or of a feed if it is given in pieces."""
    if isinstance(content, list):
        source = Trickle(content)
    elif isinstance(content, Path):
        source = File(content)
    else:
        Path("t").write_bytes(content.encode() if isinstance(content, str) else content)
        source = File(Path("t"))
    text = TableText(source, ReadOptions(**options))
    for _ in range(100):
        try:
            blocks = [block for block in text.blocks() if isinstance(block, bytes)]
        except StartOver:
            continue
        assert all(block.endswith((b"\n", b"\r")) for block in blocks)
        return [line.decode() for line in b"".join(blocks).splitlines()], text.form
    pytest.fail("It starts over for ever.")
