"""Where the server listens, and whom it lets in."""

from __future__ import annotations

from dataclasses import dataclass, field
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit

TOKEN_VARIABLE = "CAUSAL_AGENT_SERVER_TOKEN"
SHORTEST_TOKEN = 16


@dataclass(frozen=True)
class Settings:
    """Raises `ValueError` if the settings are malformed, or would open the server to anyone."""

    host: str = "127.0.0.1"
    token: str = field(default="", repr=False)
    allowed_hosts: tuple[str, ...] = ()
    allowed_origins: tuple[str, ...] = ()
    max_body_bytes: int = 32 * 2**20

    def __post_init__(self) -> None:
        is_printable = self.token.isascii() and self.token.isprintable() and " " not in self.token
        if self.token and not (is_printable and len(self.token) >= SHORTEST_TOKEN):
            raise ValueError(f"{TOKEN_VARIABLE} needs {SHORTEST_TOKEN} or more ASCII characters, no spaces.")
        if not self.token and not _is_loopback(self.host):
            raise ValueError(
                f"Other machines can reach the address {self.host!r}, so it needs a token. "
                f"Set {TOKEN_VARIABLE}, for example to the output of: openssl rand -hex 24"
            )
        for name in self.allowed_hosts:
            if _name_in(name) != name.lower() or "*" in name:
                raise ValueError(f"An allowed host is a bare name, such as verifier.internal, not {name!r}.")
        for origin in self.allowed_origins:
            scheme, _, authority = origin.partition("://")
            if scheme not in ("http", "https") or not _name_in(authority) or "*" in origin:
                raise ValueError(f"An allowed origin looks like http://localhost:3000, not {origin!r}.")

    def accepts_host(self, header: str) -> bool:
        """A web page can point a name of its own at this server (DNS rebinding), but not an IP address."""
        name = _name_in(header)
        return bool(name) and (
            _is_loopback(name)
            or name in map(str.lower, (self.host, *self.allowed_hosts))
            or (_address(name) is not None and not _is_loopback(self.host))
        )

    def accepts_origin(self, origin: str, host: str) -> bool:
        return origin in (f"http://{host}", f"https://{host}", *self.allowed_origins)


def _name_in(authority: str) -> str:
    """The lower-case name in "name" or "name:port". Empty for anything else."""
    try:
        parts = urlsplit(f"//{authority}")
        _ = parts.port
    except ValueError:
        return ""
    return (parts.hostname or "") if parts.netloc == authority and "@" not in authority else ""


def _is_loopback(name: str) -> bool:
    address = _address(name)
    return address.is_loopback if address else name == "localhost"


def _address(name: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(name)
    except ValueError:
        return None
