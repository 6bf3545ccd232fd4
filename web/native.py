"""Compiles the two libraries that have no wheel for the browser: cffi, and pygame-ce with SDL inside it.

The page itself supplies the window, input and sound, so SDL is built with no drivers but its dummy ones.
"""

import re
import runpy
import shutil
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from sources import (
    DEBIAN_SOURCES,
    EMSCRIPTEN,
    PYODIDE,
    PYTHON,
    PYTHON_SOURCES,
    BuildError,
    cached,
    debian_source,
    digest,
    host_python,
    pyodide,
    python_source,
    run,
    with_emscripten,
)

_EXCEPTIONS = ["-fwasm-exceptions", "-sSUPPORT_LONGJMP=wasm"]  # as Pyodide has them
_COMPILE = ["-O2", "-w", "-fPIC", "-msimd128", "-sUSE_SDL=0", "-Wno-incompatible-function-pointer-types"]
_LINK = ["-O1", "-Wno-version-check", "-sSIDE_MODULE=1", *_EXCEPTIONS]  # conda-forge's optimizer is too old for -O2

Edits = Mapping[str, Sequence[tuple[str, str]]]  # for each file, patterns and what replaces them

_SDL_EDITS: Edits = {
    "include/SDL_config_emscripten.h": [
        (r"#define SDL_(VIDEO_DRIVER|JOYSTICK|FILESYSTEM)_EMSCRIPTEN", r"#define SDL_\1_DUMMY"),
        (r"#define SDL_(AUDIO_DRIVER_EMSCRIPTEN|POWER_EMSCRIPTEN|VIDEO_OPENGL\w*|VIDEO_RENDER_OGL\w*) 1", ""),
    ]
}
_SDL_FOLDERS = (
    ". atomic audio audio/disk audio/dummy cpuinfo events file filesystem/dummy haptic haptic/dummy hidapi joystick "
    "joystick/dummy libm loadso/dlopen locale locale/dummy misc misc/dummy power render render/software sensor "
    "sensor/dummy stdlib thread thread/generic timer timer/unix video video/dummy video/yuv2rgb"
)
# pygame leaves its vector code and its reading of file objects out of a browser build. Both work there.
_AS_ON_THE_DESKTOP = (r"__EMSCRIPTEN__", "PG_NEVER_DEFINED")
_HAS_SSE2 = (r"SDL_HasSSE2\(\)", "1")
_PYGAME_EDITS: Edits = {
    "src_c/alphablit.c": [_AS_ON_THE_DESKTOP],
    "src_c/rwobject.c": [_AS_ON_THE_DESKTOP],
    "src_c/simd_shared.h": [_HAS_SSE2],
}
_FREETYPE_FILES = (
    "base/ftsystem base/ftinit base/ftdebug base/ftbase base/ftbbox base/ftglyph base/ftbitmap base/ftstroke "
    "base/ftsynth base/ftmm autofit/autofit truetype/truetype psnames/psnames sfnt/sfnt smooth/smooth raster/raster "
    "gzip/ftgzip cache/ftcache cff/cff psaux/psaux pshinter/pshinter"
)
_FREETYPE_MODULES = """
FT_USE_MODULE(FT_Module_Class, autofit_module_class)
FT_USE_MODULE(FT_Driver_ClassRec, tt_driver_class)
FT_USE_MODULE(FT_Driver_ClassRec, cff_driver_class)
FT_USE_MODULE(FT_Module_Class, psaux_module_class)
FT_USE_MODULE(FT_Module_Class, pshinter_module_class)
FT_USE_MODULE(FT_Module_Class, psnames_module_class)
FT_USE_MODULE(FT_Module_Class, sfnt_module_class)
FT_USE_MODULE(FT_Renderer_Class, ft_smooth_renderer_class)
FT_USE_MODULE(FT_Renderer_Class, ft_raster1_renderer_class)
"""
# libffi is inside Pyodide. These describe its WebAssembly port, which is newer than Debian's source.
_FFI_SETTINGS = {
    "VERSION": DEBIAN_SOURCES["libffi"][0],
    "TARGET": "wasm32",
    "HAVE_LONG_DOUBLE": "1",
    "HAVE_LONG_DOUBLE_VARIANT": "0",
    "FFI_EXEC_TRAMPOLINE_TABLE": "0",
}
_FFI_TARGET = """#pragma once
typedef unsigned long ffi_arg;
typedef signed long ffi_sarg;
typedef void (*ffi_fp)(void);
typedef enum ffi_abi {
    FFI_FIRST_ABI = 0, FFI_WASM32, FFI_WASM32_EMSCRIPTEN, FFI_LAST_ABI, FFI_DEFAULT_ABI = FFI_WASM32_EMSCRIPTEN
} ffi_abi;
#define FFI_CLOSURES 1
#define FFI_TRAMPOLINE_SIZE 4
#define FFI_TARGET_SPECIFIC_VARIADIC 1
#define FFI_EXTRA_CIF_FIELDS unsigned int nfixedargs
"""


