"""Whether output may go beyond ASCII. `fit` asks too, so nothing here imports Textual."""

import codecs
import locale
import os
import sys

WITHOUT_BRAILLE = "linux", "vt", "screen.linux"  # how TERM starts on consoles with small fonts


def can_show_unicode() -> bool:
    """In Python's UTF-8 mode, which is the default, the stream claims UTF-8 everywhere. Only the locale tells."""
    encodings = locale.getencoding(), sys.stdout.encoding
    is_console = sys.stdout.isatty() and os.environ.get("TERM", "").startswith(WITHOUT_BRAILLE)
    return all(codecs.lookup(encoding).name == "utf-8" for encoding in encodings) and not is_console
