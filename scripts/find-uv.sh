# Sourced by ./run and ./check. Sets $uv, installing uv into .tools when the machine has none.
if command -v uv >/dev/null 2>&1; then
    uv=uv
else
    uv=$PWD/.tools/bin/uv
    if [ ! -x "$uv" ]; then
        python=$(command -v python3 || command -v python) || {
            echo "Undercroft needs Python 3.11 or newer: https://www.python.org/downloads/" >&2
            exit 2
        }
        echo "Installing uv into .tools ..." >&2
        if "$python" -m venv .tools >/dev/null 2>&1; then
            .tools/bin/python -m pip install --quiet uv >&2
        else
            # Debian and Ubuntu ship a Python without venv.
            rm -rf .tools
            "$python" -m pip install --quiet --target .tools uv >&2
        fi
    fi
fi
