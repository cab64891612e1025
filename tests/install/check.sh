#!/bin/sh
# Installs from a clone, by pip (a wheel, the sdist and a git URL) and from the package of `make deb`, and tests each outside the checkout.
# The package is temporarily installed on this system, which needs root or sudo.
set -eu
unset MAKEFLAGS
root=$(cd "$(dirname "$0")/../.." && pwd)
work_directory=$(mktemp -d)
sudo=$([ "$(id -u)" = 0 ] || echo sudo)
trap 'rm -rf "$work_directory"' EXIT
cd "$work_directory"
cp "$root/samples/newspaper.jpg" photo.jpg
python=${PYTHON:-/usr/bin/python3}

# Prints the first example in the language $1 of the page $2.
extract_example() {
    sed -n "/^\`\`\`$1\$/,\$p" "$root/docs/$2" | sed '1d; /^[`]/,$d'
}
extract_example c c-api.md >example.c
extract_example python python.md >example.py
solution=$("$root/build/ninesight" solve --line photo.jpg)

# $1 is the interpreter.
check_python() {
    "$1" example.py >printed
    grep -qx "$solution" printed
    rm solved.jpg
    "$1" -c 'import importlib.resources as r; assert (r.files("ninesight") / "py.typed").is_file()'
}

# Installs $2 into a new environment, $1, with no index.
pip_install() {
    "$python" -m venv --system-site-packages --without-pip "$1"
    "$1/bin/python" -m pip install -q --no-index --no-build-isolation --ignore-installed \
        --no-cache-dir --root-user-action=ignore "$2"
}

# $1 is the prefix.
check_installation() {
    "$1/bin/ninesight" solve --line photo.jpg -o solved.jpg | grep -Ex '[1-9]{81}' | grep -qx "$solution"
    # shellcheck disable=SC2046
    cc -Wall -Wextra -Werror example.c $(pkg-config --cflags --libs ninesight) -o example
    ./example photo.jpg drawn.png | grep -q "$solution"
    # shellcheck disable=SC2046
    cc example.c $(pkg-config --cflags --libs --static ninesight |
        sed 's/-lninesight/-l:libninesight.a/') -o static-example
    ./static-example photo.jpg drawn.png | grep -q "$solution"
    rm solved.jpg drawn.png
    library=$(pkg-config --variable=libdir ninesight)/libninesight.so
    nm -D --defined-only "$library" >symbols
    grep -q nine_reader_new symbols
    if grep -v ' nine_' symbols; then exit 1; fi
    bash -n "$1/share/bash-completion/completions/ninesight"
    zsh -n "$1"/share/zsh/*/_ninesight
}

echo "From a clone"
git clone -q "file://$root" clone
# Reuse the checkout's objects to save compiling. A file that was not committed still fails the build.
mkdir clone/build
cp "$root/build/sonames.h" clone/build
cp -r "$root/build/obj" "$root/build/generated" clone/build
find clone/build -exec touch -r clone/build/sonames.h {} +
git -C "$root" diff -z --name-only --diff-filter=M HEAD | (cd clone && xargs -0r touch)
make -s -C clone -j"$(nproc)" install PREFIX="$work_directory/prefix"
(cd clone && "$python" -m build --no-isolation --sdist --wheel --outdir ../dist >../build.log)
mv clone moved
pip_install from-wheel dist/*.whl
check_python from-wheel/bin/python
(
    export PYTHONPATH="$work_directory/prefix/lib/python3/dist-packages"
    check_python "$python"
)
(
    export PKG_CONFIG_PATH="$work_directory/prefix/lib/pkgconfig" LD_LIBRARY_PATH="$work_directory/prefix/lib"
    check_installation "$work_directory/prefix"
)
grep -q '^\.SS "solve' prefix/share/man/man1/ninesight.1
make -s -C moved uninstall PREFIX="$work_directory/prefix"
if find prefix ! -type d | grep .; then exit 1; fi

echo "From the sdist and a git URL"
# Each compiles the library from its own sources, which is quickest without optimization.
printf '#!/bin/sh\nexec cc "$@" -O0 -g0\n' | install /dev/stdin unoptimized-cc
(
    export CC="$work_directory/unoptimized-cc"
    pip_install from-sdist dist/*.tar.gz
    pip_install from-git "git+file://$root"
)
check_python from-sdist/bin/python
check_python from-git/bin/python

echo "From the package"
apt="$sudo env DEBIAN_FRONTEND=noninteractive apt-get -qq -y -o DPkg::Lock::Timeout=300"
$apt install --reinstall --no-install-recommends "$root"/build/ninesight_*.deb >/dev/null
trap '$apt remove ninesight >/dev/null; rm -rf "$work_directory"' EXIT
check_installation /usr
check_python "$python"

echo "By pip, beside the package"
git clone -q "file://$root" clone
pip_install thin ./clone
[ ! -e clone/build/obj ]
check_python thin/bin/python
thin/bin/python -c 'import ninesight; assert "/thin/" in ninesight.__file__'
