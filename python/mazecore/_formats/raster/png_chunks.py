"""The chunks that a PNG file is made of."""

import struct
import zlib
from typing import TypeAlias

from ..._base.errors import FormatError

MAGIC = b"\x89PNG\r\n\x1a\n"
KEYWORD = b"mazecore\0"
"""What our text chunks begin with."""
HEADER_END = len(MAGIC) + 25
"""Where the first chunk, IHDR, ends."""

Chunks: TypeAlias = dict[bytes, list[memoryview]]


def chunk(kind: bytes, data: bytes) -> bytes:
    checksum = zlib.crc32(data, zlib.crc32(kind))
    return b"".join([struct.pack(">I", len(data)), kind, data, struct.pack(">I", checksum)])


def chunks_of(raw: bytes | bytearray) -> Chunks:
    """The contents of the chunks of each kind. A file that is no PNG has none."""
    chunks: Chunks = {}
    view, at = memoryview(raw), len(MAGIC)
    while raw.startswith(MAGIC) and b"IEND" not in chunks:
        end = at + 8 + int.from_bytes(view[at : at + 4], "big")
        if end + 4 > len(raw):
            raise FormatError(f"truncated: the PNG ends inside the chunk at byte {at}")
        if zlib.crc32(view[at + 4 : end]) != int.from_bytes(view[end : end + 4], "big"):
            raise FormatError(f"damaged: the PNG chunk at byte {at} fails its checksum")
        chunks.setdefault(bytes(view[at + 4 : at + 8]), []).append(view[at + 8 : end])
        at = end + 4
    return chunks
