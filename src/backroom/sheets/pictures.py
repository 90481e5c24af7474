"""Cards' pictures. Each is drawn afresh from its pixels, so nothing else in its file is kept."""

import hashlib
import io
import os
from collections.abc import Iterator, Mapping
from pathlib import Path

from backroom.core.content import IMAGE, PICTURES, Content
from backroom.core.errors import ContentError
from backroom.core.presentation import PictureIndex, file_key
from backroom.sheets.draft import Draft, DraftSheet

LARGEST_MEGABYTES = 10
MOST_MEGAPIXELS = 40
LONGEST_SIDE = 1000
"""In pixels, as it is kept. That is over 400 to the inch on a card."""
FOLDER_OF_IDS = "pictures"
"""Beside a preset or a record: its pictures, each in a file that is named by its id."""
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif")
_JPEG_QUALITY = 90
_OPAQUE = 255
_PNG_MARK = b"\x89PNG"
_TOO_MANY_PIXELS = f"A picture may have at most {MOST_MEGAPIXELS} million pixels."


def as_kept(data: bytes) -> bytes:
    """Upright and no larger than a card needs: a JPEG, or a PNG if it can be seen through."""
    from PIL import Image, ImageOps  # it is slow to import, and many commands read no picture

    if len(data) > LARGEST_MEGABYTES * 1_000_000:
        raise ContentError(f"A picture's file may be at most {LARGEST_MEGABYTES} MB.")
    try:
        with Image.open(io.BytesIO(data), formats=_FORMATS) as opened:
            if opened.width * opened.height > MOST_MEGAPIXELS * 1_000_000:
                raise ContentError(_TOO_MANY_PIXELS)
            picture = ImageOps.exif_transpose(opened)
            if picture.mode.startswith("I"):  # 16 bits of grey, which converting would clip
                picture = picture.point(lambda shade: shade / 256)
            picture = picture.convert("RGBA")
    except Image.DecompressionBombError:
        raise ContentError(_TOO_MANY_PIXELS) from None
    except (OSError, ValueError, SyntaxError):
        raise ContentError("It is damaged, or is not a PNG, JPEG, WebP or GIF picture.") from None
    picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    picture.info.clear()
    file = io.BytesIO()
    if picture.getchannel("A").getextrema()[0] == _OPAQUE:
        picture.convert("RGB").save(file, "JPEG", quality=_JPEG_QUALITY)
    else:
        picture.save(file, "PNG")
    return file.getvalue()


def id_of(kept: bytes) -> str:
    return hashlib.sha256(kept).hexdigest()


def media_type_of(kept: bytes) -> str:
    return "image/png" if kept.startswith(_PNG_MARK) else "image/jpeg"


def add_pictures(draft: Draft, path: Path) -> None:
    """Find those that the draft's cells name. `path` is the sheets' file or their folder."""
    folder = path if path.is_dir() else path.parent
    cells = [
        str(row.get(IMAGE.name, ""))
        for sheet in draft.sheets.values()
        if IMAGE in sheet.sheet.columns
        for row in sheet.check()[0].values()
    ]
    names = list(dict.fromkeys(filter(None, cells)))
    files = {file_key(file.name): file for file in _pictures_under(folder)} if names else {}
    draft.why_no_picture, rows = {}, []
    for name in names:
        if file := _inside(folder, name) or files.get(file_key(name)):
            try:
                kept = as_kept(_start_of(file))
            except ContentError as fault:
                draft.why_no_picture[name] = str(fault)
            else:
                draft.pictures[id_of(kept)] = kept
                rows.append({"name": name, "id": id_of(kept)})
    if rows:
        draft.sheets[PICTURES.name] = DraftSheet(PICTURES, PICTURES.name, dict(enumerate(rows, 1)))


def _pictures_under(folder: Path) -> Iterator[Path]:
    """Those in the folders inside it, and last those in the folder itself."""
    for file in [*sorted(folder.glob("*/*")), *sorted(folder.glob("*"))]:
        if file.suffix.lower() in PICTURE_SUFFIXES:
            yield file


def _inside(folder: Path, name: str) -> Path | None:
    """A sheet may come from someone else, so it cannot name a file outside its own folder."""
    file = Path(os.path.normpath(folder.absolute() / name.replace("\\", "/")))
    is_ours = file.is_relative_to(os.path.normpath(folder.absolute()))
    return file if is_ours and os.path.isfile(file) else None  # noqa: PTH113 (any name is safe)


def _start_of(file: Path) -> bytes:
    try:
        with file.open("rb") as opened:
            return opened.read(LARGEST_MEGABYTES * 1_000_000 + 1)
    except OSError as fault:
        raise ContentError(f"It cannot be read: {fault.strerror}.") from None


def pictures_beside(file: Path, content: Content) -> dict[str, bytes]:
    """For a preset or a record, which holds only its pictures' ids. Any may be missing."""
    files = [file.parent / FOLDER_OF_IDS / id for id in PictureIndex(content).ids()]
    found = {it.name: _start_of(it) for it in files if it.is_file()}
    return {id: data for id, data in found.items() if id_of(data) == id}


def write_pictures(folder: Path, pictures: Mapping[str, bytes]) -> None:
    """Where `pictures_beside` finds them for a file in that folder."""
    (folder / FOLDER_OF_IDS).mkdir(exist_ok=True)
    for id, data in pictures.items():
        (folder / FOLDER_OF_IDS / id).write_bytes(data)
