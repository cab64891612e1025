"""Simulates a photograph of a flat sheet: curvature, perspective, lighting, blur and noise."""

from dataclasses import dataclass
from random import Random

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops, ImageFilter, ImageOps

from .scene import Box, Color, Scene, compute_bounding_box, get_corners
from .sheet import WHITE, Sheet

# A point is the complex number x + iy, so a rotation is a multiplication.
Points = NDArray[np.complex128]
ScalarField = NDArray[np.float64]

BACKGROUND_COLORS = [(122, 86, 56), (58, 60, 66), (186, 160, 122), (205, 205, 200), (70, 92, 110)]
LIGHT_STEP = 4  # pixels between the samples of the lighting
CAMERA_DISTANCE = 2.2  # from the camera to the paper, in subject widths


@dataclass
class CameraSettings:
    """The geometry, lighting and sensor parameters of one image. Angles are in degrees."""

    size: tuple[int, int] = (900, 900)
    frame_fraction: float = 0.8  # fraction of the frame that the subject spans
    max_offset: float = 0.6  # from the center, as a fraction of the free margin
    rotation: float = 0
    tilt: float = 0
    is_mirrored: bool = False
    curvature: float = 0  # amplitude of the paper's bend, in subject widths
    crease_count: int = 0
    light_gradient: float = 0.12  # relative change of brightness across the subject
    shadow: float = 0  # fraction of the light that a hand or phone blocks
    glare: float = 0
    light_color: Color = WHITE
    blur: float = 0.5  # pixels
    motion_blur: int = 0  # pixels
    sharpening: int = 0  # percent
    noise: int = 5  # amplitude, in gray levels
    background: Color = BACKGROUND_COLORS[0]
    warp_step: int = 16  # pixels; the warp is bilinear within squares of this size


def sample_camera_settings(rng: Random) -> CameraSettings:
    """Return the settings of a typical photo with no severe defect."""
    return CameraSettings(
        size=rng.choice([(800, 1060), (1060, 800), (900, 900)]),
        frame_fraction=rng.uniform(0.68, 0.88),
        rotation=rng.uniform(-6, 6),
        tilt=rng.uniform(0, 14),
        curvature=rng.uniform(0, 0.01),
        light_gradient=rng.uniform(0.05, 0.22),
        blur=rng.uniform(0.4, 0.9),
        noise=rng.randint(3, 8),
        background=rng.choice(BACKGROUND_COLORS),
    )


def _sample_direction(rng: Random) -> complex:
    return complex(np.exp(1j * rng.uniform(0, 2 * np.pi)))


def _sample_point(rng: Random, max_coordinate: float) -> complex:
    return complex(
        rng.uniform(-max_coordinate, max_coordinate), rng.uniform(-max_coordinate, max_coordinate)
    )


def _to_complex_points(pairs: list[tuple[float, float]]) -> Points:
    return np.array([complex(x, y) for x, y in pairs])


