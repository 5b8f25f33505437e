"""What it costs to open the score book after 5 matches and after 500, at a real server on loopback.

python -m benchmarks.book [--postgres]
"""

import argparse
import asyncio
import time
from statistics import median

from benchmarks.crowd import Party
from benchmarks.load import Site, hosted
from pesten.protocol.codes import TABLES_PATH

MATCHES = (5, 500)
ROUNDS = 2
OPENINGS = 200


async def table_after(site: Site, matches: int) -> Party:
    [party] = await site.seat(1)
    await party.players[0].do("configure", rounds=ROUNDS)
    while party.matches < matches:
        await party.move()
    return party


async def opening(site: Site, party: Party) -> float:
    began = time.perf_counter()
    async with site.session.get(f"{site.url}{TABLES_PATH}/{party.code}/history") as response:
        book = await response.json()
    assert book["totals"][0]["matches"] == party.matches
    return time.perf_counter() - began


async def measure(postgres: bool) -> None:
    async with hosted(postgres) as site:
        parties = [await table_after(site, matches) for matches in MATCHES]
        for server in site.servers:
            await server.restart()
        times = [[await opening(site, party) for party in parties] for _ in range(OPENINGS)]
    few, many = map(median, zip(*times, strict=True))
    print(f"After {MATCHES} matches: {few * 1000:.2f} and {many * 1000:.2f} ms, or {many / few:.2f} times")
    print("The first after a restart:", *(f"{seconds * 1000:.1f} ms" for seconds in times[0]))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--postgres", action="store_true")
    asyncio.run(measure(parser.parse_args().postgres))
