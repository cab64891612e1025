# The required compilers and runtimes. A version that is too old stops make with one line.

GCC_VERSION := 16
NODE_VERSION := 26
LLVM_VERSION := 22

CLANG := clang-$(LLVM_VERSION)
CLANG_FORMAT := clang-format-$(LLVM_VERSION)
CLANG_TIDY := clang-tidy-$(LLVM_VERSION)

# Debian's gcc-16 package does not provide `cc`, which may be absent or an older GCC.
ifeq ($(origin CC),default)
CC := $(if $(shell command -v gcc-$(GCC_VERSION)),gcc-$(GCC_VERSION),cc)
endif

# The fuzzers are built with $(CLANG), which reports itself as GCC 4.
ifneq ($(filter-out clean uninstall,$(or $(MAKECMDGOALS),all)),)
COMPILER_CHECK := __GNUC__ >= $(GCC_VERSION) || __clang_major__ >= $(LLVM_VERSION)
ifneq ($(shell printf '\043if $(COMPILER_CHECK)\nok\n\043endif\n' | $(CC) -E -P - 2>/dev/null | tr -d ' \n'),ok)
$(error ninesight requires GCC $(GCC_VERSION) or later, but $(CC) is \
	$(or $(shell $(CC) -dumpversion 2>/dev/null),not installed): install it, or name it with CC=)
endif
endif

# Expand this in the recipe of a target that runs Node.js.
node_major = $(shell node -p 'parseInt(process.versions.node)' 2>/dev/null)
require_node = $(if $(shell [ 0$(node_major) -ge $(NODE_VERSION) ] && echo ok),,$(error \
	this target requires Node.js $(NODE_VERSION) or later, but node is $(or $(node_major),not installed)))
