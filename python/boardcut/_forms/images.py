"""An image in memory, as a file that the library reads."""

from io import BytesIO
from typing import Any

from .. import _core


def png_of(given: Any) -> bytes | None:
    """For an image of Pillow's, or an array of rows of pixels with three or four channels."""
    shape: Any = getattr(given, "shape", ())
    is_array = hasattr(given, "dtype") and len(shape) == 3 and shape[2] in (3, 4)
    if not is_array and not hasattr(given, "getexif"):
        return None
    width, height = (shape[1], shape[0]) if is_array else given.size
    if width * height > _core.MAX_PIXELS:
        raise ValueError(
            f"this picture is {width}x{height}, and the limit is {_core.MAX_PIXELS // 10**6} "
            "million pixels; crop it to the board, or make it smaller"
        )
    try:
        from PIL import Image, ImageOps
    except ImportError:
        raise ImportError(
            "an array of pixels is read through Pillow; install that, or give the picture's file"
        ) from None
    if is_array:
        # Matplotlib and scikit-image give shares of 1.
        is_shares = given.dtype.kind in "fb" and given.max(initial=0) <= 1
        given = Image.fromarray((given * 255 if is_shares else given).clip(0, 255).astype("uint8"))
    image, file = ImageOps.exif_transpose(given), BytesIO()
    if image.mode not in ("1", "L", "LA", "P", "RGB", "RGBA", "I;16"):
        image = image.convert("RGB")
    image.save(file, "PNG", compress_level=1)
    return file.getvalue()
