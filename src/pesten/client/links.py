"""Where a table is, read from what someone typed or pasted."""

from dataclasses import dataclass, field

from yarl import URL

from pesten.errors import PestenError
from pesten.protocol.codes import LINK_PATH, SEAT_FRAGMENT, SOCKET_PATH, read_code


class CannotJoin(PestenError):
    """The table cannot be reached, or will not have us."""


@dataclass(frozen=True)
class Link:
    server: URL  # with the path under which a proxy serves it, if any
    code: str | None = None
    token: str | None = field(default=None, repr=False)  # of a personal link, and never shown again

    @staticmethod
    def parse(typed: str) -> "Link":
        text = typed.strip().strip("<>")
        if not set(text) & set(".:/") and (code := read_code(text)):
            raise CannotJoin("client.code-only", text=code)
        url = _web_address(text if "://" in text else f"http://{text}")
        if url is None:
            raise CannotJoin("client.bad-link", text=typed)
        parts = [part for part in url.path.split("/") if part]
        if not parts:
            return Link(url.origin())
        *prefix, last = parts
        code = read_code(last)
        if code is None:
            raise CannotJoin("client.bad-code", text=last)
        for ours in (["t"], ["api", "tables"]):
            if [part.lower() for part in prefix[-len(ours) :]] == ours:
                prefix = prefix[: -len(ours)]
                break
        token = url.fragment.removeprefix(SEAT_FRAGMENT) if url.fragment.startswith(SEAT_FRAGMENT) else None
        return Link(url.origin().joinpath(*prefix), code, token)

    def url(self, path: str) -> str:
        return str(self.server).rstrip("/") + path.format(code=self.code)

    @property
    def socket(self) -> str:
        return self.url(SOCKET_PATH)

    def __str__(self) -> str:
        return self.url(LINK_PATH if self.code else "")


def _web_address(text: str) -> URL | None:
    try:
        url = URL(text)
        host = (url.raw_host or "").encode("idna")  # raises for what no resolver accepts, such as a..b
    except ValueError:
        return None
    return url if url.scheme in ("http", "https") and host and b" " not in host and url.port else None
