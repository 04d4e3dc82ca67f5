"""The sources under one name."""

from fitline.files.sources.choose import live_or_file
from fitline.files.sources.chunks import CHUNK, Chunks, Signal, Source
from fitline.files.sources.file import File, Opening
from fitline.files.sources.followed import FollowedFile
from fitline.files.sources.pipe import Gone, Pipe

__all__ = ["CHUNK", "Chunks", "File", "FollowedFile", "Gone", "Opening", "Pipe", "Signal", "Source", "live_or_file"]
