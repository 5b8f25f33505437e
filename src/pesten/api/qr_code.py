"""A table's link as a picture."""

import io

import segno


def qr_svg(link: str) -> bytes:
    """Raises `ValueError` if it is too long for any QR code."""
    picture = io.BytesIO()
    code = segno.make_qr(link, error="m")
    code.save(picture, kind="svg", dark="#151d33", light="#fff", border=3, omitsize=True, xmldecl=False)
    return picture.getvalue()
