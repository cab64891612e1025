# Debian and Ubuntu packages. This is the only list of them.
# src/toolchain.mk checks GCC and Node.js.
BUILD_PACKAGES := binutils libc6-dev pkg-config
BUILD_PACKAGES += libjpeg-dev libpng-dev libtiff-dev libwebp-dev libgif-dev
BUILD_PACKAGES += zlib1g-dev libheif-dev libqpdf-dev libleptonica-dev libtesseract-dev
BUILD_PACKAGES += libarchive-dev libmicrohttpd-dev libqrencode-dev libfreetype-dev fonts-liberation2
RUN_PACKAGES := poppler-utils tesseract-ocr-eng
TEST_PACKAGES := locales libcmocka-dev python3 python3-numpy python3-pil
TEST_PACKAGES += fonts-dejavu-core fonts-comic-neue fonts-humor-sans fonts-urw-base35
TEST_PACKAGES += imagemagick qpdf zip parallel python3-jsonschema python3-yaml openapi-specification
# From libheif 1.16, codecs are packages of their own. It depends on one for AVIF, but not for HEIC.
HEIC_DECODER := libheif-plugin-libde265
HEIF_ENCODERS := libheif-plugin-x265 libheif-plugin-aomenc
BENCH_PACKAGES := tesseract-ocr libjpeg-turbo-progs qqwing ffmpeg time
FUZZ_PACKAGES := $(CLANG) libclang-rt-$(LLVM_VERSION)-dev libjansson-dev
CI_PACKAGES := $(CLANG_FORMAT) $(CLANG_TIDY) flake8 mypy git dpkg-dev zsh shellcheck
CI_PACKAGES += abigail-tools libjansson-dev python3-pip python3-venv python3-setuptools python3-wheel python3-build
APP_PACKAGES := $(CLANG) lld-$(LLVM_VERSION) wasi-libc libclang-rt-$(LLVM_VERSION)-dev-wasm32 python3 tesseract-ocr-eng
WEB_PACKAGES := chromium firefox-esr webkit2gtk-driver xvfb xauth

.PHONY: packages ci-packages

# Prints the packages in $(1) that are not installed. It prints nothing on a system without dpkg.
list_missing_packages = command -v dpkg-query >/dev/null && for package in $(1); do \
	dpkg-query -W -f '$${db:Status-Status}\n' $$package 2>/dev/null | grep -qx installed \
	|| printf '%s ' $$package; done || true

define install_packages
@missing=$$($(call list_missing_packages,$(1))); [ -z "$$missing" ] && exit; \
echo "Installing $$missing"; \
apt="env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300"; \
[ "$$(id -u)" = 0 ] || apt="sudo $$apt"; \
$$apt update; $$apt install -y --no-install-recommends $$missing >/dev/null
endef

packages:
	$(call install_packages,$(BUILD_PACKAGES) $(RUN_PACKAGES) $(EXTRA_PACKAGES))
	$(call install_packages,$$(! pkg-config --atleast-version=1.16 libheif || \
	echo $(HEIC_DECODER) $(if $(filter imagemagick,$(EXTRA_PACKAGES)),$(HEIF_ENCODERS))))

ci-packages: EXTRA_PACKAGES = $(TEST_PACKAGES) $(FUZZ_PACKAGES) $(CI_PACKAGES) $(APP_PACKAGES) $(WEB_PACKAGES)
ci-packages: packages
