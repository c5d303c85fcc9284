"""Writes small BSPs, and takes them apart, without any of the product's code."""

import io
import struct
import zipfile

PACK, GAME_LUMP = 40, 35
PROPS = b"static props"
CUBEMAP = {"materials/maps/sample/cubemapdefault.vtf": b"VTF\0 sky"}


def zipped(files, method=zipfile.ZIP_STORED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, method)
    return buffer.getvalue()


def sample_bsp(pack=None, *, version=21, is_pack_last=True, lighting=b"light"):
    """Most lumps have an odd length, so that a writer which does not pad misaligns them."""
    pack = {PACK: zipped(CUBEMAP) if pack is None else pack}
    others = {0: b'{\n"classname" "worldspawn"\n}\n\0', 43: b"dev/a\0\0", 53: lighting, 35: b""}
    return with_lumps(others | pack if is_pack_last else pack | others, version)


def with_lumps(lumps, version):
    data, entries = bytearray(1036), {}
    for number, lump in lumps.items():
        if number == GAME_LUMP:
            lump = struct.pack("<i4sHHii", 1, b"prps", 0, 10, len(data) + 20, len(PROPS)) + PROPS
        size = int.from_bytes(lump[4:8], "little") if lump.startswith(b"LZMA") else 0
        entries[number] = (len(data), len(lump), number == 53, size)
        data += lump + bytes(-len(lump) % 4)
    table = b"".join(struct.pack("<4i", *entries.get(n, (0, 0, 0, 0))) for n in range(64))
    data[:1036] = b"VBSP" + struct.pack("<i", version) + table + struct.pack("<i", 7)
    return bytes(data)


def lumps_of(data):
    """The offset, version and bytes of each lump."""
    entries = struct.iter_unpack("<4i", data[8:1032])
    return [(offset, version, data[offset : offset + size]) for offset, size, version, _ in entries]
