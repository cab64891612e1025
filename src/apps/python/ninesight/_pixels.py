"""Converts Pillow images and NumPy arrays to 8-bit pixels.

Pillow and NumPy are imported only to convert one of their own objects.
"""
from typing import TYPE_CHECKING, Any

from ._library import Pixels
from .errors import UsageError

if TYPE_CHECKING:
    from PIL.Image import Image

WHITE = 255
EXIF_ORIENTATION = 0x112
SAMPLE_STEP = 8
# Resampling and sharpening overshoot a range of 0 to 1, but never reach this value.
MAX_UNIT_RANGE_VALUE = 4


def convert_image(image: "Image") -> Pixels:
    """Applies the EXIF orientation of `image`, and composites it over white."""
    from PIL import Image, ImageOps

    if not image.width or not image.height:
        raise UsageError(f"the image has no pixels: its size is {image.size}")
    if image.getexif().get(EXIF_ORIENTATION, 1) != 1:  # Otherwise Pillow would only copy it.
        image = ImageOps.exif_transpose(image) or image
    if image.mode[0] in "IF":
        image = _convert_high_depth_image(image)
    elif image.mode == "LAB":
        image = image.getchannel("L")
    elif _has_transparency(image):
        if image.mode == "La":  # Pillow converts this mode only to LA.
            image = image.convert("LA")
        background = Image.new("RGBA", image.size, "white")
        image = Image.alpha_composite(background, image.convert("RGBA"))
    elif image.mode == "L" and image.getextrema()[1] == 1:
        image = image.point(lambda value: value * WHITE)
    if image.mode not in ("L", "RGB", "RGBA"):
        image = image.convert("RGB")
    return Pixels(image.tobytes(), *image.size, len(image.mode))


def convert_array(array: Any) -> Pixels:
    """Scales a NumPy array to 8 bits. Masked, NaN and transparent pixels become white."""
    import numpy

    if (array.ndim not in (2, 3) or array.shape[2:] not in ((), (1,), (3,), (4,))
            or not array.size or array.dtype.kind not in "buif"):
        raise UsageError("an array must be a board, or numbers shaped (height, width) or (height, "
                         f"width, 1, 3 or 4), not {array.dtype} shaped {array.shape}")
    array = array.reshape(*array.shape[:2], -1)
    height, width, channel_count = array.shape
    if _is_opaque_bytes(array):
        array = numpy.ascontiguousarray(array)
        view = Pixels(array.ctypes.data, width, height, channel_count)
        view.owner = array
        return view
    array = array.view(numpy.ma.MaskedArray)
    pixels = _scale_to_bytes(array[..., :3])
    # An alpha channel that is 0 everywhere is padding, as in screen captures.
    if channel_count == 4 and array[..., 3].any():
        alpha = _scale_to_bytes(array[..., 3:])
        if alpha.min() < WHITE:
            darkness = (WHITE - pixels).astype(numpy.uint16) * alpha // WHITE
            pixels = (WHITE - darkness).astype(numpy.uint8)
    return Pixels(pixels.tobytes(), width, height, pixels.shape[2])


def _is_opaque_bytes(array: Any) -> bool:
    """Whether the library can read `array` as it is. The result may be a false negative."""
    if array.dtype != "uint8" or hasattr(array, "mask"):
        return False
    if array[::SAMPLE_STEP, ::SAMPLE_STEP, :3].max() <= 1:
        return False
    return array.shape[2] < 4 or array[..., 3].min() == WHITE


def _has_transparency(image: "Image") -> bool:
    has_palette_alpha = image.palette is not None and image.palette.mode == "RGBA"
    return image.mode[-1] in "Aa" or has_palette_alpha or "transparency" in image.info


def _compute_scale(max_value: float) -> float:
    """The factor that maps a range of 0 to 1, to 255 or to any greater value onto 0 to 255."""
    return WHITE if max_value < MAX_UNIT_RANGE_VALUE else min(1, WHITE / max_value)


def _convert_high_depth_image(image: "Image") -> "Image":
    """Converts an integer or floating-point image to mode L."""
    transparent_value = image.info.get("transparency")
    # Pillow's other conversions from the 16-bit modes clip to 255.
    values = image.convert("F") if image.mode in ("I", "F") else image.convert("I").convert("F")
    scale = _compute_scale(float(values.getextrema()[1]))
    result = values.point(lambda value: value * scale).convert("L")
    if isinstance(transparent_value, int):
        table = [WHITE * (value == transparent_value) for value in range(1 << 16)]
        result.paste(WHITE, mask=image.convert("I").point(table, "L"))
    return result


def _scale_to_bytes(array: Any) -> Any:
    """Converts a masked array to a plain uint8 array, with white for masked and invalid values."""
    import numpy

    if array.dtype == numpy.uint8 and array.filled(0).max() > 1:
        return array.filled(WHITE)
    values = array.astype(numpy.float32)
    values[~numpy.isfinite(values.data)] = numpy.ma.masked
    scale = _compute_scale(float(values.filled(0).max()))
    return (values * scale).filled(WHITE).round().clip(0, WHITE).astype(numpy.uint8)
