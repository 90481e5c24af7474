"""How long `backroom --help` takes, beside importing Typer and Rich and doing nothing."""

import subprocess
import sys
import time
from statistics import median

ROUNDS = 21
COMMANDS = {"ours": ["-m", "backroom", "--help"], "bare": ["-c", "import typer, rich"]}


def seconds(arguments: list[str]) -> float:
    started = time.perf_counter()
    subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - started


def main() -> None:
    ratios = [seconds(COMMANDS["ours"]) / seconds(COMMANDS["bare"]) for _ in range(ROUNDS)]
    print(f"{median(ratios):.2f} times as long (from {min(ratios):.2f} to {max(ratios):.2f})")


if __name__ == "__main__":
    main()
