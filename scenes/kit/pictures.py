"""Pictures as PNG files."""

import io

import pygame

from scenes.state.exports import Export


def png_bytes(picture: pygame.Surface) -> bytes:
    file = io.BytesIO()
    pygame.image.save(picture, file, "picture.png")
    return file.getvalue()


def picture_export(stem: str, picture: pygame.Surface) -> Export:
    return Export(stem, ".png", lambda: png_bytes(picture))
