# What .ci/run and .ci/release share. It moves to the project's root, and makes a scratch folder.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Runs a command under a heading, and says how long it took.
step() {
    printf '\n== %s\n' "$*"
    local started=$SECONDS
    "$@"
    printf -- '-- %d s, and %d s in all\n' $((SECONDS - started)) $SECONDS
}

# Makes a virtual environment in the scratch folder, and puts it first on the PATH.
enter_venv() {
    "${PYTHON:-python3}" -m venv "$scratch/venv"
    PATH="$scratch/venv/bin:$scratch/venv/Scripts:$PATH"
    export PIP_DISABLE_PIP_VERSION_CHECK=1
}

# Builds the wheel with these options of maturin, and installs it with the tools that check it.
install_wheel() {
    python -m pip install --quiet maturin
    maturin build --out "$scratch/dist" "$@"
    local wheel
    wheel=$(echo "$scratch"/dist/*.whl)
    if command -v cygpath >/dev/null; then
        wheel=$(cygpath --mixed "$wheel")
    fi
    python -m pip install --quiet "${wheel}[dev]"
}
