"""Fuzzes each reader with Atheris. A file must play and draw, or be refused with FlipsheetError.

    PYTHONPATH=tests python fuzz/fuzz_readers.py [--seconds N] [FORMAT...]

Findings and the growing corpus stay in build/fuzz. To replay one: --inside FORMAT FILE.
"""

import argparse
import gzip
import importlib
import io
import logging
import os
import pkgutil
import re
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stderr
from pathlib import Path

import atheris

# Atheris follows only what is imported in here, and flipsheet would put most imports off.
with redirect_stderr(io.StringIO()), atheris.instrument_imports(include=["flipsheet"]):
    for part in ("formats", "images", "loading", "sources"):
        package = importlib.import_module(f"flipsheet.{part}")
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            importlib.import_module(module.name)

    import flipsheet
    from flipsheet.formats.table import FORMATS, format_named

    from support import cocos2d
    from support.samples import play_and_draw, write_samples

PROJECT = Path(__file__).resolve().parents[1]
OUTPUT = PROJECT / "build" / "fuzz"
# PVR is an image, but one that we decode ourselves.
TARGETS = [*(format.name for format in FORMATS), "pvr"]
# What a wrong number or a wrong type looks like, which bytes changed at random seldom give.
WORDS = ["-1", "0", "0.5", "1e308", "1e-300", "999999", "99999999999", "nan", "null", "true"]
WORDS += ["[]", "{}", "[0]", '""', '"a"', "..", "\\u0000", "\\ud800", "changed"]


def fuzz(target: str, options: list[str]) -> None:
    """Run libFuzzer in this process. The format is left to detection, which is fuzzed with it."""
    logging.disable()
    folder = Path(tempfile.mkdtemp(dir=OUTPUT))
    every_sample = write_samples(folder)
    samples = every_sample["cocos2d" if target == "pvr" else target]
    *others, own = samples[0]
    if target == "pvr":
        others, changed = [], own.with_suffix(".png")
        sources, seeds = samples[0], pvr_seeds()
    else:
        changed = own.with_name(f"changed{own.suffix}")
        sources = [*others, changed]
        seeds = [each[-1].read_bytes() for each in samples] + project_seeds(target, own.parent)
        if own.with_suffix(".png").exists():
            shutil.copy(own.with_suffix(".png"), changed.with_suffix(".png"))
    corpus = OUTPUT / target
    corpus.mkdir(exist_ok=True)
    for number, seed in enumerate(seeds):
        (corpus / f"seed{number}").write_bytes(seed)
    words = {word.encode() for word in WORDS}
    words |= {word for seed in seeds for word in re.findall(rb"[A-Za-z_@-]{3,30}", seed)}
    spelled = ("".join(f"\\x{byte:02x}" for byte in word) for word in sorted(words))
    (folder / "words").write_text("".join(f'"{word}"\n' for word in spelled))

    def try_one(data: bytes) -> None:
        changed.write_bytes(data)
        try:
            play_and_draw(flipsheet.load(*sources, root=folder))
        except flipsheet.FlipsheetError as error:
            str(error).encode()

    limits = ["-timeout=25", "-rss_limit_mb=1500", "-max_len=8192", "-print_final_stats=1"]
    settings = [f"-dict={folder / 'words'}", f"-artifact_prefix={OUTPUT}/{target}-", *limits]
    atheris.Setup([sys.argv[0], *settings, *options], try_one)
    atheris.Fuzz()


def project_seeds(target: str, folder: Path) -> list[bytes]:
    """The project's own files of this format, whose images are put where they will be found."""
    homes = (PROJECT / "examples" / "hero", PROJECT / "tests" / "compatibility" / "version1")
    files = [path for home in homes for path in sorted(home.iterdir()) if path.is_file()]
    for path in files:
        if not (folder / path.name).exists():
            shutil.copy(path, folder)
    format = format_named(target)
    own = [path for path in files if path.suffix in format.suffixes and not format.magic]
    return [path.read_bytes() for path in own if path.suffix != ".json"]


def pvr_seeds() -> list[bytes]:
    pixels = bytes(range(64))
    plain = [cocos2d.pvr2((4, 4), code, pixels) for code in (0x10, 0x12, 0x13)]
    plain.append(cocos2d.pvr3((4, 4), b"rgba\x08\x08\x08\x08", pixels, flags=2))
    return [*plain, cocos2d.ccz(plain[0]), gzip.compress(plain[-1])]


def run_apart(target: str, seconds: int) -> bool:
    """In a process of its own, since libFuzzer ends the one that it runs in."""
    command = [sys.executable, __file__, "--inside", target, f"-max_total_time={seconds}"]
    result = subprocess.run([*command, OUTPUT / target], capture_output=True, errors="replace")
    log = OUTPUT / f"{target}.log"
    log.write_text(result.stdout + result.stderr)
    runs = re.search(r"number_of_executed_units: (\d+)", result.stderr)
    verdict = f"FOUND SOMETHING, see {log}" if result.returncode else "nothing found"
    print(f"{target}: {int(runs[1]) if runs else 0:,} runs, {verdict}", flush=True)
    return not result.returncode


def main() -> None:
    OUTPUT.mkdir(parents=True, exist_ok=True)
    if sys.argv[1:2] == ["--inside"]:
        fuzz(sys.argv[2], sys.argv[3:])
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", metavar="FORMAT", default=TARGETS)
    parser.add_argument("--seconds", type=int, default=180, help="for each format")
    arguments = parser.parse_args()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        clean = list(pool.map(lambda each: run_apart(each, arguments.seconds), arguments.targets))
    sys.exit(not all(clean))


if __name__ == "__main__":
    main()
