"""This computer's address on the home network, read from its own interfaces without sending anything."""

import ctypes
import ipaddress
import socket
import sys
from collections.abc import Iterable, Iterator

_UP_AND_RUNNING = 0x41
# Containers, virtual machines and VPNs have private addresses too, but no phone reaches those.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "bridge", "tun", "utun", "wg", "tailscale")
# Windows describes an adapter by its product's name.
_VIRTUAL_PRODUCTS = ("virtual", "vmware", "hyper-v", "vpn", "tap-", "tunnel", "zerotier", "hamachi")
_VIRTUALBOX = ipaddress.ip_network("192.168.56.0/24")


class _Interface(ctypes.Structure):
    """The start of `struct ifaddrs`, which Linux, macOS and the BSDs agree on."""

    _fields_ = (
        ("next", ctypes.c_void_p),
        ("name", ctypes.c_char_p),
        ("flags", ctypes.c_uint),
        ("address", ctypes.c_void_p),
    )


def lan_address() -> str | None:
    return likeliest(interfaces())


def likeliest(found: Iterable[tuple[str, str]]) -> str | None:
    """Of interfaces' names and addresses, the address that a phone in the same house would reach."""

    def doubts(interface: tuple[str, str]) -> tuple[bool, ...]:
        name, address = interface[0].lower(), ipaddress.ip_address(interface[1])
        usual = interface[1].startswith("192.168.")
        virtual = name.startswith(_VIRTUAL) or any(word in name for word in _VIRTUAL_PRODUCTS)
        # Hyper-V can put the home network on a virtual adapter, which then beats a cable to nowhere.
        return address.is_link_local, virtual or address in _VIRTUALBOX, not address.is_private, not usual

    reachable = [interface for interface in found if not ipaddress.ip_address(interface[1]).is_loopback]
    return min(reachable, key=doubts)[1] if reachable else None


def interfaces() -> Iterator[tuple[str, str]]:
    """The name and IPv4 address of each interface that is up."""
    if sys.platform == "win32":
        import ifaddr

        # ifaddr also lists adapters that are down. Windows answers the empty name with those that are up.
        names = {ip.ip: adapter.nice_name for adapter in ifaddr.get_adapters() for ip in adapter.ips}
        yield from ((names.get(address, ""), address) for address in socket.gethostbyname_ex("")[2])
        return
    libc, first = ctypes.CDLL(None), ctypes.c_void_p()
    if libc.getifaddrs(ctypes.byref(first)):
        return
    try:
        at = first.value
        while at:
            interface = _Interface.from_address(at)
            at = interface.next
            if interface.address and interface.flags & _UP_AND_RUNNING == _UP_AND_RUNNING:
                raw = ctypes.string_at(interface.address, 8)
                # The BSDs keep the length of a socket address in its first byte.
                family = int.from_bytes(raw[:2], sys.byteorder) if sys.platform == "linux" else raw[1]
                if family == socket.AF_INET:
                    yield interface.name.decode(errors="replace"), socket.inet_ntoa(raw[4:])
    finally:
        libc.freeifaddrs(first)
