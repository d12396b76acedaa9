# The short way in. CMake is underneath.

BUILD ?= build
CMAKE_FLAGS ?=
JOBS ?= $(shell nproc)
export LAWBOOK ?= $(BUILD)/lawbook

configure = cmake -S . -B $(BUILD) -G Ninja --log-level=WARNING $(CMAKE_FLAGS)

PREFIX ?= /usr/local

.PHONY: all install deb demo demo-lean self-conformance test lint fuzz bench clean

all:
	@tools/install-packages.sh build
	@test -f $(BUILD)/build.ninja || $(configure) -DLAWBOOK_TESTS=OFF
	@cmake --build $(BUILD) 

install: all
	cmake --install $(BUILD) --prefix $(PREFIX)

deb: all
	@tools/install-packages.sh package
	cd $(BUILD) && cpack

demo: all
	@tools/demo.sh

demo-lean: all
	@tools/install-packages.sh test
	@tools/install-lean.sh
	@tools/demo-lean.sh

self-conformance: all
	@tools/self-conformance.sh

test:
	@tools/install-packages.sh build test
	@tools/install-lean.sh
	@npm ci --prefix tests/front --silent --no-audit --no-fund
	@$(configure) -DLAWBOOK_TESTS=ON
	@cmake --build $(BUILD)
	@ctest --test-dir $(BUILD) --parallel $(JOBS) --output-on-failure

# Needs the compile commands that `make test` leaves.
lint:
	@tools/install-packages.sh lint
	tools/check-layout.py
	git ls-files '*.c' '*.h' '*.cpp' | xargs clang-format-22 --dry-run --Werror
	git ls-files '*.c' | xargs -n 16 -P $(JOBS) clang-tidy-22 -p $(BUILD) --quiet

SECONDS_EACH ?= 60

fuzz:
	@tools/install-packages.sh build fuzz
	@CC=clang-22 CXX=clang++-22 cmake -S . -B $(BUILD)/fuzz -G Ninja --log-level=WARNING -DLAWBOOK_FUZZ=ON -DLAWBOOK_TESTS=OFF
	@cmake --build $(BUILD)/fuzz --target fuzz_readers
	fuzz/run.sh $(BUILD)/fuzz $(SECONDS_EACH)

bench: all
	@tools/install-packages.sh bench
	@for bench in $(wildcard bench/*.sh bench/*.py); do \
	  if [ -x $$bench ]; then echo; echo "== $$bench"; $$bench || exit 1; fi; \
	done

clean:
	rm -rf $(BUILD)
