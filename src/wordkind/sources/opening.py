"""Find the files behind paths, globs, folders and archives, and open them as bytes."""

import bz2
import glob
import gzip
import io
import lzma
import os
import re
import sys
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import IO, Any, cast

from wordkind.corpus.account import Account
from wordkind.errors import WordkindError
from wordkind.sources.expansion import Expansion
from wordkind.sources.limits import MAX_PACKING
from wordkind.sources.manifest import COPIES, MANIFEST, parse_manifest
from wordkind.sources.pipes import Pipe, is_pipe
from wordkind.sources.remote import download

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

NAMED_TWICE = "files named more than once"
_COMPRESSED = re.compile(
    rb"(?P<gzip>\x1f\x8b)|(?P<bz2>BZh\d(1AY|\x17rE))|(?P<xz>\xfd7zXZ)|(?P<zstd>\x28\xb5\x2f\xfd)"
)
_OPENERS: dict[str, Callable[[IO[bytes]], Any]] = {
    "gzip": gzip.open,
    "bz2": bz2.open,
    "xz": lzma.open,
    "zstd": zstd.open,
}
_ZIP, _TAR = (b"PK\x03\x04", b"PK\x05\x06"), b"ustar"
_PACKED_SUFFIX = re.compile(r"(\.(zip|tar|t?gz|t?bz2|t?xz|zst))+(?=/|$)", re.IGNORECASE)
_HIDDEN = re.compile(r"(^|/)(\.[^./]|__MACOSX/|~\$|Thumbs\.db$|desktop\.ini$)", re.IGNORECASE)
_ABOUT = re.compile(
    r"(^|/)0?(readme|licen[cs]e|copying|contents|changelog|citation|metadata|notes)(\.\w+)?$"
    r"|\.(cdc|bak|cff|bib|eaf\.\d{3})$|~$",
    re.IGNORECASE,
)
# zipfile raises RuntimeError for a password and NotImplementedError for a rare codec.
_DAMAGE = (
    OSError,
    EOFError,
    RuntimeError,
    UnicodeError,
    zipfile.BadZipFile,
    tarfile.TarError,
    lzma.LZMAError,
    zlib.error,
    zstd.ZstdError,
)


@dataclass(frozen=True)
class Source:
    """An open file. It can be read only until the next one is asked for.

    ``name`` is how messages show it, ``location`` its whole path, and ``named`` says whether the
    user named this very file, as against a folder, glob or archive that holds it.
    """

    name: str
    location: str
    stream: IO[bytes]
    named: bool
    account: Account
    kept: bytearray | None = None
    """If it is not None, it collects all that is read."""

    @property
    def path(self) -> PurePosixPath:
        """Where the file would be, once unpacked."""
        return unpacked(self.location)

    @property
    def is_live(self) -> bool:
        """Whether more of it may be long in coming, so that nothing should be read ahead."""
        return isinstance(self.stream, Pipe)

    def read(self, size: int = -1) -> bytes:
        """Read bytes, or explain why they cannot be read."""
        with _explaining(self.name):
            data = self.stream.read(size)
        self.account.bytes_read += len(data)
        self.account.is_mid_line = self.is_live and data[-1:] not in b"\n"
        if self.kept is not None:
            self.kept.extend(data)
        return data

    def member(self, name: str, stream: IO[bytes]) -> "Source":
        """A file inside this one."""
        name = name.replace("\\", "/").removeprefix("./")
        return Source(f"{self.name}/{name}", f"{self.location}/{name}", stream, False, self.account)


def unpacked(location: str) -> PurePosixPath:
    """The path that a file would have if it and every archive around it were unpacked."""
    return PurePosixPath(_PACKED_SUFFIX.sub("", location))


def exists(argument: str) -> bool:
    """Whether an argument names a file or a folder, or matches one."""
    return "://" in argument or os.path.exists(argument) or bool(_matches(argument))  # noqa: PTH110


