"""The files that let a browser run the package: a zip of it, and Pyodide.

`python -m docs.tools.runtime` fetches Pyodide with npm. From then on every
build holds a copy, and its pages need no network.
"""

import hashlib
import io
import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from pathlib import Path

VERSION = "314.0.8"
CDN = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"
SHA256 = "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
FOLDER = "assets/live"
COPY = f"pyodide-{VERSION}"
NEEDED = (
    "package.json",  # names the version, the licence and the source
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)
HELPERS = ("__init__.py", "bridge.py", "notebook.py")


def files(root: Path) -> dict[str, bytes]:
    """Return what the worker loads, by its path in the site."""
    places = {"local": f"{COPY}/", "remote": CDN}
    found = {
        "runtime.json": json.dumps(places).encode(),
        "package.zip": zipped(root),
    }
    if is_fetched(root):
        for name in NEEDED:
            found[f"{COPY}/{name}"] = (cache(root) / name).read_bytes()
    return {f"{FOLDER}/{name}": content for name, content in found.items()}


def zipped(root: Path) -> bytes:
    """Return the package and its bridge. The same files give the same zip."""
    paths = [root / "docs/tools" / name for name in HELPERS]
    paths += sorted((root / "reference").rglob("*"))
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path in paths:
            if path.suffix in (".py", ".csv"):
                entry = zipfile.ZipInfo(path.relative_to(root).as_posix())
                archive.writestr(
                    entry, path.read_bytes(), zipfile.ZIP_DEFLATED
                )
    return buffer.getvalue()


def cache(root: Path) -> Path:
    """Return the folder in which a project keeps its copy of Pyodide."""
    return root / ".cache" / COPY


def is_fetched(root: Path) -> bool:
    """Say whether the project has a whole copy."""
    return all((cache(root) / name).is_file() for name in NEEDED)


def fetch(root: Path) -> Path:
    """Fetch the npm package unless it is here, and return its folder."""
    if not is_fetched(root):
        cache(root).mkdir(parents=True, exist_ok=True)
        with tarfile.open(fileobj=io.BytesIO(_download())) as archive:
            for name in NEEDED:
                content = archive.extractfile(f"package/{name}").read()
                (cache(root) / name).write_bytes(content)
    return cache(root)


def _download() -> bytes:
    npm = shutil.which("npm")
    if npm is None:
        sys.exit("Fetching Pyodide needs npm. Install it and try again.")
    with tempfile.TemporaryDirectory() as folder:
        command = [npm, "pack", "--loglevel=error", f"pyodide@{VERSION}"]
        if subprocess.run(command, cwd=folder).returncode:
            sys.exit("npm could not fetch Pyodide. Its reason is above.")
        content = Path(folder, f"{COPY}.tgz").read_bytes()
    if hashlib.sha256(content).hexdigest() != SHA256:
        sys.exit(f"{COPY}.tgz has an unexpected hash, so it was not kept.")
    return content


if __name__ == "__main__":
    print("Pyodide is in", fetch(Path(__file__).resolve().parents[2]))
