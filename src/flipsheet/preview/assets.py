"""The page's own files, which ship inside the package."""

from importlib.resources import files
from pathlib import PurePath

from flipsheet.preview.edition import File

INDEX = "index.html"

_CONTENT_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}


def read_assets() -> dict[str, File]:
    return {
        asset.name: File(f"{content_type};charset=utf-8", asset.read_bytes())
        for asset in (files("flipsheet.preview") / "page").iterdir()
        if (content_type := _CONTENT_TYPES.get(PurePath(asset.name).suffix))
    }
