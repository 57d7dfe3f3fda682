"""Keeps outside links away from the user's own machine and network.

The test is on the address of each socket as it is opened, so no spelling of a host, no redirect and no second
answer from DNS gets past it.
"""

import socket
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address
from typing import NamedTuple

from aiohttp import AddrInfoType, SocketFactoryType
from aiohttp.abc import AbstractResolver

_NAT64 = IPv6Network("64:ff9b::/96")


class PrivateAddressError(OSError):
    pass


def _new_socket(address: AddrInfoType) -> socket.socket:
    return socket.socket(*address[:3])


class Network(NamedTuple):
    """How names are looked up and sockets are made."""

    resolver: AbstractResolver | None = None
    open_socket: SocketFactoryType = _new_socket

    def open_public_socket(self, address: AddrInfoType) -> socket.socket:
        if not is_public(str(address[4][0])):
            raise PrivateAddressError("not a public address")
        return self.open_socket(address)


def is_public(host: str) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return False
    if isinstance(address, IPv6Address):
        if address.is_site_local:
            return False
        translated = IPv4Address(address.packed[-4:]) if address in _NAT64 else None
        address = address.ipv4_mapped or address.sixtofour or translated or address
    return address.is_global and not (address.is_multicast or address.is_reserved)
