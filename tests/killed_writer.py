"""Write a folder, and be killed or find the disk full at one step: FOLDER kill|full STEP."""

import errno
import os
import signal
import sys
from itertools import count
from pathlib import Path

from wordkind import WordkindError
from wordkind.store.folder import write_folder

OLD = {"a": b"old a", "b": b"old b", "dropped": b"old"}
NEW = {"a": b"new a", "b": b"new b", "added": b"new"}
EVENTS = {"open", "os.mkdir", "os.rename", "os.remove", "os.rmdir", "fsync"}
FINISHED = 3


def main(folder, fault, step):
    steps, fsync = count(), os.fsync

    def hook(event, arguments):
        if event in EVENTS and next(steps) == int(step):
            if fault == "kill":
                os.kill(os.getpid(), signal.SIGKILL)
            raise OSError(errno.ENOSPC, "No space left on device")

    os.fsync = lambda file: (sys.audit("fsync"), fsync(file))
    sys.addaudithook(hook)
    try:
        write_folder(Path(folder), "test", NEW, {})
    except WordkindError:
        return 2
    return FINISHED if next(steps) <= int(step) else 0


if __name__ == "__main__":
    os._exit(main(*sys.argv[1:]))
