# Installing, and the Debian package.

.PHONY: install uninstall deb

PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib
ZSHDIR ?= $(PREFIX)/share/zsh/site-functions
PYTHONDIR ?= $(or $(shell $(PYTHON) -c 'import site; \
	print(*site.getsitepackages(), site.getusersitepackages())' 2>/dev/null | tr ' ' '\n' \
	| grep -m 1 '^$(PREFIX)/lib'),$(PREFIX)/lib/python3/dist-packages)
PYTHON_DESTINATION = $(DESTDIR)$(PYTHONDIR)/ninesight
DESTINATION := $(DESTDIR)$(PREFIX)
LIB_DESTINATION := $(DESTDIR)$(LIBDIR)
MAN_PAGE := $(DESTINATION)/share/man/man1/ninesight.1
BASH_COMPLETION := $(DESTINATION)/share/bash-completion/completions/ninesight
ZSH_COMPLETION := $(DESTDIR)$(ZSHDIR)/_ninesight
install_stdin = install -D -m 644 /dev/stdin "$(1)"
refresh_linker = [ -n "$(DESTDIR)" ] || [ "$$(id -u)" != 0 ] || ldconfig

$(OUT)/manual: $(call objects,src/apps/cli/manual.c) $(INTERNALS)
	$(LINK) $^ $(LIBS) -o $@

$(OUT)/manual.%: $(OUT)/manual
	$< $* >$@

all: $(OUT)/manual.man $(OUT)/manual.bash $(OUT)/manual.zsh

install: all
	install -D $(OUT)/ninesight "$(DESTINATION)/bin/ninesight"
	install -D -m 644 include/ninesight.h "$(DESTINATION)/include/ninesight.h"
	install -D -m 644 $(OUT)/libninesight.a "$(LIB_DESTINATION)/libninesight.a"
	install -m 644 $(OUT)/$(SONAME) "$(LIB_DESTINATION)/libninesight.so.$(VERSION)"
	ln -sf libninesight.so.$(VERSION) "$(LIB_DESTINATION)/$(SONAME)"
	ln -sf $(SONAME) "$(LIB_DESTINATION)/libninesight.so"
	printf '%s\n' 'libdir=$(LIBDIR)' 'Name: ninesight' 'Description: $(SUMMARY)' \
	'Version: $(VERSION)' 'Cflags: -I$(PREFIX)/include' 'Libs: -L$${libdir} -lninesight' \
	'Libs.private: $(LIBS) -pthread' | $(call install_stdin,$(LIB_DESTINATION)/pkgconfig/ninesight.pc)
	install -D -m 644 -t "$(PYTHON_DESTINATION)" $(addprefix src/apps/python/ninesight/,*.py py.typed)
	ln -sfr "$(LIB_DESTINATION)/$(SONAME)" "$(PYTHON_DESTINATION)/$(SONAME)"
	sed -e 's|@VERSION@|$(VERSION)|; s|@PREFIX@|$(PREFIX)|' -e '/@COMMANDS@/{r $(OUT)/manual.man' \
	-e 'd}' docs/ninesight.1.in | $(call install_stdin,$(MAN_PAGE))
	install -D -m 644 $(OUT)/manual.bash "$(BASH_COMPLETION)"
	install -D -m 644 $(OUT)/manual.zsh "$(ZSH_COMPLETION)"
	install -D -m 644 -t "$(DESTINATION)/share/doc/ninesight" LICENSE docs/*.md
	install -m 644 models/README.md "$(DESTINATION)/share/doc/ninesight/models.md"
	$(refresh_linker)

uninstall:
	rm -f "$(DESTINATION)/bin/ninesight" "$(DESTINATION)/include/ninesight.h" "$(LIB_DESTINATION)"/libninesight.* \
	"$(LIB_DESTINATION)/pkgconfig/ninesight.pc" "$(MAN_PAGE)" "$(BASH_COMPLETION)" "$(ZSH_COMPLETION)"
	rm -rf "$(DESTINATION)/share/doc/ninesight" "$(PYTHON_DESTINATION)"
	$(refresh_linker)

# dpkg-shlibdeps finds the linked libraries; those loaded on first use are looked up by file.
DEB := build/deb/debian/ninesight
DEB_PYTHONDIR := /usr/lib/python3/dist-packages
find_package = $$(dpkg -S "$$(realpath "$$($(CC) -print-file-name=lib$(1).so)")" | cut -d: -f1)

deb: all
	$(call install_packages,dpkg-dev)
	rm -rf build/deb build/ninesight_*.deb
	$(MAKE) install DESTDIR=$(DEB) PREFIX=/usr LIBDIR=/usr/lib/$$($(CC) -print-multiarch) \
	ZSHDIR=/usr/share/zsh/vendor-completions PYTHONDIR=$(DEB_PYTHONDIR)
	strip --strip-unneeded $(DEB)/usr/bin/ninesight $(DEB)/usr/lib/*/libninesight.so.$(VERSION)
	strip --strip-debug $(DEB)/usr/lib/*/libninesight.a
	gzip -9n $(DEB)/usr/share/man/man1/ninesight.1
	mv $(DEB)/usr/share/doc/ninesight/LICENSE $(DEB)/usr/share/doc/ninesight/copyright
	echo 'activate-noawait ldconfig' | $(call install_stdin,$(DEB)/DEBIAN/triggers)
	printf '%s\n' '#!/bin/sh' 'set -e' 'rm -rf $(DEB_PYTHONDIR)/ninesight/__pycache__' \
	| install /dev/stdin $(DEB)/DEBIAN/prerm
	echo 'Source: ninesight' >build/deb/debian/control
	loaded=$$(printf ', %s' $(foreach name,$(LAZY),$(call find_package,$(name)))) && \
	linked=$$(cd build/deb && dpkg-shlibdeps -O debian/ninesight/usr/bin/ninesight) && \
	printf '%s\n' 'Package: ninesight' 'Version: $(VERSION)' 'Section: games' 'Priority: optional' \
	"Architecture: $$(dpkg --print-architecture)" 'Maintainer: The ninesight project' \
	"Installed-Size: $$(du -sk $(DEB) | cut -f1)" \
	"Depends: $${linked#*=}, libgomp1, poppler-utils$$loaded" \
	"Recommends: tesseract-ocr-eng, $(call find_package,heif), $(HEIC_DECODER)" 'Suggests: python3' \
	'Description: $(SUMMARY)' ' The program, its C library and header, and the Python package.' >$(DEB)/DEBIAN/control
	dpkg-deb --root-owner-group --build $(DEB) build
