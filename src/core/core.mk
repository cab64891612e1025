# Compiler flags for src/core. It may use only C and libc, so it gets neither _GNU_SOURCE nor sonames.h.

CORE_PLATFORM := -D_XOPEN_SOURCE=700

$(OUT)/obj/src/core/%.o: PLATFORM = $(CORE_PLATFORM)
tidy/src/core/%: PLATFORM = $(CORE_PLATFORM)
$(foreach part,geometry detection recognition inference pipeline solver page_text,$(OUT)/obj/src/core/$(part)/%.o): COMPILE += -O3 -fno-math-errno
