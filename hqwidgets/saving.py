"""The one way in which hqwidgets writes a file: whole, or not at all."""

import os
import secrets
import shutil
from itertools import count
from pathlib import Path


def write_whole(path: Path, data: bytes) -> None:
    """A full disk or a kill leaves whatever was there before."""
    if path.exists() and not path.is_file():  # such as /dev/stdout, which cannot be replaced
        path.write_bytes(data)
        return
    target = path.resolve()
    partial = target.with_name(f".{secrets.token_hex(4)}.partial")
    try:
        with partial.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, partial)
        partial.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        partial.unlink(missing_ok=True)


def write_keeping_a_copy(path: Path, data: bytes) -> Path | None:
    """As `write_whole`, for a file that someone may have written in. Gives where its old content now is."""
    copy = None
    if path.is_file() and (old := path.read_bytes()) != data:
        copies = (path.with_name(f"{path.name}.{number}.bak") for number in count(1))
        write_whole(copy := next(x for x in copies if not x.exists() or x.read_bytes() == old), old)
    write_whole(path, data)
    return copy
