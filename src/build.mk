# The program and the libraries.

# FLAVOUR=asan, tsan or fuzz builds with sanitizers, in a separate directory.
FLAVOUR :=
OUT := build$(FLAVOUR:%=/%)
SANITIZE_asan := -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
SANITIZE_tsan := -fsanitize=thread
SANITIZE_fuzz := $(SANITIZE_asan) -fsanitize=fuzzer-no-link

# Sanitized code compiles in half the time at -O1, and its reports need only line numbers.
CFLAGS ?= $(if $(FLAVOUR),-O1 -g1,-O2 -g)
PLATFORM = -D_GNU_SOURCE -include build/sonames.h
C_LANGUAGE := -std=c23 -Iinclude -Isrc --embed-dir=.
PREPROCESS = $(C_LANGUAGE) -Ibuild/generated $(PLATFORM) $(CPPFLAGS)
# GCC warns about each 32-byte vector that is passed by value; none crosses the public interface.
WARNINGS := -Wall -Wextra -Wno-psabi
COMPILE = $(WARNINGS) -pthread -fPIC -fno-semantic-interposition $(CFLAGS) $(SANITIZE_$(FLAVOUR))
LINK = $(CC) $(COMPILE) -Wl,--as-needed $(LDFLAGS)
MODULES := lept libjpeg libpng libtiff-4 libwebp libwebpdemux zlib
LAZY := tesseract qpdf archive microhttpd qrencode freetype
LIBS = $(shell pkg-config --libs $(MODULES)) -lgif -ldl -lm

# Each object's warnings are saved beside it, so that lint can reject them without recompiling.
KEEP_WARNINGS = 2>$(@:.o=.log); status=$$?; cat $(@:.o=.log) >&2; exit $$status
refuse_warnings = warnings=$$(cat $(1:.o=.log)) && [ -z "$$warnings" ] || { echo "$$warnings"; exit 1; }

sources = $(sort $(shell find $(1) -name '*.c'))
objects = $(patsubst %.c,$(OUT)/obj/%.o,$(1))
LIBRARY_SOURCES := $(call sources,src/core src/host src/job src/api)
SOURCES := $(LIBRARY_SOURCES) $(call sources,src/apps/cli src/apps/batch src/apps/server)
INTERNALS := $(OUT)/obj/internals.a

# Booklets embed LiberationSans-Regular.ttf, which is compiled into the library from this directory.
FONT_DIRECTORY ?= $(dir $(firstword $(wildcard /usr/share/fonts/*/LiberationSans-Regular.ttf \
	/usr/share/fonts/*/*/LiberationSans-Regular.ttf)))
$(OUT)/obj/src/host/pdf/font.o tidy/src/host/pdf/font.c: PLATFORM += --embed-dir=$(or $(FONT_DIRECTORY),.) \
	$(patsubst -I%,-isystem %,$(shell pkg-config --cflags-only-I freetype2))

all: $(OUT)/ninesight $(OUT)/libninesight.a $(OUT)/$(SONAME)

# The sonames that src/host/os/lazy.h loads at run time. They match the installed headers.
build/sonames.h: src/build.mk
	@pkg-config --exists $(MODULES) tesseract libheif libqpdf libarchive libmicrohttpd libqrencode freetype2 \
	2>/dev/null || { echo "Packages are missing: $$($(call list_missing_packages,$(BUILD_PACKAGES)))"; \
	echo "Install them with 'make packages', or install their equivalents on this system."; \
	exit 1; } >&2
	@mkdir -p $(@D)
	@for name in $(LAZY) heif; do \
	soname=$$(objdump -p "$$($(CC) -print-file-name=lib$$name.so)" | sed -n 's/ *SONAME *//p'); \
	echo "#define SONAME_$$(echo $$name | tr a-z A-Z) \"$${soname:?no lib$$name.so}\""; done >$@
	@echo '#define SONAME_GOMP "libgomp.so.1"' >>$@

# An initializer with an #embed directive for each file of the page, for src/apps/server/assets.c.
# It depends on the directory, whose time stamp changes when a file is added or removed.
PAGE_DIRECTORY := src/apps/web/page
build/generated/page_files.inc: $(PAGE_DIRECTORY) src/build.mk
	@mkdir -p $(@D)
	@printf '{"/%s", (const unsigned char[]){\n#embed "%s" suffix(, 0)\n}},\n' \
	$(foreach file,$(sort $(wildcard $</*)),$(notdir $(file)) $(file)) >$@

$(OUT)/obj/src/apps/server/assets.o tidy/src/apps/server/assets.c: build/generated/page_files.inc

$(OUT)/obj/%.o: %.c build/sonames.h
	@mkdir -p $(@D)
	$(CC) $(PREPROCESS) $(COMPILE) -MMD -MP -c $< -o $@ $(KEEP_WARNINGS)

$(INTERNALS): $(call objects,$(filter-out src/apps/cli/main.c src/apps/cli/manual.c,$(SOURCES)))
	@rm -f $@
	@$(AR) rcsT $@ $^

$(OUT)/ninesight: $(call objects,src/apps/cli/main.c) $(INTERNALS)
	$(LINK) $^ $(LIBS) -o $@

# Both libraries come from one object in which only the nine_ symbols are global.
$(OUT)/obj/ninesight.o: $(call objects,$(LIBRARY_SOURCES))
	@$(LD) -r $^ -o $@
	@objcopy --wildcard --keep-global-symbol='nine_*' $@

$(OUT)/libninesight.a: $(OUT)/obj/ninesight.o
	$(AR) rcs $@ $<

$(OUT)/$(SONAME): $(OUT)/obj/ninesight.o
	$(LINK) -shared -Wl,-soname,$(SONAME) $< $(LIBS) -o $@
	ln -sf $(SONAME) $(OUT)/libninesight.so

-include $(patsubst %.o,%.d,$(call objects,$(SOURCES)))