class Projection:
    """Maps points between a sheet and its image.

    The intermediate space is paper coordinates, in which the subject is centered and one unit wide.
    """

    def __init__(self, rng: Random, settings: CameraSettings, subject: Box) -> None:
        self.settings = settings
        outline = _to_complex_points(get_corners(subject))
        self.center = outline.mean()
        self.subject_size = max(subject[2] - subject[0], subject[3] - subject[1])
        self.tilt_direction = _sample_direction(rng)
        self.curve_direction = rng.choice([1, -1, 1j, -1j])
        self.phase = rng.uniform(-0.8, 0.8)
        self.creases = [
            (_sample_point(rng, 0.35), _sample_direction(rng)) for _ in range(settings.crease_count)
        ]
        self.scale, self.offset = 1.0, 0j
        left, top, right, bottom = compute_bounding_box(
            (point.real, point.imag) for point in self.sheet_to_image(outline)
        )
        width, height = settings.size
        self.scale = settings.frame_fraction * min(width / (right - left), height / (bottom - top))
        free_margin = width - self.scale * (right - left), height - self.scale * (bottom - top)
        offset_fraction = _sample_point(rng, settings.max_offset / 2)
        center = complex(
            width / 2 + offset_fraction.real * free_margin[0],
            height / 2 + offset_fraction.imag * free_margin[1],
        )
        self.offset = center - self.scale * complex(left + right, top + bottom) / 2

    def sheet_to_image(self, sheet_points: Points) -> Points:
        flat_points = (sheet_points - self.center) / self.subject_size
        bent_points = flat_points
        for _ in range(12):
            bent_points = flat_points - self._compute_displacement(bent_points)
        tilt, points = np.radians(self.settings.tilt), bent_points / self.tilt_direction
        points = (points.real * np.cos(tilt) + 1j * points.imag) / (
            1 + points.real * np.sin(tilt) / CAMERA_DISTANCE
        )
        points = points * self.tilt_direction * np.exp(1j * np.radians(self.settings.rotation))
        return np.asarray(
            (-points.conj() if self.settings.is_mirrored else points) * self.scale + self.offset
        )

    def image_to_paper(self, image_points: Points) -> Points:
        points = (image_points - self.offset) / self.scale
        points = -points.conj() if self.settings.is_mirrored else points
        points = points / self.tilt_direction / np.exp(1j * np.radians(self.settings.rotation))
        tilt = np.radians(self.settings.tilt)
        # The lower bound stops points beyond the horizon from mapping back into the image.
        x = points.real / np.maximum(
            np.cos(tilt) - points.real * np.sin(tilt) / CAMERA_DISTANCE, 0.05
        )
        return np.asarray(
            (x + 1j * points.imag * (1 + x * np.sin(tilt) / CAMERA_DISTANCE)) * self.tilt_direction
        )

    def image_to_sheet(self, image_points: Points) -> Points:
        bent_points = self.image_to_paper(image_points)
        return np.asarray(
            (bent_points + self._compute_displacement(bent_points)) * self.subject_size
            + self.center
        )

    def _compute_displacement(self, points: Points) -> Points:
        """Return the apparent displacement of `points` by the paper's curvature and creases."""
        wave = 4 * (points / self.curve_direction).real + self.phase
        shift = (
            self.settings.curvature
            * self.curve_direction
            * (0.5 * np.sin(wave) + 1j * np.cos(wave))
        )
        for origin, normal in self.creases:
            ridge = np.exp(-np.abs(((points - origin) / normal).real) / 0.12)
            shift = shift + 0.018 * ridge * normal * (0.4 + 1j)
        return np.asarray(shift)

    def compute_shading(self, points: Points) -> ScalarField:
        """Return the brightness factor at `points` that the curvature and creases cause."""
        light = 1 + 2 * self.settings.curvature * np.sin(
            4 * (points / self.curve_direction).real + self.phase
        )
        for origin, normal in self.creases:
            distance = ((points - origin) / normal).real
            light *= 1 + 0.11 * np.tanh(distance / 0.004) * np.exp(-np.abs(distance) / 0.12)
            light *= 1 - 0.1 * np.exp(-((distance / 0.005) ** 2))
        return np.asarray(light)


def _create_sample_grid(size: tuple[int, int], step: int) -> Points:
    xs, ys = (np.arange(0, length + step, step) for length in size)
    return xs[None, :] + 1j * ys[:, None]


def _warp_image(
    sheet_image: Image.Image, projection: Projection, background: Color
) -> Image.Image:
    # The transform does not antialias, so downscale the sheet first if it appears much smaller.
    source, scale = sheet_image, min(1, 1.25 * projection.scale / projection.subject_size)
    if scale < 1:
        size = round(source.width * scale), round(source.height * scale)
        source = source.resize(size, Image.Resampling.BILINEAR)
    step = projection.settings.warp_step
    sheet_points = projection.image_to_sheet(_create_sample_grid(projection.settings.size, step))
    xs = sheet_points.real * source.width / sheet_image.width + 1
    ys = sheet_points.imag * source.height / sheet_image.height + 1
    coordinates = np.dstack([xs, ys])
    quads = np.dstack(
        [coordinates[:-1, :-1], coordinates[1:, :-1], coordinates[1:, 1:], coordinates[:-1, 1:]]
    ).tolist()
    mesh = [
        ((x * step, y * step, (x + 1) * step, (y + 1) * step), quad)
        for y, row in enumerate(quads)
        for x, quad in enumerate(row)
    ]
    return ImageOps.expand(source, 1, background).transform(
        projection.settings.size,
        Image.Transform.MESH,
        mesh,
        Image.Resampling.BILINEAR,
        fillcolor=background,
    )


