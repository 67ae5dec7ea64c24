# Wheels and archives. The Makefile includes this file, and .github/workflows/release.yml runs `make release`.

# The platform to build for. Any but the host's is cross-built, from x86_64 Linux.
TARGET ?= $(HOST)
RELEASE_TARGETS := x86_64-unknown-linux-gnu aarch64-unknown-linux-gnu aarch64-apple-darwin x86_64-apple-darwin
VERSION = $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
WHEELS := $(TARGET_DIR)/wheels
ARCHIVES := $(TARGET_DIR)/archives
BUILT = $(TARGET_DIR)/$(TARGET)/release

# maturin makes the wheels. Zig is the C compiler and the linker for a Mac, and needs no SDK from Apple.
PYTHON_TOOLS := $(abspath $(TARGET_DIR))/release-tools
MATURIN := maturin==1.17.3
ZIG := ziglang==0.17.1 cargo-zigbuild==0.24.1
# A Rust with the standard library of each target, from conda-forge.
CROSS_RUST := $(abspath $(TARGET_DIR))/cross-rust
CROSS_RUST_VERSION := 1.94.0
CROSS_PATH = PATH="$(PYTHON_TOOLS)/bin:$(CROSS_RUST)/bin:$$PATH"

# A static executable needs no C library, so its wheel suits any Linux.
LINUX_ENV := RUSTFLAGS="-C target-feature=+crt-static -C relocation-model=static"
LINUX_OPTIONS := --compatibility manylinux_2_17
ifeq ($(TARGET),$(HOST))
BUILD_ENV = $(if $(findstring linux,$(TARGET)),$(LINUX_ENV))
BUILD_OPTIONS = $(if $(findstring linux,$(TARGET)),$(LINUX_OPTIONS))
else ifeq ($(TARGET),aarch64-unknown-linux-gnu)
# Zig cannot link glibc statically, so this target takes Debian's cross compiler.
BUILD_TOOLS := cross-tools
BUILD_NEEDS := aarch64-linux-gnu-gcc=crossbuild-essential-arm64
BUILD_ENV = $(CROSS_PATH) $(LINUX_ENV) CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
BUILD_OPTIONS := $(LINUX_OPTIONS)
else
BUILD_TOOLS := cross-tools
BUILD_ENV = $(CROSS_PATH) RUSTFLAGS="-L framework=$(abspath .ci/frameworks)"
BUILD_OPTIONS := --zig
endif

.PHONY: wheel archive release cross-tools lint-mac test-wheel test-arm

$(PYTHON_TOOLS)/bin/maturin:
	@python3 -c 'import ensurepip' 2>/dev/null || $(NEED) python3-venv=python3-venv
	python3 -m venv "$(PYTHON_TOOLS)"
	"$(PYTHON_TOOLS)/bin/pip" install --quiet --disable-pip-version-check $(MATURIN)

$(PYTHON_TOOLS)/bin/cargo-zigbuild: | $(PYTHON_TOOLS)/bin/maturin
	"$(PYTHON_TOOLS)/bin/pip" install --quiet --disable-pip-version-check $(ZIG)

$(CROSS_RUST)/bin/cargo:
	micromamba create -q -y -p "$(CROSS_RUST)" -c conda-forge rust=$(CROSS_RUST_VERSION) \
		$(RELEASE_TARGETS:%=rust-std-%=$(CROSS_RUST_VERSION))

cross-tools: $(PYTHON_TOOLS)/bin/cargo-zigbuild $(CROSS_RUST)/bin/cargo

# Without a javac the build would succeed, and Java would have no warm starts.
wheel: $(PYTHON_TOOLS)/bin/maturin $(BUILD_TOOLS) ## Build a wheel of the four commands in target/wheels (TARGET=TRIPLE cross-builds)
	@$(NEED) cc=build-essential javac=default-jdk-headless $(BUILD_NEEDS)
	$(BUILD_ENV) "$(PYTHON_TOOLS)/bin/maturin" build --locked --release --bindings bin \
		--target $(TARGET) --out "$(WHEELS)" $(BUILD_OPTIONS)

archive: wheel ## Also put the same four in a .tar.gz in target/archives, beside its checksum
	mkdir -p "$(ARCHIVES)"
	tar -czf "$(ARCHIVES)/cotejo-$(VERSION)-$(TARGET).tar.gz" -C "$(BUILT)" $(PROGRAMS)
	cd "$(ARCHIVES)" && shasum -a 256 cotejo-$(VERSION)-$(TARGET).tar.gz > cotejo-$(VERSION)-$(TARGET).tar.gz.sha256

release: ## Build the wheel and the archive for each platform (TAG=v1.2.3 must match the version)
	@test -z "$$TAG" || test "$$TAG" = "v$(VERSION)" || \
		{ echo "the tag is $$TAG, but Cargo.toml has version $(VERSION)" >&2; exit 1; }
	set -e; for target in $(RELEASE_TARGETS); do $(MAKE) archive TARGET=$$target; done
	cd "$(WHEELS)" && for wheel in cotejo-$(VERSION)-*.whl; do shasum -a 256 "$$wheel" > "$$wheel.sha256"; done

# Clippy is `cargo check` and more. Nothing is linked, or run.
lint-mac: cross-tools ## Check the code as a Mac's compiler would
	$(CROSS_PATH) CARGO_TARGET_DIR="$(TARGET_DIR)/mac" \
		cargo-zigbuild clippy --locked --target aarch64-apple-darwin -- -D warnings

test-wheel: ## Install this machine's wheel in a new virtualenv, and run the README's examples with no Rust
	sh .ci/test-wheel "$(WHEELS)"

test-arm: ## Run the three programs' fixtures on the aarch64 archive, under qemu-user
	@$(NEED) qemu-aarch64=qemu-user
	sh .ci/test-arm "$(ARCHIVES)/cotejo-$(VERSION)-aarch64-unknown-linux-gnu.tar.gz" "$(TARGET_DIR)/$(HOST)/release/cotejo"
