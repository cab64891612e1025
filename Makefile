# make            the program and the libraries, in build/
# make demo       installs missing packages, builds, and solves a sample
# make test       installs missing packages, builds, and runs the tests
# docs/development.md describes the other targets.

# Debian's own Python sees the modules of Debian's packages.
PYTHON ?= /usr/bin/python3
DATA ?= ../shared/data
SUMMARY := Reads, checks and solves Sudoku from photos, books and text
VERSION := $(shell sed -n 's/^.define NINE_VERSION "\(.*\)"/\1/p' include/ninesight.h)
SONAME := libninesight.so.$(firstword $(subst ., ,$(VERSION)))
# The -j option for a recursive make, unless the outer make already has a job server.
ALL_CORES = $(if $(filter -j%,$(MAKEFLAGS)),,-j$$(nproc))

.PHONY: all demo clean
.SECONDARY:
.DELETE_ON_ERROR:

all:

include src/toolchain.mk            # the required compilers and runtimes
include src/packages.mk             # the Debian packages that each target needs
include src/build.mk                # the program and the libraries
include src/core/core.mk            # the flags of the portable core
include src/apps/web/app.mk         # app, app-demo
include src/install.mk              # install, uninstall, deb
include tests/tests.mk              # test, and the slower suites
include $(wildcard tests/*/*.mk)    # lint, release-tests, accuracy, bench, fuzz, test-web
include models/model.mk             # model

demo: packages
	@$(MAKE) --no-print-directory -s $(ALL_CORES) all
	$(OUT)/ninesight solve samples/newspaper.jpg -o $(OUT)/solved.jpg
	@echo "The solved image is $(OUT)/solved.jpg"

clean:
	rm -rf build
