"""Memory and key delay over ten minutes of --follow --window, at 10,000 rows a second."""

import statistics
import tempfile
import time
from itertools import count, islice
from pathlib import Path

from common import SIZE, busy_key_delay, print_table
from support.terminal import FITLINE, Terminal

MINUTES = 10


def main():
    rows, numbers = [], count()
    with tempfile.TemporaryDirectory() as folder, (path := Path(folder, "log.csv")).open("a", buffering=1) as log:
        log.write("t,v\n-2,0\n-1,1\n")
        with Terminal([FITLINE, path, "--follow", "--window", "50000"], SIZE) as terminal:
            started = time.perf_counter()
            for minute in range(1, MINUTES + 1):
                delays = []
                for tick in range(600):
                    log.write("".join(f"{n},{n / 1000 + n * n % 97}\n" for n in islice(numbers, 1000)))
                    if tick % 10 == 0:
                        terminal.press("f")
                    if tick % 10 == 9:
                        delays.append(busy_key_delay(terminal))
                    terminal.listen(started + (minute - 1) * 60 + (tick + 1) / 10 - time.perf_counter())
                rows.append((str(minute), terminal.megabytes(), statistics.median(delays), max(delays)))
    print_table(["Minute", "MB", "Key, median ms", "Key, worst ms"], rows)


if __name__ == "__main__":
    main()
