"""What it costs to open the score book after 5 matches and after 500, at a real server on loopback.

python -m benchmarks.book [--postgres]
"""

import argparse
import asyncio
import time
from statistics import median

from benchmarks.load import Site, hosted
from benchmarks.old_tables import old_table
from pesten.protocol.codes import TABLES_PATH

MATCHES = (5, 500)
ROUNDS = 2
OPENINGS = 200


async def table_after(site: Site, matches: int) -> str:
    return await old_table(site, 'extends = "standaard"', ROUNDS, lambda table, _: table.match > matches)


async def opening(site: Site, code: str, matches: int) -> float:
    began = time.perf_counter()
    async with site.session.get(f"{site.url}{TABLES_PATH}/{code}/history") as response:
        book = await response.json()
    assert book["totals"][0]["matches"] == matches
    return time.perf_counter() - began


async def measure(postgres: bool) -> None:
    async with hosted(postgres) as site:
        tables = [(await table_after(site, matches), matches) for matches in MATCHES]
        times = [[await opening(site, *table) for table in tables] for _ in range(OPENINGS)]
    few, many = map(median, zip(*times, strict=True))
    print(f"After {MATCHES} matches: {few * 1000:.2f} and {many * 1000:.2f} ms, or {many / few:.2f} times")
    print("The first, which loads the table:", *(f"{seconds * 1000:.1f} ms" for seconds in times[0]))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--postgres", action="store_true")
    asyncio.run(measure(parser.parse_args().postgres))
