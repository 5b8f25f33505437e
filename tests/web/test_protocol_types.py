from scripts.protocol_types import TARGET, declarations


def test_the_types_for_the_browser_are_those_of_the_protocol():
    assert TARGET.read_text("utf-8") == declarations(), "run: python scripts/protocol_types.py"
