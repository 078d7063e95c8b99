"""Lists zip and tar archives. Nothing is ever written to the paths that they contain."""

from __future__ import annotations

import bz2
import gzip
import lzma
import posixpath
import re
import stat
import tarfile
import threading
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import IO

from rlgrade.errors import Ungradable
from rlgrade.intake.listing import File

SUFFIX = re.compile(r"\.(zip|tar|tgz|(tar\.)?(gz|bz2|xz)|rar|7z)\Z", re.IGNORECASE)
DECOMPRESSORS: dict[bytes, Callable] = {
    b"\x1f\x8b": gzip.open,
    b"BZ": bz2.open,
    b"\xfd7": lzma.open,
}
UTF8_NAMES, ENCRYPTED = 0x800, 0x1  # a zip member's flags
UNIX = 3  # a zip member's origin. macOS is one, and writes UTF-8 names without the flag
LONGEST_LINK = 4096


def is_archive(name: str) -> bool:
    return bool(SUFFIX.search(name))


def members(name: str, stream: IO[bytes], spool: IO[bytes], max_bytes: int) -> Iterator[File]:
    """What the archive holds. The members can be read, from any thread, while both files are open.

    A compressed tar can only be read in order, so up to `max_bytes` of it are copied to `spool`.
    """
    with _reading(name):
        start = stream.read(262)
        stream.seek(0)
        if start.startswith((b"Rar!", b"7z\xbc")):
            raise Ungradable(f"{name} is a RAR or 7z archive. Hand in a zip or a tar.gz instead.")
        if start.startswith(b"PK"):
            yield from _zip_members(name, zipfile.ZipFile(stream))
            return
        if start[:2] in DECOMPRESSORS and not start.endswith(b"ustar"):
            with DECOMPRESSORS[start[:2]](stream) as unpacked:
                while chunk := unpacked.read(1 << 20):
                    spool.write(chunk)
                    if spool.tell() > max_bytes:
                        raise too_large(name, max_bytes)
            spool.seek(0)
            stream = spool
        yield from _tar_members(name, tarfile.TarFile(fileobj=stream, encoding="utf-8"))


def too_large(name: str, max_bytes: int) -> Ungradable:
    return Ungradable(
        f"{name} is too large: the limit is {max_bytes // 10**6:,} MB, unpacked. "
        "Hand in just the files that the lab asks for."
    )


@contextmanager
def _reading(name: str) -> Iterator[None]:
    damage = (zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, EOFError)
    # The standard library also raises these for a damaged header.
    other_errors = (OSError, ValueError, NotImplementedError, OverflowError, RecursionError)
    try:
        yield
    except (*damage, *other_errors) as error:
        raise Ungradable(
            f"{name} is a corrupt archive, or none at all. Make it again and hand it in."
        ) from error


def _zip_members(name: str, archive: zipfile.ZipFile) -> Iterator[File]:
    lock = threading.Lock()

    def read(member: zipfile.ZipInfo, limit: int) -> bytes:
        if member.flag_bits & ENCRYPTED:
            raise Ungradable(f"{name} has a password. Hand it in without one.")
        # zipfile bounds what it unpacks for these two methods only.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Ungradable(f"{name} has an unusual compression. Zip it with default settings.")
        with lock, _reading(name), archive.open(member) as file:
            return file.read(limit + 1)

    for member in archive.infolist():
        path = member.filename
        if member.create_system == UNIX and not member.flag_bits & UTF8_NAMES:
            path = path.encode("cp437").decode(errors="surrogateescape")  # as a tar's are read
        if stat.S_ISLNK(member.external_attr >> 16):
            yield File(_tidy(path), link=read(member, LONGEST_LINK).decode(errors="replace"))
        else:
            yield File(_tidy(path), member.file_size, partial(read, member, member.file_size))


def _tar_members(name: str, archive: tarfile.TarFile) -> Iterator[File]:
    lock = threading.Lock()

    def read(member: tarfile.TarInfo) -> bytes:
        with lock, _reading(name):
            file = archive.extractfile(member)
            return file.read() if file else b""

    for member in archive:
        path = _tidy(member.name)
        if member.size < 0:
            raise tarfile.HeaderError("negative size")
        if member.isdir():
            yield File(_tidy(f"{member.name}/"))
        elif member.issym():
            yield File(path, link=member.linkname)
        elif member.islnk():  # its target is named from the top of the archive
            yield File(path, link=posixpath.join("../" * path.count("/"), member.linkname))
        else:
            yield File(path, member.size, partial(read, member))


def _tidy(path: str) -> str:
    """Use forward slashes and drop `./`. A `..` or a leading slash stays, and is refused later."""
    path = re.sub(r"[\\/]+", "/", path)
    return "/".join(part for part in path.split("/") if part != ".")