def _headers() -> Path:
    """Python's headers under Pyodide's own configuration, libffi's, and the list of FreeType's modules."""

    def write(folder: Path) -> None:
        shutil.copytree(host_python().parent.parent / "include" / f"python{PYTHON}", folder, dirs_exist_ok=True)
        with zipfile.ZipFile(pyodide() / "python_stdlib.zip") as library:
            table = library.extract("_sysconfigdata__emscripten_wasm32-emscripten.py", folder)
        values = runpy.run_path(table)["build_time_vars"] | {"_GNU_SOURCE": 1}
        names = sorted(set(re.findall(r"#\s*(?:define|undef) (\w+)", (folder / "pyconfig.h").read_text())))
        lines = [f"#define {name} {value}\n" for name in names if isinstance(value := values.get(name), int) and value]
        (folder / "pyconfig.h").write_text("".join(["#pragma once\n", *lines]))
        template = (debian_source("libffi") / "include" / "ffi.h.in").read_text()
        (folder / "ffi.h").write_text(re.sub(r"@(\w+)@", lambda name: _FFI_SETTINGS.get(name[1], name[0]), template))
        (folder / "ffitarget.h").write_text(_FFI_TARGET)
        (folder / "freetype_modules.h").write_text(_FREETYPE_MODULES)

    return cached(f"headers-{digest(PYODIDE, _FFI_SETTINGS, _FFI_TARGET, _FREETYPE_MODULES)}", write)


def _edited(source: Path, edits: Edits) -> Path:
    def write(folder: Path) -> None:
        shutil.copytree(source, folder, symlinks=True, dirs_exist_ok=True)
        for name, changes in edits.items():
            text = (folder / name).read_text()
            for pattern, replacement in changes:
                text, count = re.subn(pattern, replacement, text)
                if not count:
                    raise BuildError(f"{name} no longer holds {pattern}.")
            (folder / name).write_text(text)

    return cached(f"{source.name}-{digest(edits)}", write)


def _compiled(name: str, files: Iterable[Path], *flags: str) -> Path:
    """One object file for a whole library."""
    arguments = [*_COMPILE, *flags, *map(str, sorted(files))]

    def build(folder: Path) -> None:
        run("emcc", "-r", "-Wno-version-check", *arguments, "-o", folder / "all.o", env=with_emscripten())

    return cached(f"compiled-{name}-{digest(EMSCRIPTEN, arguments)}", build) / "all.o"


def _linked(name: str, objects: Sequence[Path]) -> Path:
    def link(folder: Path) -> None:
        run("emcc", *_LINK, *objects, "-o", folder / name, env=with_emscripten())

    return cached(f"linked-{name}-{digest(_LINK, objects)}", link) / name


