"""The whole book as CSV, with a row for each player in each round."""

import csv
import io
from collections.abc import AsyncIterator, Iterable, Iterator
from itertools import islice

from pesten.language.catalogue import Words
from pesten.language.spreadsheet import text_cell
from pesten.protocol.history import PastMatch
from pesten.table.book.book import Book
from pesten.table.book.history import past_match
from pesten.table.schedule.pacing import give_way

_COLUMNS = (
    "match",
    "round",
    "date_utc",
    "rules",
    "player",
    "bot",
    "cards_left",
    "points",
    "won_round",
    "won_match",
)
_ROWS_AT_ONCE = 200


async def spreadsheet(book: Book, words: Words) -> AsyncIterator[str]:
    """In pieces. It begins with the mark by which Excel knows UTF-8."""
    head = await book.head()
    yield "\ufeff" + _as_csv([_COLUMNS])
    for number in range(1, head.position[0] + 1):
        for page in await book.pages(head, number, number):
            rows = _rows(past_match(page, words), page.heading.standings.winners) if page.rounds else iter(())
            while piece := _as_csv(islice(rows, _ROWS_AT_ONCE)):
                yield piece
                await give_way()


def _rows(match: PastMatch, leaders: list[int]) -> Iterator[tuple[object, ...]]:
    rules, bots = text_cell(" / ".join(match.rules)), {line.member for line in match.standings if line.bot}
    for played in match.rounds:
        date = played.date.strftime("%Y-%m-%d %H:%M:%S") if played.date else ""
        for member, name, cards, points in zip(
            played.members, played.players, played.cards, played.points, strict=True
        ):
            who = text_cell(name), int(member in bots)
            won = int(name in played.winners), int(bool(match.winners) and member in leaders)
            yield match.number, played.number, date, rules, *who, cards, points, *won


def _as_csv(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()