def is_packed(path: str) -> bool:
    """Whether a local file is compressed or an archive."""
    with _explaining(path), Path(path).open("rb") as file:
        return _begins_packed(file.read(512))


def _begins_packed(start: bytes) -> bool:
    return bool(_COMPRESSED.match(start)) or start.startswith(_ZIP) or start[257:262] == _TAR


def short_name(argument: str) -> str:
    """What to call the corpus that an argument names."""
    path = unpacked(Path(argument).absolute().as_posix())
    return next(PurePosixPath(part).stem for part in path.parts[::-1] if not glob.has_magic(part))


def open_sources(argument: str, account: Account, *, live: bool = False) -> Iterator[Source]:
    """Every file that one argument stands for, decompressed. A ``live`` pipe is a `Pipe`."""
    for source in _files(argument, account):
        stream = cast(io.BufferedReader, source.stream)
        if live and is_pipe(stream) and not _begins_packed(stream.peek(512)):
            yield replace(source, stream=cast(IO[bytes], Pipe(stream)))
            continue
        expansion = Expansion(source.name, source.stream)
        yield from _unpack(replace(source, stream=expansion.stream), 0, expansion)


def _matches(pattern: str) -> list[str]:
    return sorted(glob.glob(os.path.expanduser(pattern), recursive=True))  # noqa: PTH111, PTH207


def _files(argument: str, account: Account) -> Iterator[Source]:
    if argument == "-":
        if sys.stdin is None:
            raise WordkindError("Standard input is closed. Pipe the text in, or name its file.")
        yield Source("standard input", "standard input", sys.stdin.buffer, True, account)
        return
    if "://" in argument:
        for name, data in download(argument):
            if _is_new(name, name, account):
                yield Source(name, name, io.BytesIO(data), "*" not in argument, account)
        return
    literal = os.path.exists(argument)  # noqa: PTH110 (unlike Path.exists, it never raises)
    roots = [argument] if literal else _matches(argument)
    if not roots:
        raise WordkindError(
            f"There is no file or folder {argument}. Check the spelling, and put quotes around a "
            "path that has spaces in it. In Python, sentences go in a list."
        )
    for root in map(Path, roots):
        for path in _walk(root, account):
            name, named = _printable(path), literal and path == root
            inner = path.name if path == root else path.relative_to(root).as_posix()
            if not (named or _wanted(inner, name, account)):
                continue
            if _is_new(real := path.resolve(), name, account):
                with _explaining(name):
                    stream = path.open("rb")
                with stream:
                    yield Source(name, _printable(real.parent / path.name), stream, named, account)


def _walk(root: Path, account: Account) -> list[Path]:
    if not root.is_dir():
        return [root]

    def refuse(error: OSError) -> None:
        with _explaining(error.filename):
            raise error

    found: list[Path] = []
    visited: set[Path] = set()
    ours: set[Path] = set()
    for folder, folders, files in os.walk(root, onerror=refuse, followlinks=True):
        if (real := Path(folder).resolve()) in visited:
            folders.clear()
            continue
        visited.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        # An earlier run may have put its output inside the corpus.
        manifest = parse_manifest(Path(folder))
        if manifest and not (manifest["kind"] == COPIES and Path(folder) == root):
            ours.update(Path(folder, name) for name in manifest["files"])
        for path in (Path(folder, name) for name in sorted(files)):
            if path in ours or path.name == MANIFEST:
                account.omit("files that wordkind wrote", _printable(path))
            else:
                found.append(path)
    return sorted(found, key=Path.as_posix)


def _printable(path: Path) -> str:
    return os.fsencode(path.as_posix()).decode(errors="replace")


def _is_new(identity: object, name: str, account: Account) -> bool:
    if identity in account.opened:
        account.omit(NAMED_TWICE, name)
        return False
    account.opened.add(identity)
    return True


