"""The page's own files, which ship inside the package."""

from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import PurePath

from flipsheet.preview.edition import File

INDEX = "index.html"

_CONTENT_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}


def read_assets(*, with_editor: bool = False) -> dict[str, File]:
    """The editor is the same page, started by another script."""
    page = files("flipsheet.preview") / "page"
    assets = _read(page)
    if with_editor:
        assets |= {f"editor/{name}": file for name, file in _read(page / "editor").items()}
        index = assets[INDEX].data.replace(b'src="main.js"', b'src="editor/main.js"')
        index = index.replace(
            b"</head>", b'<link rel="stylesheet" href="editor/editor.css"></head>'
        )
        index = index.replace(b"</body>", assets["editor/parts.html"].data + b"</body>")
        assets[INDEX] = assets[INDEX]._replace(data=index)
    return assets


def _read(folder: Traversable) -> dict[str, File]:
    return {
        asset.name: File(f"{content_type};charset=utf-8", asset.read_bytes())
        for asset in folder.iterdir()
        if (content_type := _CONTENT_TYPES.get(PurePath(asset.name).suffix))
    }
