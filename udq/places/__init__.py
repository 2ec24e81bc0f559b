"""Files and folders, on this machine or at a URL."""

import os
import re

from udq.places.base import Place, Stamp
from udq.places.local import LocalPlace
from udq.places.remote import RemotePlace

__all__ = ["LocalPlace", "Place", "RemotePlace", "Stamp", "is_url", "place_of"]

_URL = re.compile(r"(\w+::)*[a-zA-Z][\w+]+://")


def is_url(address: str) -> bool:
    return bool(_URL.match(address))


def place_of(address: str | os.PathLike[str]) -> Place:
    address = os.fspath(address)
    return RemotePlace.at(address) if is_url(address) else LocalPlace.at(os.path.expanduser(address))  # noqa: PTH111
