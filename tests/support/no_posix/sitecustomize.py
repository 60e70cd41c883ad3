"""Takes from a process what Windows lacks. Python runs this file if it is on `PYTHONPATH`."""

import errno
import multiprocessing
import os
import re
import signal
import sys
from pathlib import Path

MODULES = "fcntl grp pty pwd resource termios"
OF_OS = """
    chown fchmod fchown fdatasync fork forkpty getegid geteuid getgid getuid killpg lockf mkfifo
    register_at_fork setsid symlink O_CLOEXEC O_DIRECTORY O_NOFOLLOW
"""
OF_SIGNAL = """
    alarm pause pthread_kill setitimer siginterrupt
    SIGALRM SIGCHLD SIGHUP SIGKILL SIGPIPE SIGQUIT SIGUSR1 SIGUSR2
"""
REFUSED_NAME = re.compile(r'[<>:"\\|?*]|[ .]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)', re.IGNORECASE)


def refuse(event, arguments):
    if event in ("open", "os.mkdir", "os.rename"):
        for given in arguments[: 2 if event == "os.rename" else 1]:
            if isinstance(given, int):
                continue
            path = Path(os.fsdecode(given))
            if event == "open" and path.is_dir():
                raise PermissionError(errno.EACCES, "A folder cannot be opened", given)
            if path.is_relative_to("/dev") or REFUSED_NAME.search(path.name):
                raise OSError(errno.EINVAL, "Windows has no such name", given)


multiprocessing.set_start_method("spawn")
sys.modules.update(dict.fromkeys(MODULES.split()))
for module, names in ((os, OF_OS), (signal, OF_SIGNAL)):
    for name in names.split():
        vars(module).pop(name, None)
sys.addaudithook(refuse)
