# Each target installs the system packages that it needs, through scripts/need.

WINDOW_PACKAGES = gcc libc6-dev libgl1-mesa-dev libgl1-mesa-dri libx11-dev libxcursor-dev libxi-dev \
	libxinerama-dev libxrandr-dev libxkbcommon-dev libwayland-dev
DISPLAY_PACKAGES = xvfb xdotool openbox x11-xkb-utils x11-xserver-utils weston
LINTER = bin/golangci-lint-v2.15.0

.PHONY: run build test lint race arm64 bindings images dist

run: build ## Open the sandbox; ARGS='compare' passes arguments
	./stallbox $(ARGS)

build: ## Build ./stallbox; the first time, compiling raylib takes a minute or two
	@scripts/need $(WINDOW_PACKAGES)
	go build -o stallbox .

test: ## Run every Go test, those in a real window included
	@scripts/need $(WINDOW_PACKAGES) $(DISPLAY_PACKAGES)
	go test ./...

lint: $(LINTER) ## Vet and lint, with and without the window
	@scripts/need $(WINDOW_PACKAGES)
	go vet ./...
	CGO_ENABLED=0 go vet . ./internal/...
	$(LINTER) run

$(LINTER):
	GOBIN=$(CURDIR)/bin go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(subst bin/golangci-lint-,,$@)
	mv bin/golangci-lint $@

race: ## Run the packages that use threads under the race detector
	go test -race -short ./physics/softstep ./stalltest ./internal/netplay

arm64: ## Check that the NEON kernels are right, and softstep's hashes the same, on arm64
	@scripts/need qemu-user
	GOARCH=arm64 GOFLAGS=-exec=qemu-aarch64 go test ./physics/internal/lanes ./physics/internal/simd ./physics/internal/bvh
	GOARCH=arm64 go test -exec qemu-aarch64 -run Golden ./physics/softstep ./world

bindings: ## Install the other engines, and check each binding
	$(MAKE) -C bindings

images: build ## Remake the manual's pictures
	@scripts/need xvfb xauth
	xvfb-run -a ./stallbox docs/images/sandbox.toml --no-sleep --stall 3s@0.05s --screenshot docs/images/sandbox.png
	xvfb-run -a ./stallbox compare --from 9s --for 16s --gif docs/images/demo.gif
	xvfb-run -a ./stallbox demo bug --from 2s --for 10s --size 960x540 --gif docs/images/tour.gif
	test $$(wc -c <docs/images/demo.gif) -lt 3000000

dist: ## Build release archives into dist/
	@scripts/need $(WINDOW_PACKAGES) gcc-mingw-w64-x86-64 zip
	scripts/dist
