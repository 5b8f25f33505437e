"""A match as text. It holds the rules and every shuffle, so it replays without a generator."""

from pesten.record.reading import read_record, read_record_file
from pesten.record.writing import write_record

__all__ = ["read_record", "read_record_file", "write_record"]