def cffi_backend() -> Path:
    source = python_source("cffi") / "src" / "c" / "_cffi_backend.c"
    compiled = _compiled("cffi", [source], *_EXCEPTIONS, f"-I{_headers()}", "-DFFI_BUILDING=1")
    return _linked("_cffi_backend.so", [compiled])


def _cython_parts(pygame: Path) -> list[Path]:
    def translate(folder: Path) -> None:
        for name in ("audio", "mixer", "sdl2", "video"):
            source = pygame / "src_c" / "cython" / "pygame" / "_sdl2" / f"{name}.pyx"
            run(host_python(), "-m", "cython", "-3", "-I", source.parents[2], source, "-o", folder / f"{name}.c")

    return list(cached(f"cython-{pygame.name}", translate).glob("*.c"))


def pygame_base() -> Path:
    sdl = _edited(debian_source("libsdl2"), _SDL_EDITS)
    image, mixer, ttf = (debian_source(f"libsdl2-{name}") for name in ("image", "mixer", "ttf"))
    freetype, harfbuzz = debian_source("freetype"), debian_source("harfbuzz") / "src"
    folders = (sdl / "include", freetype / "include", image, mixer / "include", ttf, harfbuzz, _headers())
    includes = [f"-I{folder}" for folder in folders]
    common = *_EXCEPTIONS, *includes

    pygame = _edited(python_source("pygame-ce"), _PYGAME_EDITS) / "src_c"
    major, minor, patch = PYTHON_SOURCES["pygame-ce"][0].split(".")
    pygame_flags = (
        *common,
        *(f"-I{folder}" for folder in (pygame, pygame / "include", pygame / "_sdl2")),
        *("-DBUILD_STATIC=1", "-DNDEBUG", '-DPG_VERSION_TAG=""'),
        *(f"-DPG_MAJOR_VERSION={major}", f"-DPG_MINOR_VERSION={minor}", f"-DPG_PATCH_VERSION={patch}"),
    )
    pygame_files = ("base.c", "bitmask.c", "rotozoom.c", "SDL_gfx/SDL_gfxPrimitives.c")
    sdl_files = [file for folder in _SDL_FOLDERS.split() for file in (sdl / "src" / folder).glob("*.c")]
    objects = [
        _compiled("pygame", (pygame / name for name in pygame_files), *pygame_flags, "-msse2"),
        _compiled("sdl", sdl_files, *common, "-fwrapv-pointer"),
        _compiled("pygame-cython", _cython_parts(python_source("pygame-ce")), *pygame_flags, "-O1"),
        _compiled(
            "freetype",
            (freetype / "src" / f"{name}.c" for name in _FREETYPE_FILES.split()),
            *common,
            *("-DFT2_BUILD_LIBRARY", '-DFT_CONFIG_MODULES_H="freetype_modules.h"'),
        ),
        _compiled(
            "image",
            image.glob("IMG*.c"),
            *common,
            *("-DLOAD_BMP", "-DLOAD_PNG", "-DLOAD_SVG", "-DUSE_STBIMAGE"),
            *("-DSDL_IMAGE_SAVE_PNG=1", "-DSDL_IMAGE_SAVE_JPG=0"),
        ),
        _compiled(
            "mixer",
            [*mixer.glob("src/*.c"), *mixer.glob("src/codecs/*.c")],
            *common,
            *(f"-I{mixer}/src", f"-I{mixer}/src/codecs", "-O1"),
        ),
        _compiled("ttf", [ttf / "SDL_ttf.c"], *common, "-DTTF_USE_HARFBUZZ=1"),
        _compiled(
            "harfbuzz",
            [harfbuzz / "harfbuzz.cc"],
            *includes,
            *("-Os", "-DHAVE_FREETYPE", "-DHB_TINY", "-DHB_NO_PRAGMA_GCC_DIAGNOSTIC_ERROR"),
            *("-fno-exceptions", "-fno-rtti"),
        ),
    ]
    return _linked("base.so", objects)
