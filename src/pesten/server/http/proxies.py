"""Who is really asking. What a request says of that counts only if a named proxy says it."""

import ipaddress
from collections.abc import Sequence

from aiohttp import web

Address = ipaddress.IPv4Address | ipaddress.IPv6Address
Network = ipaddress.IPv4Network | ipaddress.IPv6Network


def client_of(request: web.Request, proxies: Sequence[Network]) -> Address | None:
    """Each proxy appends the address that it saw, so all before the last stranger is that stranger's word."""
    client = _address(request.remote or "")
    forwarded = ",".join(request.headers.getall("X-Forwarded-For", [])).split(",")
    while forwarded and _is_among(client, proxies) and (earlier := _address(forwarded.pop())) is not None:
        client = earlier
    return client


def scheme_of(request: web.Request, proxies: Sequence[Network]) -> str:
    said = request.headers.get("X-Forwarded-Proto", "").partition(",")[0].strip().lower()
    believed = said in ("http", "https") and _is_among(_address(request.remote or ""), proxies)
    return said if believed else request.scheme


def _is_among(address: Address | None, proxies: Sequence[Network]) -> bool:
    return address is not None and any(address in network for network in proxies)


def _address(text: str) -> Address | None:
    text = text.strip()
    if text.startswith("["):  # some proxies add the port
        text = text[1:].partition("]")[0]
    elif text.count(":") == 1:
        text = text.partition(":")[0]
    try:
        address = ipaddress.ip_address(text)
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, ipaddress.IPv6Address) else address
