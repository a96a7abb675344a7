"""The suffixes with which Cocos2D picks a file for the screen: `hero-hd.png` for `hero.png`."""

import re

from flipsheet.formats.reading.source import Source

_DEVICE = re.compile(r"-(?:hd|ipad|ipadhd|iphone5|iphone5hd|machd)\Z")
_EXTENSION = re.compile(r"\.(?:pvr|pkm)\.(?:ccz|gz)\Z|\.\w+\Z|\Z", re.IGNORECASE)


def name_for_device(name: str, source: Source) -> str:
    """`name` with the device suffix of the file that names it, if there is such a file."""
    device = _DEVICE.search(source.stem)
    if device is None or source.folder is None or device[0] in name:
        return name
    suffixed = _EXTENSION.sub(lambda extension: device[0] + extension[0], name, count=1)
    return suffixed if source.files.in_any_case(source.folder, suffixed) else name