def _field_to_image(values: ScalarField, size: tuple[int, int]) -> Image.Image:
    small = Image.fromarray((255 * values.clip(0, 1)).astype(np.uint8))
    return small.resize(size, Image.Resampling.BILINEAR).convert("RGB")


def _apply_lighting(image: Image.Image, rng: Random, projection: Projection) -> Image.Image:
    settings = projection.settings
    points = projection.image_to_paper(_create_sample_grid(projection.settings.size, LIGHT_STEP))
    paper_texture = np.random.default_rng(rng.getrandbits(32)).normal(
        1, 0.0015 * settings.noise, points.shape
    )
    gradient = np.tanh(1.5 * (points / _sample_direction(rng)).real) + np.tanh(np.abs(points) ** 2)
    light = (
        paper_texture
        * projection.compute_shading(points)
        * (0.98 - settings.light_gradient * (0.6 + gradient) / 2)
    )
    if settings.shadow:
        local_points = (points - _sample_point(rng, 0.2)) / _sample_direction(rng)
        edge = (
            local_points.real
            - rng.uniform(0, 3) * local_points.imag**2
            + 0.02 * np.sin(14 * local_points.imag)
        )
        light *= 1 - settings.shadow * (1 + np.tanh(edge / rng.uniform(0.008, 0.05))) / 2
    if not settings.glare:
        return ImageChops.multiply(image, _field_to_image(light, settings.size))
    local_points = (points - _sample_point(rng, 0.3)) / _sample_direction(rng)
    highlight = settings.glare * np.exp(
        -((local_points.real / 0.35) ** 2) - (local_points.imag / 0.16) ** 2
    )
    exposed = ImageChops.multiply(image, _field_to_image(0.8 * light, settings.size))
    return ImageChops.screen(exposed, _field_to_image(highlight, settings.size))


def _apply_reflection(image: Image.Image, sheet: Sheet, projection: Projection) -> Image.Image:
    """Apply the light's color, then add the specular reflection, which ignores shadows."""
    if projection.settings.light_color != WHITE:
        image = ImageChops.multiply(
            image, Image.new("RGB", image.size, projection.settings.light_color)
        )
    if sheet.reflection:
        reflection = _warp_image(sheet.reflection.convert("RGB"), projection, (0, 0, 0))
        image = ImageChops.screen(image, reflection)
    return image


def _apply_blur_and_noise(image: Image.Image, rng: Random, settings: CameraSettings) -> Image.Image:
    original, step = image, rng.choice([(1, 0), (0, 1), (1, 1), (1, -1)])
    for k in range(1, settings.motion_blur):
        # Alternate directions, so that the labelled corners stay correct.
        shift = (k + 1) // 2 * (-1) ** k
        shifted = ImageChops.offset(original, shift * step[0], shift * step[1])
        image = Image.blend(image, shifted, 1 / (k + 1))
    if settings.blur:
        image = image.filter(ImageFilter.GaussianBlur(settings.blur))
    if settings.sharpening:
        image = image.filter(ImageFilter.UnsharpMask(2, settings.sharpening, 0))
    generator = np.random.default_rng(rng.getrandbits(32))
    noise = generator.integers(0, 2 * settings.noise + 1, settings.size[::-1], np.uint8)
    return ImageChops.add(image, Image.fromarray(noise).convert("RGB"), offset=-settings.noise)


def photograph_sheet(
    sheet: Sheet, rng: Random, settings: CameraSettings, subject: Box | None = None
) -> Scene:
    """Return a photo of `sheet` that contains the box `subject`, by default all its grids."""
    projection = Projection(
        rng,
        settings,
        subject or compute_bounding_box(point for grid in sheet.grids for point in grid.corners),
    )
    lit = _apply_lighting(
        _warp_image(sheet.image, projection, settings.background), rng, projection
    )
    image = _apply_blur_and_noise(_apply_reflection(lit, sheet, projection), rng, settings)
    grids = [
        grid.transform(
            lambda points: [
                (point.real, point.imag)
                for point in projection.sheet_to_image(_to_complex_points(points))
            ]
        )
        for grid in sheet.grids
    ]
    return Scene(image, grids)
