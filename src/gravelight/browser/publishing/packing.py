"""Bytes as text for a page, at seven bits a character. Base64 would be an eighth larger."""

import gzip

# HTML or a change of line ends would alter these, so each has its eighth bit set.
_UNSAFE = b"\0\n\r<"
_MADE_SAFE = bytes(each | 0x80 if each in _UNSAFE else each for each in range(256))


def packed(content: bytes) -> str:
    """Return the content gzipped, as text for `unpacked` in python.js.

    Each seven bytes become eight characters: their low bits, and then their seven high bits.
    """
    raw = gzip.compress(content, mtime=0)
    groups = -(-len(raw) // 7)
    whole, text = raw.ljust(groups * 7, b"\0"), bytearray(groups * 8)
    high_bits = 0
    for place in range(7):
        column = whole[place::7]
        text[place::8] = column.translate(bytes(each & 0x7F for each in range(256)))
        bits = column.translate(bytes(each >> 7 << place for each in range(256)))
        high_bits |= int.from_bytes(bits)
    text[7::8] = high_bits.to_bytes(groups)
    padding = len(whole) - len(raw)
    return f"{padding}{text.translate(_MADE_SAFE).decode('latin-1')}"
