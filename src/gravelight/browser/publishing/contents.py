"""Which files go into a page, by their paths there."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from fnmatch import translate
from importlib.metadata import entry_points, version
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import gravelight
from gravelight.engine.registry import USUAL_SYSTEM

STANDARD_LIBRARY, PACKAGES = "/lib/python/", "/app/"


def _any_of(patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(map(translate, patterns.split())))


# tests/chromium/ imports, in a page, every module of ours that is left. Of anyascii's tables, these
# are the Chinese, Japanese and Korean ones: it is asked only about Latin letters.
_LEFT_OUT = _any_of("""
    __hello__.py __phello__/* _pydatetime.py _pyio.py _pyrepl/* antigravity.py argparse.py bdb.py
    cProfile.py cmd.py compileall.py doctest.py email/mime/* encodings/* ftplib.py http/* imaplib.py
    mailbox.py modulefinder.py multiprocessing/* optparse.py pdb.py pickletools.py plistlib.py
    poplib.py profile.py pstats.py pyclbr.py pydoc.py smtplib.py socketserver.py sqlite3/*
    tabnanny.py tarfile.py this.py timeit.py tomllib/* trace.py unittest/* urllib/request.py wave.py
    wsgiref/* xml/* xmlrpc/* zipapp.py asyncio/proactor_events.py asyncio/windows_*
    concurrent/interpreters/* importlib/_bootstrap* logging/config.py logging/handlers.py

    *.dist-info/* *.pyi */py.typed */__main__.py
    anyascii/_data/0[3-9b-d]? anyascii/_data/0a[c-f] anyascii/_data/[23]??
    pydantic/experimental/* pydantic/mypy.py pydantic/v1/* pygments/cmdline.py pygments/sphinxext.py
    pygments/formatters/* pygments/lexers/* pygments/styles/* rich/_unicode_data/unicode*
    rich/_win*.py textual/demo/* textual/drivers/[lw]* textual/tree-sitter/*

    gravelight/adventures/* gravelight/authoring/* gravelight/browser/*
    gravelight/cli/* gravelight/plain/* gravelight/testing/* gravelight/*/data/starter/*
""")
_KEPT_EVEN_SO = _any_of("""
    encodings/__init__.py encodings/aliases.py encodings/ascii.py encodings/cp437.py
    encodings/idna.py encodings/latin_1.py encodings/punycode.py encodings/utf_*.py
    encodings/*unicode_escape.py
    pygments/*/__init__.py pygments/*/_mapping.py rich/_unicode_data/unicode17*
    gravelight/browser/__init__.py gravelight/browser/in_page/*.py
""")
_FOR_NEW_CASES = _any_of("""
    gravelight/cases/*.py gravelight/authoring/__init__.py gravelight/authoring/check/*.py
    gravelight/authoring/explore/__init__.py gravelight/authoring/explore/budget.py
    gravelight/authoring/explore/results.py
""")
_CASE_DATA = "gravelight/cases/data/"  # only in the whole game
# These stay as source, which is a third of the size. One that is imported only takes longer.
_SELDOM_IMPORTED = _any_of("""
    _ast_unparse.py _markupbase.py _pylong.py _strptime.py calendar.py code.py configparser.py
    concurrent/futures/[ipt]* csv.py ctypes/* email/_header_value_parser.py email/contentmanager.py
    email/generator.py email/headerregistry.py filecmp.py fileinput.py gettext.py gzip.py html/*
    netrc.py pprint.py pyodide/console.py runpy.py shelve.py statistics.py stringprep.py symtable.py
    tracemalloc.py urllib/robotparser.py

    annotated_types/test_cases.py linkify_it/* markdown_it/* mdit_py_plugins/* mdurl/* pygments/*
    platformdirs/android.py platformdirs/ios.py platformdirs/macos.py platformdirs/windows.py
    pydantic/color.py pydantic/deprecated/* pydantic/networks.py tomlkit/*
    rich/_emoji_codes.py rich/_inspect.py rich/_spinners.py rich/layout.py rich/live*.py
    rich/logging.py rich/markdown.py rich/progress*.py rich/prompt.py rich/syntax.py
    rich/traceback.py textual/_markup_playground.py textual/_text_area_theme.py textual/document/*
    textual/highlight.py textual/widgets/_collapsible.py textual/widgets/_data_table.py
    textual/widgets/_footer.py textual/widgets/_header.py textual/widgets/_list_*
    textual/widgets/*_log.py textual/widgets/_markdown* textual/widgets/_masked_input.py
    textual/widgets/_progress_bar.py textual/widgets/_radio_* textual/widgets/_selection_list.py
    textual/widgets/_tab* textual/widgets/_text_area.py
""")
_A_LICENCE = re.compile(r"\.dist-info/(licenses/.+|(LICEN[CS]E|COPYING|NOTICE)[^/]*)(?<!/)$")


def _is_wanted(path: str) -> bool:
    return not path.endswith("/") and (bool(_KEPT_EVEN_SO.match(path)) or not _LEFT_OUT.match(path))


def standard_library(archive: bytes) -> dict[str, bytes]:
    return _from_zips(STANDARD_LIBRARY, [ZipFile(BytesIO(archive))])


def packages(wheels: Iterable[ZipFile]) -> dict[str, bytes]:
    return _from_zips(PACKAGES, wheels)


def _from_zips(folder: str, zips: Iterable[ZipFile]) -> dict[str, bytes]:
    return {
        folder + name: each.read(name)
        for each in zips
        for name in each.namelist()
        if _is_wanted(name)
    }


def licence_of(wheel: ZipFile) -> str:
    texts = (wheel.read(name) for name in wheel.namelist() if _A_LICENCE.search(name))
    return "\n\n".join(each.decode(errors="replace") for each in texts)


def own_systems() -> Mapping[str, str]:
    """Return the entry points of the rule systems that are part of Gravelight."""
    found = entry_points(group="gravelight.systems")
    return {each.name: each.value for each in found if each.value.startswith("gravelight.")}


def program(played: Collection[str] | None) -> dict[str, bytes]:
    """Return Gravelight's own files, for stories of some rule systems or else the whole game."""
    systems = dict(sorted(own_systems().items()))
    unwanted = set() if played is None else systems.keys() - {*played, USUAL_SYSTEM}
    listed = "".join(f"{k} = {value}\n" for k, value in systems.items() if k not in unwanted)
    about = f"{PACKAGES}gravelight-{version('gravelight')}.dist-info"
    files = {
        f"{about}/METADATA": f"Name: gravelight\nVersion: {version('gravelight')}\n".encode(),
        f"{about}/entry_points.txt": f"[gravelight.systems]\n{listed}".encode(),
    }
    left_out = () if played is None else (_CASE_DATA, *_folders_of(unwanted))
    for name, path in _own_files():
        if (_is_wanted(name) or _FOR_NEW_CASES.match(name)) and not name.startswith(left_out):
            files[PACKAGES + name] = path.read_bytes()
    return files


def _folders_of(systems: Iterable[str]) -> tuple[str, ...]:
    return tuple(f"gravelight/systems/{name}/" for name in systems)


def form_of(unplayed: Iterable[str], path: str) -> str:
    """Return what compiler.py is to make of a module, where some rule systems are not played."""
    name = path.removeprefix(PACKAGES).removeprefix(STANDARD_LIBRARY)
    is_seldom = _SELDOM_IMPORTED.match(name) or _FOR_NEW_CASES.match(name)
    if is_seldom or name.startswith(_folders_of(unplayed)):
        return "bare"
    return "ours" if name.startswith("gravelight/") else "library"


def _own_files() -> Iterator[tuple[str, Path]]:
    package = Path(gravelight.__file__).parent
    for path in sorted(package.rglob("*")):
        if path.is_file() and path.parent.name != "__pycache__":
            yield path.relative_to(package.parent).as_posix(), path
