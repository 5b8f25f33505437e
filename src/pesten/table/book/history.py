"""The book as its readers get it."""

from collections.abc import Callable
from typing import NamedTuple

from pesten.language.catalogue import Words
from pesten.protocol.history import Fact, History, PastMatch, Total
from pesten.protocol.messages import Standing
from pesten.rules.text import Text
from pesten.table.book.book import Book, Page
from pesten.table.book.totals import best_first

MATCHES_AT_ONCE = 10
_MOST_PAIRS = 3  # that are named, if several pestered as much


class Keeping(NamedTuple):
    """The days for which a table is kept after its last game. None is for good."""

    days: float | None = None
    named_days: float | None = None


async def history(book: Book, name: str, keeping: Keeping, words: Words, before: int | None) -> History:
    head = await book.head()
    newest = head.position[0] if before is None else min(before, head.position[0])
    first = max(newest - MATCHES_AT_ONCE, 1)
    pages = await book.pages(head, first, newest if before is None else newest - 1)
    matches = [past_match(page, words) for page in pages if page.rounds]
    current = matches.pop() if matches and not matches[-1].ended else None
    return History(
        name=name,
        kept_days=keeping.named_days if name else keeping.days,
        named_kept_days=keeping.named_days,
        matches=matches,
        earlier=first if first > 1 else None,
        current=current,
        totals=best_first(head.totals),
        facts=_facts(head.totals, words),
    )


def past_match(page: Page, words: Words) -> PastMatch:
    heading, counted = page.heading, page.heading.standings
    lines = [line for line in counted.lines if line.member in heading.players]
    listed = {line.member for line in lines}
    # Whoever was removed is in no standings, but did play.
    lines += [
        Standing(member, name, member in heading.bots, None, 0, True)
        for member, name in heading.players.items()
        if member not in listed
    ]
    return PastMatch(
        number=heading.number,
        date=page.rounds[0].round.date,
        rules=[
            Text(tuple(name.items())).in_language(words.lang) if name else words("history.own-rules")
            for name in heading.rules
        ],
        counting=counted.counting,
        ended=heading.last is not None,
        winners=[]
        if heading.last is None
        else [one.name for one in counted.lines if one.member in counted.winners],
        standings=lines,
        rounds=[line.round for line in page.rounds],
    )


def _facts(totals: list[Total], words: Words) -> list[Fact]:
    facts = []

    def about_the_most(kind: str, count_of: Callable[[Total], int], least: int) -> None:
        most = max(map(count_of, totals), default=0)
        if most >= least:
            names = [total.name for total in totals if count_of(total) == most]
            key = f"history.{kind}.{'several' if len(names) > 1 else 'alone'}"
            facts.append(
                Fact(words(f"history.{kind}.title"), words(key, names=words.join(names), count=most))
            )

    about_the_most("streak", lambda total: total.longest_streak, 2)
    pairs = [(count, total.name, victim) for total in totals for victim, count in total.pestered.items()]
    if most := max((count for count, *_ in pairs), default=0):
        told = [words("history.pester.pair", name=by, other=to, count=n) for n, by, to in pairs if n == most]
        facts.append(Fact(words("history.pester.title"), " ".join(told[:_MOST_PAIRS])))
    about_the_most("knock", lambda total: total.knocks_forgotten, 1)
    return facts
