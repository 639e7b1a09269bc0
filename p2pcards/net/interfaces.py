"""This machine's IPv4 interfaces, looked up afresh each time, since they come and go."""

from ipaddress import IPv4Interface

import ifaddr

from p2pcards.words import Phrase, UserError


def interfaces(chosen: str | None) -> list[IPv4Interface]:
    """All of them, or those of one name or address. Loopback comes last."""
    wanted = chosen.strip().casefold() if chosen else None
    found = [
        IPv4Interface((ip.ip, ip.network_prefix))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
        and wanted in (None, ip.ip, adapter.name.casefold(), adapter.nice_name.casefold())
    ]
    return sorted(found, key=lambda interface: interface.ip.is_loopback)


def check_interface(chosen: str | None) -> None:
    if chosen and not interfaces(chosen):
        known = [
            f"{adapter.nice_name} ({ip.ip})"
            for adapter in ifaddr.get_adapters()
            for ip in adapter.ips
            if isinstance(ip.ip, str)
        ]
        reason = Phrase("net.unknown_interface", interface=chosen)
        raise UserError(reason, Phrase("net.hint_interfaces", interfaces=known))
