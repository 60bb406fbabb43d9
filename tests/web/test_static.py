import mimetypes
from pathlib import Path

import httpx

from undercroft import web

STATIC = Path(web.__file__).parent / "static"
TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".png": "image/png"}


def test_every_file_has_its_type_whatever_the_windows_registry_says(request):
    samples = {path.suffix: path for path in STATIC.rglob("*.*")}
    request.addfinalizer(mimetypes.init)
    for suffix in samples:
        mimetypes.add_type("text/plain", suffix)
    server = request.getfixturevalue("server")
    with httpx.Client(base_url=f"{server.url}/static", trust_env=False) as client:
        served = {
            suffix: client.get(path.relative_to(STATIC).as_posix()).headers["content-type"]
            for suffix, path in samples.items()
        }
    assert {suffix: kind.split(";")[0] for suffix, kind in served.items()} == TYPES
