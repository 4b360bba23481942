"""Every page of the real book, in Chromium."""


def test_every_page_renders_fits_and_stays_offline(site, reader):
    pages = [file.relative_to(site) for file in sorted(site.rglob("*.html"))]
    assert pages, f"nothing is built in {site}"
    faults = [
        f"{page}: {fault}"
        for page in pages
        for fault in reader.inspect(page.as_posix())
    ]
    assert not faults, "\n".join(faults)
