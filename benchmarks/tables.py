"""How often generated tables are read right, asked about, refused, or silently wrong: tables.py [COUNT [FIRST_SEED]]"""

import sys
from collections import Counter

from common import print_table
from support.generated_tables import generate, outcome


def main(count=20_000, first=0):
    outcomes = Counter()
    for seed in range(first, first + count):
        verdict, detail = outcome(generate(seed))
        outcomes[verdict] += 1
        if verdict != "right":
            print(f"seed {seed}: {verdict}: {detail}", file=sys.stderr)
    verdicts = ("right", "asked", "refused", "wrong")
    print_table(["Tables", *verdicts], [[f"{count:,}", *(f"{outcomes[verdict]:,}" for verdict in verdicts)]])
    return outcomes["wrong"] > 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
