"""How long `pesten --help` takes, and the peak memory of a Textual game in a real terminal. Needs tmux."""

import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PESTEN = Path(sys.executable).with_name("pesten")
TMUX = ["tmux", "-L", f"pesten-benchmark-{os.getpid()}"]
KEYS = 600


def help_seconds() -> float:
    started = time.perf_counter()
    subprocess.run([PESTEN, "--help"], check=True, capture_output=True)
    return time.perf_counter() - started


def game_megabytes(folder: str) -> tuple[float, str]:
    game = f"PESTEN_DATA={folder} exec {PESTEN} play --rules extra --seed 1 --pace 0.05 --lang en"
    subprocess.run([*TMUX, "new-session", "-d", "-x", "80", "-y", "24", game], check=True)
    try:
        for _ in range(KEYS):
            time.sleep(0.1)
            subprocess.run([*TMUX, "send-keys", "Enter"], check=True)
        pid = subprocess.check_output([*TMUX, "display-message", "-p", "#{pane_pid}"], text=True).strip()
        screen = subprocess.check_output([*TMUX, "capture-pane", "-p"], text=True)
        peak = re.findall(r"VmHWM:\s+(\d+) kB", Path(f"/proc/{pid}/status").read_text())[0]
        return int(peak) * 1024 / 1e6, re.findall(r"[Rr]ound \d+", screen)[0]
    finally:
        subprocess.run([*TMUX, "kill-server"], check=False)


if __name__ == "__main__":
    print(f"pesten --help: {statistics.median(help_seconds() for _ in range(21)):.3f} s, median of 21")
    with tempfile.TemporaryDirectory() as data:
        megabytes, reached = game_megabytes(data)
    print(f"pesten play: {megabytes:.0f} MB at its peak, after {KEYS} keys ({reached})")
