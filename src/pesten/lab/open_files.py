"""How many files and sockets a process may have open."""

import sys


def allow_open_files(wanted: int) -> None:
    """The usual allowance of 256 or 1024 is too little for a school's players or bots."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = wanted if most == resource.RLIM_INFINITY else min(wanted, most)
        # macOS has a ceiling that it does not report.
        while wanted > allowed >= 0:
            try:
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
                return
            except (ValueError, OSError):
                wanted //= 2
