"""Pack the Python module and the library into a wheel: make_wheel.py LIBRARY VERSION FOLDER"""

import base64
import hashlib
import sys
import sysconfig
import zipfile
from pathlib import Path


def record_line(name: str, data: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(data)}\n"


def main(library: str, version: str, folder: str) -> None:
    here = Path(__file__).resolve().parent
    tag = "py3-none-" + sysconfig.get_platform().replace("-", "_").replace(".", "_")
    info = f"gridcheck_core-{version}.dist-info"
    sources = sorted([*here.glob("gridcheck_core/*.py"), here / "gridcheck_core/py.typed"])
    files = {f"gridcheck_core/{path.name}": path.read_bytes() for path in sources}
    files["gridcheck_core/library.so"] = Path(library).read_bytes()
    files[f"{info}/LICENSE"] = (here.parents[1] / "LICENSE").read_bytes()
    files[f"{info}/METADATA"] = (
        f"Metadata-Version: 2.1\nName: gridcheck-core\nVersion: {version}\n"
        "Summary: A headless terminal emulator\nRequires-Python: >=3.11\n"
    ).encode()
    files[f"{info}/WHEEL"] = (
        f"Wheel-Version: 1.0\nGenerator: gridcheck\nRoot-Is-Purelib: false\nTag: {tag}\n"
    ).encode()
    record = "".join(record_line(name, data) for name, data in files.items())
    files[f"{info}/RECORD"] = f"{record}{info}/RECORD,,\n".encode()

    wheel = Path(folder, f"gridcheck_core-{version}-{tag}.whl")
    wheel.parent.mkdir(parents=True, exist_ok=True)
    partial = wheel.with_suffix(".partial")
    with zipfile.ZipFile(partial, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)  # It has no date, so that builds are repeatable.
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    print(partial.replace(wheel))


if __name__ == "__main__":
    main(*sys.argv[1:])
