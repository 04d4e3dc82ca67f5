"""The one call that turns any source into lines of a delimited table."""

import os
import re
from collections.abc import Generator
from contextlib import ExitStack
from typing import BinaryIO
lazy import tempfile

from fitline.errors import Problem
from fitline.files.formats import signatures
from fitline.files.formats.form import FormatInfo, refuse_flags
from fitline.files.formats.logs.stream import Logs
from fitline.files.options import MAX_BYTES, ReadOptions
from fitline.files.sources.chunks import Chunks, Signal, Source, peek, put_back
from fitline.files.sources.decoding import as_utf8
from fitline.files.sources.file import File
from fitline.files.sources.lines import whole_lines
lazy from fitline.files.formats.json_document import json_lines
lazy from fitline.files.formats.parquet import parquet_lines
lazy from fitline.files.formats.workbook import workbook_lines
lazy from fitline.files.sources.compressed import gunzip
lazy from fitline.files.sources.followed import FollowedFile

MAX_WORKBOOK_BYTES = 256 << 20


class TableText:
    def __init__(self, source: Source, options: ReadOptions) -> None:
        self._source, self._options = source, options
        self._logs = Logs(options)
        self.form = FormatInfo()

    def blocks(self) -> Chunks:
        """Blocks of whole UTF-8 lines from the start of the source, with its pauses.

        `form` holds from the first block on. After `StartOver`, call this again.
        """
        self.form = FormatInfo()
        return self._blocks(self.form)

    def _blocks(self, form: FormatInfo) -> Chunks:
        chunks = self._source.chunks()
        head = yield from peek(chunks, signatures.has_signature)
        if is_gzipped := head.startswith(signatures.GZIP):
            chunks = gunzip(put_back(head, chunks))
            head = yield from peek(chunks, signatures.has_signature)
        chunks = put_back(head, chunks)
        if re.match(signatures.WORKBOOK, head):
            yield from self._workbook(chunks, is_gzipped, form)
            return
        if self._options.sheet is not None:
            raise Problem("--sheet is for a workbook, and this is not one.")
        if re.match(signatures.PARQUET, head):
            yield from self._parquet(chunks, is_gzipped, form)
        else:
            signatures.refuse_other_formats(head)
            yield from self._text(chunks, form)

    def _text(self, chunks: Chunks, form: FormatInfo) -> Chunks:
        chunks = as_utf8(chunks, self._options.encoding, lambda encoding: setattr(form, "encoding", encoding))
        head = yield from peek(chunks, _can_be_judged)
        if signatures.looks_binary(head):
            raise Problem(signatures.BINARY)
        chunks = put_back(head, chunks)
        if signatures.is_json_document(head):
            self._refuse_following("one JSON document")
            yield from json_lines(chunks, self._options, form)
        else:
            yield from self._logs.as_rows(
                whole_lines(chunks, form.notes, lambda: setattr(form, "ends_in_mid_line", True)), form
            )

    def _workbook(self, chunks: Chunks, is_gzipped: bool, form: FormatInfo) -> Chunks:
        with ExitStack() as files:
            file = yield from self._whole("a workbook", chunks, is_gzipped, MAX_WORKBOOK_BYTES, files)
            yield from workbook_lines(file, self._options, form)

    def _parquet(self, chunks: Chunks, is_gzipped: bool, form: FormatInfo) -> Chunks:
        refuse_flags("Parquet", skip=self._options.skip or None, header=self._options.header)
        with ExitStack() as files:
            file = yield from self._whole("Parquet", chunks, is_gzipped, MAX_BYTES, files)
            yield from parquet_lines(file, self._options, form)

    def _whole(
        self, kind: str, chunks: Chunks, is_gzipped: bool, limit: int, files: ExitStack
    ) -> Generator[Signal, None, BinaryIO]:
        """A file to seek in, for a format that has its index at its end."""
        source, too_large = self._source, Problem(f"It is larger than the limit of {limit >> 20:,} MB for {kind}.")
        refuse_flags(kind, delimiter=self._options.delimiter, encoding=self._options.encoding)
        self._refuse_following(kind)
        if isinstance(source, File) and not is_gzipped and str(source.path) != "-" and source.path.is_file():
            file = files.enter_context(source.open())
            if os.fstat(file.fileno()).st_size > limit:
                raise too_large
            return file
        copy = files.enter_context(tempfile.TemporaryFile())  # noqa: SIM115 (the caller's stack closes it)
        for chunk in chunks:
            if isinstance(chunk, Signal):
                yield chunk
            elif copy.write(chunk) and copy.tell() > limit:
                raise too_large
        copy.seek(0)
        return copy

    def _refuse_following(self, kind: str) -> None:
        if isinstance(self._source, FollowedFile):
            raise Problem(f"--follow does not apply to {kind}, which does not grow line by line.")


def _can_be_judged(head: bytes) -> bool:
    return signatures.shows_if_json(head) and (len(head) >= signatures.SAMPLE or not signatures.looks_binary(head))
