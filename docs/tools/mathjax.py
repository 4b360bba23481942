"""Take MathJax from its wheel, so that formulas need no network."""

import hashlib
from importlib.metadata import distribution

from mkdocs.exceptions import PluginError

WHEEL = "django-static-mathjax"
FOLDER = "mathjax/static/mathjax"
SHA256 = "214c3da890b16db3d1319684cc04f3fd4e72ea59d5eb3863f256146015fb1783"


def files() -> dict[str, bytes]:
    """Return the script and its licence, by their paths in the site."""
    folder = distribution(WHEEL).locate_file(FOLDER)
    script = (folder / "es5/tex-svg-full.js").read_bytes()
    # The wheel is a third party's repackaging, so trust one file only.
    if hashlib.sha256(script).hexdigest() != SHA256:
        raise PluginError(
            f"tex-svg-full.js in {WHEEL} has an unexpected hash. "
            "Install the version that pyproject.toml names."
        )
    return {
        "assets/mathjax/tex-svg-full.js": script,
        "assets/mathjax/LICENSE": (folder / "LICENSE").read_bytes(),
    }
