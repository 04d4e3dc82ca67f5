"""Undo gzip as the bytes come."""

import zlib

from fitline.errors import Problem
from fitline.files.sources.chunks import CHUNK, Chunks, Signal


def gunzip(chunks: Chunks) -> Chunks:
    member = zlib.decompressobj(wbits=31)
    for chunk in chunks:
        if isinstance(chunk, Signal):
            yield chunk
            continue
        while chunk := chunk.lstrip(b"\0") if member.eof else chunk:
            if member.eof:
                member = zlib.decompressobj(wbits=31)
            try:
                text = member.decompress(chunk, CHUNK)
            except zlib.error:
                raise Problem("Its gzip data is damaged.") from None
            if text:
                yield text
            chunk = member.unused_data if member.eof else member.unconsumed_tail
    if not member.eof:
        raise Problem("Its gzip data is cut short.")
