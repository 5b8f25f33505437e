"""The seed of a bot's choice at a table that has a seed."""

_PRIMES = (11400714785074694791, 14029467366897019727, 2870177450012600261)
_WORD = 2**64


def seed_for(table_seed: int, step: int) -> int:
    """What `hash((table_seed, step))` is on 64 bits. A browser has 32, and must play the same match."""
    first, second, mixed = _PRIMES
    for number in (table_seed, step):
        lane = abs(number) % (2**61 - 1) * (-1 if number < 0 else 1)
        mixed = (mixed + (-2 if lane == -1 else lane) * second) % _WORD
        mixed = (mixed << 31 | mixed >> 33) * first % _WORD
    mixed = (mixed + (2 ^ _PRIMES[2] ^ 3527539)) % _WORD
    return mixed - _WORD * (mixed >= _WORD // 2)
