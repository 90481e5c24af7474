"""Pictures of one odd colour, and ways to find that colour in what is made from them."""

import io

import pymupdf
from PIL import Image

MAGENTA, LIME = (255, 0, 200), (90, 255, 0)
_NEAR = 24


def picture(colour=MAGENTA, size=(300, 200), form="PNG", **settings):
    file = io.BytesIO()
    Image.new("RGBA" if len(colour) == 4 else "RGB", size, colour).save(file, form, **settings)
    return file.getvalue()


def shows(data, colour=MAGENTA):
    """Whether a patch of the picture has that colour."""
    small = Image.open(io.BytesIO(data)).convert("RGB")
    small.thumbnail((300, 300))
    found = small.getcolors(small.width * small.height)
    near = [
        n for n, it in found if all(abs(a - b) < _NEAR for a, b in zip(it, colour, strict=True))
    ]
    return sum(near) > 20


def pages_showing(pdf, colour=MAGENTA):
    pages = [page for page in pymupdf.open(stream=pdf) if page.get_images()]
    return [page for page in pages if shows(page.get_pixmap(dpi=40).tobytes(), colour)]