def _wanted(inner_path: str, name: str, account: Account) -> bool:
    if _HIDDEN.search(inner_path):
        account.omit("files that are hidden or belong to the system", name)
    elif _ABOUT.search(inner_path):
        account.omit("files of documentation or backup", name)
    else:
        return True
    return False


def _unpack(source: Source, depth: int, expansion: Expansion) -> Iterator[Source]:
    if depth > MAX_PACKING:
        raise WordkindError(
            f"{source.name} is packed more than {MAX_PACKING} layers deep. Unpack it first."
        )
    with _explaining(source.name):
        stream = io.BufferedReader(cast(Any, source.stream))
        start = stream.peek(512)
    source = replace(source, stream=stream)
    if compressed := _COMPRESSED.match(start):
        decompressed = _OPENERS[str(compressed.lastgroup)](stream)
        inner = iter([replace(source, stream=expansion.watch(decompressed))])
    elif start.startswith(_ZIP) and not _is_office_file(source):
        inner = _zip_members(source, expansion, seekable=depth == 0)
    elif start[257:262] == _TAR:
        inner = _tar_members(source, expansion)
    elif depth == 0 and source.named and (suffix := _PACKED_SUFFIX.search(Path(source.name).name)):
        web_page = b"<html" in start.lower() or b"<!doctype" in start.lower()
        cause = "It is a web page, most likely a sign-in page" if web_page else "It may be damaged"
        raise WordkindError(
            f"{source.name} is not a {suffix[0]} file. {cause}. Download it again"
            + (" in a browser, after signing in." if web_page else ", or rename it.")
        )
    else:
        yield source
        return
    for member in inner:
        yield from _unpack(member, depth + 1, expansion)


def _is_office_file(source: Source) -> bool:
    suffixes = {".docx", ".xlsx", ".xlsm", ".pptx", ".odt", ".ods", ".epub"}
    return source.path.suffix.lower() in suffixes


def _zip_members(source: Source, expansion: Expansion, *, seekable: bool) -> Iterator[Source]:
    stream = source.stream if seekable and source.stream.seekable() else io.BytesIO(source.read())
    with _explaining(source.name), zipfile.ZipFile(stream) as archive:
        # zipfile reads no more of a member than its entry declares.
        expansion.add(sum(entry.file_size for entry in archive.infolist()))
        for entry in sorted(archive.infolist(), key=lambda entry: entry.filename):
            name = entry.filename
            if not entry.is_dir() and _wanted(name, f"{source.name}/{name}", source.account):
                with archive.open(entry) as member:
                    yield source.member(name, member)


def _tar_members(source: Source, expansion: Expansion) -> Iterator[Source]:
    # One pass in stream mode is several times faster than fsspec's indexed tar file system.
    with (
        _explaining(source.name),
        tarfile.open(fileobj=source.stream, mode="r|", errors="replace") as archive,
    ):
        for entry in archive:
            expansion.add(entry.size if entry.issparse() else 0)
            if entry.isfile() and _wanted(
                entry.name, f"{source.name}/{entry.name}", source.account
            ):
                yield source.member(entry.name, cast(IO[bytes], archive.extractfile(entry)))
        # tarfile ends quietly at a cut between two members, and a checksum is only read last.
        if archive.fileobj.tell() < archive.offset + tarfile.BLOCKSIZE:
            raise EOFError("the archive ends early")
        while source.stream.read(1 << 20):
            pass


@contextmanager
def _explaining(name: str) -> Iterator[None]:
    try:
        yield
    except (PermissionError, FileNotFoundError) as error:
        raise WordkindError(
            f"{name} cannot be opened: {error.strerror or 'not found'}. "
            "Check that it exists and that you may read it."
        ) from error
    except _DAMAGE as error:
        raise WordkindError(
            f"{name} cannot be read ({error}). It is probably damaged, cut short or locked with "
            "a password. Download or unpack it again."
        ) from error
