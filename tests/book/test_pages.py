"""Every page of the real book, in Chromium."""

from importlib import import_module

from docs.tools.contents import PUBLIC


def test_every_page_renders_fits_and_stays_offline(site, reader):
    pages = [file.relative_to(site) for file in sorted(site.rglob("*.html"))]
    assert pages, f"nothing is built in {site}"
    faults = [
        f"{page}: {fault}"
        for page in pages
        for fault in reader.inspect(page.as_posix())
    ]
    assert not faults, "\n".join(faults)


def test_every_exported_name_is_in_the_api(site):
    pages = [p for p in site.glob("api/*.html") if p.stem in PUBLIC]
    assert pages, f"no API is built in {site}"
    missing = []
    for page in pages:
        package = import_module(f"reference.{page.stem}")
        html = page.read_text(encoding="utf-8")
        for name in getattr(package, "__all__", []):
            if f'id="{package.__name__}.{name}"' not in html:
                missing.append(f"{package.__name__}.{name}")
    assert missing == []
